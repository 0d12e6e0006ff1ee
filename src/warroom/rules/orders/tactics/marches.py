"""Where each posture takes a brigade or a lone unit."""

from collections.abc import Sequence
from math import copysign, dist, fsum

from warroom.engine.board import INCH, Point
from warroom.engine.plans.model import Posture
from warroom.ground.measured.blocks import Block, Edge
from warroom.ground.measured.geometry import ahead, bearing, between, centre, toward, turn
from warroom.rules.orders.book.house.deployment import FACINGS
from warroom.rules.orders.book.state import Unit
from warroom.rules.orders.scenario.terrain import Kind
from warroom.rules.orders.tactics import attacks, line
from warroom.rules.orders.tactics.attacks import LEASH
from warroom.rules.orders.tactics.good_ground import best_near
from warroom.rules.orders.tactics.situation import Situation, is_shooter

March = tuple[Point, int]
"""Where the middle of a body is to be, and the way that it is to face."""

HALT = 3 * INCH
"""The nearest to an enemy's centre that a move goes."""
AT_POST = 3 * INCH // 2
"""A body so near to its post stays where it is."""
THREAT = 12 * INCH
"""A unit that stands turns to face an enemy so near."""
IN_REACH = 10 * INCH
"""From centre to centre, about as far as foot can charge. A screen gives ground within it."""
CLOSER = 7 * INCH // 2
"""An attack halts so far within its charge, so that the enemy cannot fall back out of reach."""
STRAIGHT_ON = 14 * INCH
"""A body keeps to its own lane while the enemy is so far ahead."""
INWARD = 0.75
"""A unit with no enemy at hand goes for the one nearest to this part of its way to the middle."""
HOPELESS = 0.6
"""The odds below which a battered unit keeps out of a fight."""
FRONTAL = 35
"""A body advances without a wheel on an enemy so many degrees off its facing."""
OBLIQUE = 60
"""An attack faces the army's front while its enemy is within so many degrees of that."""
QUARTER = 45
"""An enemy within so many degrees of a body's facing is to its front."""


def march(now: Situation, body: Sequence[Unit], middle: Point, posture: Posture) -> March | None:
    """None if it is where it should be."""
    if now.setting.objectives and now.turns_left() < 2 and posture is not Posture.WITHDRAW:
        if any(map(now.alone_at, body)):
            return None
        if place := _last_chance(now, body, middle, posture):
            return _take(now, body, middle, place)
    match posture:
        case Posture.ATTACK:
            return _attack(now, body, middle)
        case Posture.TAKE if place := now.plan.group_of(body[0].id).objective:
            return _take(now, body, middle, place)
        case Posture.FLANK:
            return _go_round(now, body, middle)
        case Posture.SCREEN:
            return _screen(now, body, middle)
    return _stand(now, body, middle, posture)


def _posts(now: Situation, body: Sequence[Unit]) -> tuple[Point, ...]:
    return tuple([now.plan.post_of(unit.id) or unit.block.at for unit in body])


def _stand(now: Situation, body: Sequence[Unit], middle: Point, posture: Posture) -> March | None:
    """It goes to its post, on the best ground that is near, and faces what threatens it."""
    posts, facing = _posts(now, body), body[0].block.facing
    if now.setting.objectives and posture is Posture.HOLD:
        kept = filter(None, map(now.alone_at, body))
        if any(dist(each.at, centre(posts)) > LEASH for each in kept):
            return None  # It does not give up one objective to stand by another.
    placed = posture is Posture.HOLD and now.plan.post_of(body[0].id)
    post = best_near(posts, now.setting) if placed else centre(posts)
    away = dist(middle, post)
    if away > AT_POST or (away > INCH // 2 and post != centre(posts)):
        return post, _front(now, body, post)
    front = _front(now, body, middle)
    return None if front == facing else (middle, front)


def _front(now: Situation, body: Sequence[Unit], at: Point) -> int:
    """The way for a body to face where it stands. It dresses to the army's front when it can.

    One or two units turn to a near enemy, unless that would bare a flank to more of them.
    """
    facing, forward = body[0].block.facing, FACINGS[now.side]
    reach, away = max(THREAT, body[0].base.range), now.distances(at)
    nearest = min(away)
    if facing == forward and (nearest >= reach or len(body) > 2):
        return facing
    foe = now.foes[away.index(nearest)]
    ways = [forward, facing] if turn(facing, forward) > FRONTAL else [facing]
    if len(body) < 3 and (nearest < reach or len(ways) > 1):
        threat = bearing(at, foe.block.at)
        if all(turn(way, threat) > FRONTAL for way in ways):
            ways.append(threat)
    if len(ways) == 1:
        return facing
    dangers = [
        (bearing(at, each.block.at), each.stands / max(gap, IN_REACH) ** 2)
        for each, gap in zip(now.foes, away, strict=True)
        if gap < nearest + THREAT
    ]
    return max(ways, key=lambda way: fsum([w for to, w in dangers if turn(way, to) <= QUARTER]))


def _fronts(unit: Unit, foe: Unit) -> bool:
    return unit.block.quarter(foe.block.at) is Edge.FRONT


def _attack(now: Situation, body: Sequence[Unit], middle: Point) -> March | None:
    """It comes well within a charge of the nearest enemy. A stray goes back to the line first."""
    if is_shooter(body[0]):
        return _into_range(now, body, middle)
    foe = now.nearest_foe(middle) if len(body) == 1 else _opposite(now, body[0].block, middle)
    if len(body) == 1:
        if _keeps_with_the_line(now, body[0], foe):
            place = line.place_for_a_stray(now, body[0]) if now.turns_left() else None
            if place and now.from_the_enemy(place.at) < dist(middle, foe.block.at) + INCH:
                return place.at, place.facing
            foe = now.nearest_foe(between(middle, line.middle_of(now), INWARD))
        if foe.contacts or _hooks(now, body[0], foe):
            return _to_its_flank(body[0], foe)
        if outmatched(now, body[0], foe):
            return _keep_off(body[0], foe)
    at, move = foe.block.at, min([unit.stats.move for unit in body])
    unit, short = min(body, key=lambda each: dist(each.block.at, at)), move - CLOSER
    if dist(unit.block.at, at) < short + 2 * INCH and attacks.would_charge(now, unit, foe):
        short = HALT  # It would have charged from here if it could.
    found, forward = _close(body, middle, foe, short), FACINGS[now.side]
    if found and turn(forward, bearing(found[0], at)) < OBLIQUE:
        return found[0], forward
    return found


def _keeps_with_the_line(now: Situation, unit: Unit, foe: Unit) -> bool:
    """The nearest enemy is not one for it to fight by itself."""
    if len(now.line) < 3 or now.sent_round(unit):
        return False
    return dist(unit.block.at, foe.block.at) > IN_REACH or line.unsupported(now, unit, foe)


def _hooks(now: Situation, unit: Unit, foe: Unit) -> bool:
    """It has been sent round, is clear of the foe's front, and has yet to come level with it."""
    if not now.sent_round(unit) or not _fronts(foe, unit):
        return False
    return abs(foe.block.offset(unit.block.at)[0]) > foe.block.width


def outmatched(now: Situation, unit: Unit, foe: Unit) -> bool:
    """It has lost stands, and would be thrown away against that foe."""
    battered = unit.stands < unit.full
    return battered and attacks.odds(now.state, unit, foe, now.setting) < HOPELESS


def _keep_off(unit: Unit, foe: Unit) -> March | None:
    at, safe = unit.block.at, foe.stats.move + 2 * INCH
    if dist(at, foe.block.at) >= safe:
        return None
    return toward(foe.block.at, at, safe + 2 * INCH), unit.block.facing


def _opposite(now: Situation, lead: Block, middle: Point) -> Unit:
    """A brigade goes for what is before it, and does not wheel after a stray on its flank."""
    return now.nearest_foe(ahead(middle, lead.facing, min(now.from_the_enemy(middle), THREAT)))


def _close(body: Sequence[Unit], middle: Point, foe: Unit, short: float) -> March | None:
    """To so far short of a foe: straight ahead if that will do, to keep the line's shape."""
    at, short = foe.block.at, max(short, INCH)
    block = min([unit.block for unit in body], key=lambda each: dist(each.at, at))
    heading = bearing(block.at, at)
    if turn(block.facing, heading) > FRONTAL:
        return ahead(middle, heading, max(dist(block.at, at) - short, 0)), heading
    right, forward = block.offset(at)
    if forward - short < INCH:
        return None
    lane = block.width / 2 if forward < STRAIGHT_ON else abs(right)
    drift = (right - max(-lane, min(right, lane))) * (1 - short / forward)
    return block.placed(middle, block.facing).point(drift, forward - short), block.facing


def _to_its_flank(unit: Unit, foe: Unit) -> March:
    """A foe that is in combat has no room on its front."""
    block = foe.block
    right = block.width / 2 + unit.block.width / 2 + INCH
    side = 1 if block.offset(unit.block.at)[0] > 0 else -1
    goal = block.point(side * right, 0)
    near = dist(unit.block.at, goal) < unit.stats.move / 2
    return goal, bearing(goal, block.at) if near else unit.block.facing


def _into_range(now: Situation, body: Sequence[Unit], middle: Point) -> March | None:
    """Shooters that have no mark come within range of the nearest free enemy, and face it."""
    free = [foe for foe in now.foes if not foe.contacts]
    if not free:
        return None
    foe = min(free, key=lambda each: dist(middle, each.block.at))
    length = dist(middle, foe.block.at)
    reach = min([unit.base.range for unit in body])
    assert now.setting.ground
    hidden = length < reach + INCH and not now.setting.ground.sees(middle, foe.block)
    if not (found := _close(body, middle, foe, min(reach, IN_REACH) if hidden else reach - INCH)):
        return None
    return _clear_of_fords(now, body, *found), found[1]


def _clear_of_fords(now: Situation, body: Sequence[Unit], goal: Point, facing: int) -> Point:
    """Shooters halt beside a ford, and leave it to those who must cross."""
    assert now.setting.ground
    for ford in now.setting.ground.kinds[Kind.FORD]:
        crossing = Block(*centre(ford.outline), facing, 0, 0)
        (right, forward), room = crossing.offset(goal), sum([unit.block.width for unit in body])
        room += int(dist(crossing.at, ford.outline[0])) // 2
        if abs(right) < room and -IN_REACH < forward < HALT:
            return crossing.point(copysign(room, right), min(forward, -HALT))
    return goal


def _screen(now: Situation, body: Sequence[Unit], middle: Point) -> March | None:
    foe = now.nearest_foe(middle)
    gap = min(IN_REACH, body[0].base.range or IN_REACH)
    if dist(middle, foe.block.at) < gap - 2 * INCH and not foe.contacts:
        return toward(foe.block.at, middle, gap + 2 * INCH), body[0].block.facing
    if body[0].base.range:
        return _into_range(now, body, middle)
    return _close(body, middle, foe, IN_REACH + 2 * INCH)


def _go_round(now: Situation, body: Sequence[Unit], middle: Point) -> March | None:
    """Out to the side first, clear of the enemy's front, and then forward and in."""
    post, facing = centre(_posts(now, body)), body[0].block.facing
    right, forward = Block(*middle, FACINGS[now.side], 0, 0).offset(post)
    if dist(middle, post) < HALT or (forward < 0 and dist(middle, post) < THREAT):
        return _attack(now, body, middle)
    if forward > body[0].stats.move and now.from_the_enemy(middle) < 3 * THREAT:
        on = max(forward / 2, forward - 1.5 * THREAT)
        return Block(*middle, FACINGS[now.side], 0, 0).point(right, on), facing
    return post, facing


def _take(now: Situation, body: Sequence[Unit], middle: Point, place: Point) -> March | None:
    """It goes onto the objective, or for whoever is there; and stands by if a friend has it."""
    setting, facing = now.setting, body[0].block.facing
    block = min([unit.block for unit in body], key=lambda each: each.distance(place))
    away, foe = block.distance(place), now.nearest_foe(place)
    if away < setting.objective_range:
        if foe.block.reaches(place, THREAT) and not any(_fronts(unit, foe) for unit in body):
            return (middle, bearing(middle, foe.block.at)) if len(body) < 3 else None
        if away < setting.objective_range / 2 or foe.block.reaches(place, 2 * HALT):
            return None
    elif is_shooter(body[0]) and now.turns_left() and foe.block.reaches(place, THREAT):
        return _into_range(now, body, middle)
    elif away < THREAT and _friend_at(now, place):
        return _attack(now, body, middle) if foe.block.reaches(place, THREAT) else None
    elif now.turns_left() >= 3 and _bars_the_way(now, block.at, place):
        return _attack(now, body, middle)
    before_it = dist(block.at, foe.block.at) < dist(block.at, place) + INCH
    if before_it and foe.block.reaches(place, HALT):
        return _close(body, middle, foe, HALT)
    heading = bearing(block.at, place)
    wheels = away > HALT and turn(facing, heading) > 2 * FRONTAL
    goal = middle[0] + place[0] - block.x, middle[1] + place[1] - block.y
    return goal, heading if wheels and now.from_the_enemy(middle) > THREAT else facing


def _bars_the_way(now: Situation, at: Point, place: Point) -> bool:
    """An enemy could charge a unit that made its next move toward the place."""
    return now.from_the_enemy(toward(at, place, min(dist(at, place), LEASH))) < IN_REACH - 2 * INCH


def _friend_at(now: Situation, place: Point) -> bool:
    reach = now.setting.objective_range
    return any(unit.block.reaches(place, reach) for unit in now.state.army(now.side))


def _last_chance(
    now: Situation, body: Sequence[Unit], middle: Point, posture: Posture
) -> Point | None:
    """In the last turns, the nearest objective that no friend is at, if it can still be reached."""
    moves = 1 if posture in (Posture.HOLD, Posture.RESERVE) else 2 + now.turns_left()
    reach = moves * body[0].stats.move + now.setting.objective_range
    near = [each.at for each in now.setting.objectives if dist(middle, each.at) <= reach]
    open_to_us = [at for at in near if not _friend_at(now, at)]
    return min(open_to_us, key=lambda at: dist(middle, at), default=None)
