"""Drill in the movement phase: cover, range, leaders and medics."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.ground.measured.crowd import Crowd
from warroom.ground.measured.geometry import bearing, centre, toward
from warroom.rules.fudgewar import leadership, routes, targets, victory
from warroom.rules.fudgewar.attack import IN_CONTACT
from warroom.rules.fudgewar.figures import apart, nearest, prey
from warroom.rules.fudgewar.game import Game
from warroom.rules.fudgewar.placing import room_near
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.routes import Order, Verb
from warroom.rules.fudgewar.scenario import Victory
from warroom.rules.fudgewar.state import Battle, Figure, Phase, by_squad
from warroom.rules.fudgewar.tactics.marksmanship import harm, worth

HABITS = (
    "Drill moves each squad to where it can do most harm and take least, using cover and range; "
    "it keeps leaders near their troops, sends medics and mechanics to the wounded, and picks "
    "each attack by its chances."
)
SQUADS_WEIGHED = 4
POSTS_WEIGHED = 4
CAUTION = 0.4
"""What harm taken counts for against harm done. It wears off over `PATIENCE` turns."""
PATIENCE = 14
EAGERNESS = 0.008
"""What a move towards the enemy is worth, for each turn gone."""
IDLE = 0.05
"""A squad that can do less harm than this from anywhere in reach presses on."""
DISMOUNT_WITHIN = 14 * INCH
MOVES_LATE = (UnitType.COMMANDER, UnitType.MEDIC, UnitType.MECHANIC)


def next_squad(game: Game, battle: Battle, side: int) -> list[Figure]:
    """The next figures that are worth an order. Leaders and medics follow the others."""
    late: list[Figure] = []
    unmoved = [
        each for each in battle.figures if each.side == side and not (each.moved or each.fate)
    ]
    for squad in by_squad(unmoved).values():
        follows = game.card(squad[0]).type in MOVES_LATE
        if not (follows and late) and (free := [f for f in squad if _free(game, battle, f)]):
            if not follows:
                return free
            late = free
    return late


def _free(game: Game, battle: Battle, figure: Figure) -> bool:
    """Those in a fight stay in it, a garrison stays in, and an ambush waits for its moment."""
    if routes.immobile(game, battle, figure):
        return False
    card = game.card(figure)
    if not (figure.inside or figure.hidden):
        return game.is_carrier(figure) or not targets.engaged(game, battle, figure)
    base, far = battle.outside(figure), max(2 * game.move(card), DISMOUNT_WITHIN)
    foes = [each for each in prey(game, battle, figure, far) if worth(game, each)]
    near = apart(base, nearest(foes, base.at)) if foes else float("inf")
    if not _shoots(game, figure) and card.type not in (UnitType.DRIVER, *targets.CARERS):
        return near <= game.move(card) or (not figure.hidden and near <= 2 * game.move(card))
    if figure.hidden or game.card(base).type is UnitType.BASE:
        return False
    arrived = any(dist(base.at, each) < DISMOUNT_WITHIN / 2 for each in game.objectives)
    rides = card.type in (UnitType.DRIVER, UnitType.MECHANIC)
    return game.driverless(battle, base) or (not rides and (arrived or near <= DISMOUNT_WITHIN))


def _shoots(game: Game, figure: Figure) -> bool:
    weapons = targets.loaded(game, figure)
    return bool(weapons and weapons[0].range)


def orders(game: Game, battle: Battle, squad: Sequence[Figure]) -> list[Order]:
    """Sensible orders for some figures of one squad, best first."""
    first = replace(squad[0], at=battle.outside(squad[0]).at, inside=None)
    units = tuple(each.id for each in squad)
    groups = by_squad(each for each in prey(game, battle, first) if worth(game, each)).values()
    foes = [(nearest(group, first.at), len(group)) for group in groups]
    foes.sort(key=lambda each: apart(first, each[0]))
    charges = [Order(Verb.CHARGE, units, target=f.id) for f in _quarries(game, battle, first, foes)]
    places = _places(game, battle, first, units, foes)
    if (errand := _errand(game, battle, first)) and errand.id != squad[0].inside:
        return [Order(Verb.JOIN, units[:1], target=errand.id), *places]
    card = game.card(first)
    if charges and not _shoots(game, first) and card.type not in targets.CARERS:
        close = apart(first, battle[str(charges[0].target)]) <= game.move(card)
        alone = len(battle.standing(first.side)) <= 3 * len(squad)
        tasked = bool(game.objectives) or (card.type is UnitType.COMMANDER and not alone)
        if (close or not tasked) and (card.weapons or card.type is not UnitType.CANNON_FODDER):
            return [*charges[:2], *places]
    return [*places, *charges[:1]]


def _quarries(
    game: Game, battle: Battle, figure: Figure, foes: Sequence[tuple[Figure, int]]
) -> list[Figure]:
    """Whom to charge: the most harm for the fewest moves."""
    weapons = targets.arms(game, figure, Phase.HAND_TO_HAND)
    weapon, move = max(weapons, key=lambda each: each.damage), game.move(game.card(figure))

    def appeal(foe: Figure) -> float:
        gain = worth(game, foe) * harm(game, battle, figure, weapon, foe, IN_CONTACT)
        return gain / (1 + max(apart(figure, foe), 0) // max(move, 1)) ** 2

    return sorted((foe for foe, _ in foes), key=appeal, reverse=True)


def _errand(game: Game, battle: Battle, figure: Figure) -> Figure | None:
    """A medic's or a mechanic's patient, or a vehicle for a driver on foot."""
    card, calls = game.card(figure), []
    if card.type in targets.CARERS:
        calls = [each for each in targets.wounded(game, battle, figure) if each.exposed]
    elif card.type is UnitType.DRIVER:
        empty = (each for each in battle.standing(figure.side) if game.driverless(battle, each))
        calls = [each for each in empty if each.exposed and routes.has_room(game, battle, each)]
    calls = [each for each in calls if apart(figure, each) <= 2 * game.move(card)]
    return nearest(calls, figure.at) if calls else None


def _goal(
    game: Game, battle: Battle, figure: Figure, foes: Sequence[tuple[Figure, int]]
) -> tuple[Point, float]:
    """Where a squad is heading, and how much a full move towards it is worth."""
    assert figure.side is not None
    card, at = game.card(figure), figure.at
    friends = [each for each in battle.exposed if each.side == figure.side]
    troops = [f.at for f in friends if game.card(f).type not in MOVES_LATE and not f.fleeing]
    if card.type in MOVES_LATE and len(troops) > 2:
        middle = centre(troops)
        return (toward(middle, foes[0][0].at, -3 * INCH) if foes else middle), 0.1
    if game.objectives and not game.is_carrier(figure):
        sites = [*zip(game.objectives, battle.holders, strict=True)]

        def remoteness(site: tuple[Point, int | None]) -> float:
            others = (each for each in friends if each.squad != figure.squad)
            kept = any(dist(each.at, site[0]) <= game.holding + INCH for each in others)
            safe = not foes or dist(foes[0][0].at, site[0]) > 12 * INCH
            return dist(at, site[0]) + 30 * INCH * (site[1] == figure.side) * (kept or safe)

        return min(sites, key=remoteness)[0], 0.2
    if game.scenario.victory is Victory.BASE:
        for side, pull in ((1 - figure.side, 0.08), (figure.side, 0.0)):
            if forts := [each for each in victory.prizes(game, battle, side) if each.exposed]:
                return nearest(forts, at).at, pull
    if not foes:
        posts = game.ground.posts or [centre(game.zone(1 - figure.side).outline)]
        return posts[(battle.turn // 4 * 37 + at[0] // (12 * INCH)) % len(posts)], 0.1
    arms = [w for phase in Phase for w in targets.arms(game, figure, phase)]
    damage = max(each.damage for each in arms)
    soft = (foe for foe, _ in foes if damage + 1 >= game.card(foe).defense + game.card(foe).scale)
    return next(soft, foes[0][0]).at, EAGERNESS * battle.turn


def _spots(game: Game, figure: Figure, goal: Point, threat: Point) -> Iterator[tuple[Verb, Point]]:
    """Staying put, going on by a whole move or half, drawing back, and the cover within reach."""
    going, at, move = game.ground.going(figure.radius), figure.at, routes.move_left(game, figure)
    yield Verb.HOLD, at
    way = going.approach(at, room_near(going, goal, Crowd()))
    yield Verb.ADVANCE, (onward := going.cut(way, move).points[-1])
    yield Verb.ADVANCE, going.cut(way, move / 2).points[-1]
    if going.can_stand(back := toward(at, threat, -move / 2)):
        yield Verb.ADVANCE, back
    if not game.is_carrier(figure):
        posts = [each for each in game.ground.posts if dist(each, at) <= move]
        posts.sort(key=lambda each: dist(each, onward))
        for post in posts[:: len(posts) // POSTS_WEIGHED + 1]:
            if going.straight(at, post) <= move:
                yield Verb.COVER, post


def _firepower(game: Game, battle: Battle, figure: Figure, target: Figure) -> float:
    """Its best shot, supposing that a vehicle turns to make it."""
    best = 0.0
    if game.is_carrier(figure):
        figure = replace(figure, facing=bearing(figure.at, target.at))
    for weapon in targets.arms(game, figure, Phase.SHOOTING):
        seen = targets.sight(game, figure, figure, weapon, target.at, target.radius)
        if not isinstance(seen, str):
            best = max(best, harm(game, battle, figure, weapon, target, seen))
    return best


def _places(
    game: Game,
    battle: Battle,
    figure: Figure,
    units: tuple[str, ...],
    foes: Sequence[tuple[Figure, int]],
) -> list[Order]:
    goal, pull = _goal(game, battle, figure, foes)
    card, near = game.card(figure), foes[:SQUADS_WEIGHED]
    caution = max(CAUTION * (1 - battle.turn / PATIENCE), 0.1) * (
        3 if card.type in MOVES_LATE else 1
    )
    friends = len({each.squad for each in battle.exposed if each.side == figure.side})
    chiefs = [
        each for each in leadership.leaders(game, battle, figure.side) if each.id not in units
    ]
    spots = [*_spots(game, figure, goal, near[0][0].at if near else goal)]
    onward, move = spots[1][1], max(game.move(card), 1)
    rated = []
    for verb, spot in spots:
        there = replace(figure, at=spot)
        shots = [(worth(game, foe) * _firepower(game, battle, there, foe), foe) for foe, _ in near]
        gain, mark = max(shots, key=lambda shot: shot[0], default=(0.0, None))
        danger = sum(size * _firepower(game, battle, foe, there) for foe, size in near)
        led = any(leadership.reaches(game, battle, each, there) for each in chiefs)
        score = gain - caution * danger / (len(units) * max(friends, 1) ** 0.5) + 0.015 * led
        arrived = bool(game.objectives) and dist(spot, goal) <= game.holding
        order = Order(verb, units, None if verb is Verb.HOLD else spot)
        if card.type is UnitType.VEHICLE and mark and gain:
            order = Order(Verb.ADVANCE, units, spot, facing=bearing(spot, mark.at))
        rated.append((gain, score, 0 if arrived else dist(spot, onward) / move, order))
    if pull and card.type not in MOVES_LATE and max(gain for gain, *_ in rated) < IDLE:
        pull += 0.2
    rated.sort(key=lambda each: pull * each[2] - each[1])
    return [*dict.fromkeys(order for *_, order in rated)]
