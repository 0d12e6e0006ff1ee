"""The baseline bot's moves: each squad for itself, with no plan. Benchmarks rest on them."""

from collections.abc import Iterator, Sequence
from math import dist, fsum
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.ground.measured.base_index import BaseIndex
from warroom.ground.measured.geometry import bearing, centre, toward
from warroom.rules.fudgewar.book import leadership, victory
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.best_attack import harm, worth
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, least_result, toughness
from warroom.rules.fudgewar.book.figures import apart, foes_around, nearest
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.movement.placing import room_near
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State, by_squad
from warroom.rules.fudgewar.scenario.model import Victory
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics.squads import MOVES_LATE, errand, shoots

SQUADS_IN_MIND = 12
SQUADS_WEIGHED = 4
"""Of the enemy squads in mind, so many are weighed against each place."""
POSTS_WEIGHED = 4
CAUTION = 0.4
"""What harm taken counts for against harm done. It wears off over `PATIENCE` turns."""
PATIENCE = 14
EAGERNESS = 0.008
"""What a move towards the enemy is worth, for each turn gone."""
IDLE = 0.05
"""A squad that can do less harm than this from anywhere in reach presses on."""
Foe = tuple[Figure, int]
"""The nearest figure of a squad, and how many of the squad are in view."""


def orders(setting: Setting, state: State, squad: Sequence[Figure]) -> list[Order]:
    """Sensible orders for some figures of one squad, best first."""
    first = replace(squad[0], at=state.outside(squad[0]).at, inside=None)
    units = tuple(each.id for each in squad)
    foes = _foes(setting, state, first)
    quarries = _quarries(setting, state, first, foes)
    charges = [Order(Verb.CHARGE, units, target=each.id) for each in quarries]
    places = _places(setting, state, first, units, foes)
    if (call := errand(setting, state, first)) and call.id != squad[0].inside:
        return [Order(Verb.JOIN, units[:1], target=call.id), *places]
    card = setting.card(first)
    if charges and not shoots(setting, first) and card.type not in targets.CARERS:
        close = apart(first, quarries[0]) <= setting.move(card)
        commands = card.type is UnitType.COMMANDER and (
            len(state.standing(first.side)) > 3 * len(squad)
        )
        tasked = bool(setting.objectives) or commands
        if (close or not tasked) and (card.weapons or card.type is not UnitType.CANNON_FODDER):
            return [*charges[:2], *places]
    return [*places, *charges[:1]]


def _foes(setting: Setting, state: State, figure: Figure) -> list[Foe]:
    """The nearest squads that are worth attacking, nearest first."""
    around = foes_around(setting, state, figure, figure.at, SQUADS_IN_MIND)
    firsts = [nearest(squad, figure.at) for squad in by_squad(around).values()]
    firsts.sort(key=lambda each: apart(figure, each))
    return [
        (first, sum([each.exposed for each in state.squad(first.squad)]))
        for first in firsts[:SQUADS_IN_MIND]
        if worth(setting, first)
    ]


def _quarries(setting: Setting, state: State, figure: Figure, foes: Sequence[Foe]) -> list[Figure]:
    """Whom to charge: the most harm for the fewest moves."""
    weapons = targets.arms(setting, figure, Phase.HAND_TO_HAND)
    weapon, move = max(weapons, key=lambda each: each.damage), setting.full_move(figure)

    def appeal(foe: Figure) -> float:
        gain = worth(setting, foe) * harm(setting, state, figure, weapon, foe, IN_CONTACT)
        return gain / (1 + max(apart(figure, foe), 0) // max(move, 1)) ** 2

    return sorted((foe for foe, _ in foes), key=appeal, reverse=True)


def _goal(
    setting: Setting, state: State, figure: Figure, foes: Sequence[Foe]
) -> tuple[Point, float]:
    """Where a squad is heading, and how much a full move towards it is worth."""
    assert figure.side is not None
    card, at = setting.card(figure), figure.at
    if card.type in MOVES_LATE:
        steady = (each for each in state.army(figure.side) if each.exposed and not each.fleeing)
        troops = [each.at for each in steady if setting.card(each).type not in MOVES_LATE]
        if len(troops) > 2:
            middle = centre(troops)
            return (toward(middle, foes[0][0].at, -3 * INCH) if foes else middle), 0.1
    if setting.objectives and not setting.is_carrier(figure):
        sites = [*zip(setting.objectives, state.holders, strict=True)]

        def remoteness(site: tuple[Point, int | None]) -> float:
            reach = setting.holding + INCH
            friends = (f for f in state.near(site[0], reach) if f.side == figure.side and f.exposed)
            kept = any(f.squad != figure.squad and dist(f.at, site[0]) <= reach for f in friends)
            safe = not foes or dist(foes[0][0].at, site[0]) > 12 * INCH
            return dist(at, site[0]) + 30 * INCH * (site[1] == figure.side) * (kept or safe)

        return min(sites, key=remoteness)[0], 0.2
    if setting.scenario.victory is Victory.BASE:
        for side, pull in ((1 - figure.side, 0.08), (figure.side, 0.0)):
            if forts := [each for each in victory.prizes(setting, state, side) if each.exposed]:
                return nearest(forts, at).at, pull
    if not foes:
        posts = setting.ground.posts or [centre(setting.zone(1 - figure.side).outline)]
        return posts[(state.turn // 4 * 37 + at[0] // (12 * INCH)) % len(posts)], 0.1
    arms = [w for phase in Phase for w in targets.arms(setting, figure, phase)]
    damage = max(each.damage for each in arms)
    soft = (foe for foe, _ in foes if damage + 1 >= toughness(setting, foe))
    return next(soft, foes[0][0]).at, EAGERNESS * state.turn


def _spots(
    setting: Setting, figure: Figure, goal: Point, threat: Point
) -> Iterator[tuple[Verb, Point]]:
    """Staying put, going on by a whole move or half, drawing back, and the cover within reach."""
    pathfinder = setting.ground.pathfinder(figure.radius)
    at, move = figure.at, routes.move_left(setting, figure)
    yield Verb.HOLD, at
    way = pathfinder.approach(at, room_near(pathfinder, goal, BaseIndex()))
    yield Verb.ADVANCE, (onward := pathfinder.cut(way, move).points[-1])
    yield Verb.ADVANCE, pathfinder.cut(way, move / 2).points[-1]
    if pathfinder.can_stand(back := toward(at, threat, -move / 2)):
        yield Verb.ADVANCE, back
    if not setting.is_carrier(figure):
        posts = [each for each in setting.ground.posts if dist(each, at) <= move]
        posts.sort(key=lambda each: dist(each, onward))
        for post in posts[:: len(posts) // POSTS_WEIGHED + 1]:
            if pathfinder.straight(at, post) <= move:
                yield Verb.COVER, post


class _Firepower:
    """One figure's best shot at another, wherever the two are supposed to stand."""

    def __init__(self, setting: Setting, state: State, figure: Figure) -> None:
        self._setting, self._battle = setting, state
        self._arms = targets.arms(setting, figure, Phase.SHOOTING)
        self._turns = setting.is_carrier(figure)
        # Most places give the same band of range and the same cover.
        self._harms: dict[tuple[str, int | None, Cover], float] = {}

    def between(self, figure: Figure, target: Figure) -> float:
        setting, best = self._setting, 0.0
        if self._turns:
            figure = replace(figure, facing=bearing(figure.at, target.at))
        for weapon in self._arms:
            seen = targets.sight(setting, figure, figure, weapon, target.at, target.radius)
            if not isinstance(seen, str):
                shot = weapon.name, least_result(setting, weapon, seen.distance), seen.cover
                if shot not in self._harms:
                    self._harms[shot] = harm(setting, self._battle, figure, weapon, target, seen)
                best = max(best, self._harms[shot])
        return best


class _Rating(NamedTuple):
    order: Order
    gain: float
    score: float
    lag: float
    """How many moves it leaves the squad short of going on at full speed."""


def _places(
    setting: Setting, state: State, figure: Figure, units: tuple[str, ...], foes: Sequence[Foe]
) -> list[Order]:
    """Each place by the harm done from it, the harm taken, a leader's reach and the way on."""
    goal, pull = _goal(setting, state, figure, foes)
    card, near = setting.card(figure), foes[:SQUADS_WEIGHED]
    caution = max(CAUTION * (1 - state.turn / PATIENCE), 0.1)
    if card.type in MOVES_LATE:
        caution *= 3
    # The enemy's fire is spread over the squad, and partly over the rest of its side.
    spread = len(units) * max(state.index.squads_in_view[figure.side], 1) ** 0.5
    chiefs = [f for f in leadership.leaders(setting, state, figure.side) if f.id not in units]
    spots = [*_spots(setting, figure, goal, near[0][0].at if near else goal)]
    onward, move = spots[1][1], max(setting.move(card), 1)
    ours = [(_Firepower(setting, state, figure), foe, worth(setting, foe)) for foe, _ in near]
    theirs = [(_Firepower(setting, state, foe), foe, size) for foe, size in near]
    rated = []
    for verb, spot in spots:
        there = replace(figure, at=spot)
        shots = [(prize * fire.between(there, foe), foe) for fire, foe, prize in ours]
        gain, mark = max(shots, key=lambda shot: shot[0], default=(0.0, None))
        danger = fsum([size * fire.between(foe, there) for fire, foe, size in theirs])
        led = any(leadership.reaches(setting, state, each, there) for each in chiefs)
        score = gain - caution * danger / spread + 0.015 * led
        arrived = bool(setting.objectives) and dist(spot, goal) <= setting.holding
        order = Order(verb, units, None if verb is Verb.HOLD else spot)
        if card.type is UnitType.VEHICLE and mark and gain:
            order = Order(Verb.ADVANCE, units, spot, facing=bearing(spot, mark.at))
        rated.append(_Rating(order, gain, score, 0 if arrived else dist(spot, onward) / move))
    if pull and card.type not in MOVES_LATE and max(each.gain for each in rated) < IDLE:
        pull += 0.2
    rated.sort(key=lambda each: pull * each.lag - each.score)
    return [*dict.fromkeys(each.order for each in rated)]
