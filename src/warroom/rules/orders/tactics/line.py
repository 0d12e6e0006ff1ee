"""Keeping an army in one line: who waits for whom, who closes up, and who may not go in alone."""

from collections.abc import Sequence
from math import dist

from warroom.engine.board import INCH, Point
from warroom.engine.plans.model import Posture
from warroom.ground.measured.blocks import Block, Edge, formed_up
from warroom.ground.measured.geometry import ahead, between
from warroom.rules.orders.book.house import movement, placing
from warroom.rules.orders.book.house.deployment import FACINGS
from warroom.rules.orders.book.state import Unit
from warroom.rules.orders.tactics.situation import Situation, is_shooter

ADVANCING = (Posture.ATTACK, Posture.TAKE)
AHEAD, HASTE = 8 * INCH, 6 * INCH
"""How far a body may get ahead of the line, and the main body's extra for each turn played."""
WORTH_A_MOVE = 3 * INCH
NEIGHBOURS = 7 * INCH
"""From centre to centre, units so near to each other stand in one line."""
SUPPORT = 10 * INCH
"""A friend so near to an enemy can soon join in a fight with it."""


def middle_of(now: Situation) -> Point:
    """The median of the line's places on each axis, so that stragglers do not shift it."""
    line = now.line
    across, down = sorted([u.block.x for u in line]), sorted([u.block.y for u in line])
    low, high = (len(line) - 1) // 2, len(line) // 2
    return (across[low] + across[high]) // 2, (down[low] + down[high]) // 2


def allowed(now: Situation, body: Sequence[Unit], middle: Point, goal: Point) -> Point | None:
    """As far toward a goal as a body may go without leaving the line, until the last two turns.

    The main body goes on without its stragglers. Horse and shooters wait for it, and go straight
    ahead meanwhile, so as not to stand in its way.
    """
    members = [unit.index for unit in body]
    rest = [u for u in now.line if u.index not in members and now.posture(u) in ADVANCING]
    if not rest or now.turns_left() < 2:
        return goal
    rest.sort(key=lambda unit: now.depth(unit.block.at))
    guide, forward = rest[len(rest) // 2], now.depth(goal) - now.depth(middle)
    waits = len(body) < len(rest) and (is_shooter(body[0]) or body[0].base.move > guide.base.move)
    front = now.depth(guide.block.at)
    for unit in rest:
        if unit.contacts:
            front = max(front, now.depth(unit.block.at))
    if not waits and 2 * len(body) >= len(rest):
        front += HASTE * (now.state.turn - 1)
    if (room := front + AHEAD - now.depth(middle)) >= forward:
        return goal
    if room < WORTH_A_MOVE:
        return None
    if waits:
        return ahead(middle, FACINGS[now.side], room)
    return between(middle, goal, room / forward)


def unsupported(now: Situation, unit: Unit, foe: Unit) -> bool:
    """A charge at that foe would take it away from the line, to where no friend is near.

    It may still strike first at a close enemy, unless that is only to chase a weaker one.
    """
    if now.turns_left() < 2 or len(now.line) < 3:
        return False
    for each in now.line:
        if each is not unit and foe.block.reaches(each.block.at, SUPPORT):
            return False
    middle = middle_of(now)
    if dist(foe.block.at, middle) < dist(unit.block.at, middle):
        return False
    return not unit.alert or is_shooter(foe) or foe.stands < unit.stands


def place_for_a_stray(now: Situation, unit: Unit) -> Block | None:
    """If it has no neighbour: beside the nearest friend who is nearer to the line's middle."""
    at = unit.block.at
    friends = [each.block for each in now.state.army(now.side) if each is not unit]
    for friend in friends:
        if dist(at, (friend.x, friend.y)) < NEIGHBOURS:
            return None
    middle = middle_of(now)
    if not (inner := [each for each in friends if dist(each.at, middle) < dist(at, middle)]):
        return None
    friend = min(inner, key=lambda each: dist(at, each.at))
    friend = friend.placed(friend.at, FACINGS[now.side])
    return formed_up(unit.block, friend, Edge.RIGHT if friend.offset(at)[0] > 0 else Edge.LEFT)


def forming_up(now: Situation, unit: Unit) -> Block | None:
    """A move to the flank of a neighbour who has got ahead, so that one order may move both."""
    block, stats, behind = unit.block, unit.stats, now.depth(unit.block.at) + 2 * INCH
    for friend in now.line:
        other = friend.block
        if now.depth(other.at) < behind or other.facing != FACINGS[now.side]:
            continue
        right = other.offset(block.at)[0]
        beside = other.width / 2 < abs(right) < 2 * other.width
        if beside and friend.stats.intelligence >= stats.intelligence:
            to = formed_up(block, other, Edge.RIGHT if right > 0 else Edge.LEFT)
            if dist(block.at, to.at) > stats.move or now.posture(friend) not in ADVANCING:
                continue
            if movement.can_move(placing.others(now.state, unit), [unit], [to], now.setting):
                return to
    return None
