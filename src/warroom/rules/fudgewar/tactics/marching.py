"""A squad's order under a plan: a charge, an errand, or the best of a few places in reach."""

from collections.abc import Iterator, Sequence
from math import dist, inf
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.plans.model import Plan
from warroom.ground.measured.geometry import ahead, bearing, centre
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.figures import foes_around, nearest
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.tactics import postures
from warroom.rules.fudgewar.tactics.firepower import Duel, Firepower, design
from warroom.rules.fudgewar.tactics.postures import Intent
from warroom.rules.fudgewar.tactics.squads import errand, shoots
from warroom.rules.fudgewar.tactics.stands import Stands, in_cover

SQUADS_WEIGHED = 5
"""So many of the nearest enemy squads are weighed against each place."""
IDLE = 0.05
"""A squad that can do less harm than this from anywhere in reach has nothing to shoot at."""
PRESSING = 0.2
"""What a move towards its goal is then worth."""
STAYING = 0.02
"""What it is worth not to move, so that a squad does not shuffle between like places."""
WORTH_A_THOUGHT = 0.05
"""A searching bot is offered the places that are rated within this of the best, or within the
shots at stake. It looks at one turn's fire, so it must not be left to put off a march."""
SHOTS_AT_STAKE = 1.5
SHELTER = 0.015
"""What cover is worth before anybody shoots at it."""
LEADING = 0.6
"""What it is worth to have all the troops within the command radius."""
SIDESTEP, OUTFLANKING = 0.9, 60
"""The share of its move by which an enemy is expected to go round for a shot at a commander, and
the degrees off the straight way to him."""
OBJECTIVE = 0.3
"""What it is worth to stand on an objective that needs somebody."""
THREAT = 9 * INCH
"""An enemy so near to holding an objective could be there next turn."""
GOAL_SQUARE = 4 * INCH
"""The way to a distant goal is found to the middle of its square, so that ways are used again."""


class Foe(Struct, frozen=True):
    """An enemy squad in view."""

    gap: float
    nearest: Figure
    size: int
    duel: Duel


def orders(setting: Setting, state: State, plan: Plan, squad: Sequence[Figure]) -> Iterator[Order]:
    """Orders for some figures of one squad, best first. The figure in its middle leads the way."""
    first = squad[0] if len(squad) < 3 else nearest(squad, centre([each.at for each in squad]))
    units = (first.id, *[each.id for each in squad if each is not first])
    figure = replace(first, at=state.outside(first).at, inside=None) if first.inside else first
    if (call := errand(setting, state, figure)) and call.id != first.inside:
        yield Order(Verb.JOIN, units[:1], target=call.id)
    foes = foes_in_mind(setting, state, figure)
    intent = postures.intent(setting, state, plan, figure, _quarry(foes))
    fights = not shoots(setting, figure) and setting.card(figure).type not in targets.CARERS
    if fights and intent.leads:
        engaged = [each for each in foes if targets.engaged(setting, state, each.nearest)]
        yield from _charges(setting, figure, units, engaged, replace(intent, charges=inf))
    elif fights:
        yield from _charges(setting, figure, units, foes, intent)
    yield from _places(setting, state, figure, units, foes, intent)
    if not fights:
        yield from _charges(setting, figure, units, foes, intent)


def foes_in_mind(setting: Setting, state: State, figure: Figure) -> list[Foe]:
    """The nearest squads that are worth attacking, nearest first."""
    at = figure.at
    closest: dict[str, tuple[float, Figure]] = {}
    for foe in foes_around(setting, state, figure, at, SQUADS_WEIGHED):
        gap, squad = dist(at, foe.at) - foe.radius, foe.squad
        if squad not in closest or gap < closest[squad][0]:
            closest[squad] = gap, foe
    duels = setting.kept(Firepower).duels[design(figure), figure.used]
    foes = []
    for gap, foe in sorted(closest.values(), key=itemgetter(0))[:SQUADS_WEIGHED]:
        if (duel := duels[design(foe)]).worth:
            size = 0 if foe.fleeing else len(state.squad(foe.squad))
            foes.append(Foe(gap - figure.radius, foe, size, duel))
    return foes


def _quarry(foes: Sequence[Foe]) -> Point | None:
    """The nearest of the enemy's squads that it can hurt, or else the nearest of all."""
    for foe in foes:
        if foe.nearest.side is not None and max(foe.duel.gain[0], foe.duel.blow) > IDLE / 2:
            return foe.nearest.at
    return foes[0].nearest.at if foes else None


def _charges(
    setting: Setting, figure: Figure, units: tuple[str, ...], foes: Sequence[Foe], intent: Intent
) -> list[Order]:
    """Against the squads in reach that its posture allows, the most harmful first."""
    move, reach = setting.full_move(figure), intent.charges
    near = [
        foe
        for foe in foes
        if foe.gap <= move and foe.duel.blow and dist(foe.nearest.at, intent.goal) < reach + INCH
    ]
    near.sort(key=lambda foe: -foe.duel.blow)
    return [Order(Verb.CHARGE, units, target=foe.nearest.id) for foe in near[:2] if reach]


def _wanted(setting: Setting, state: State, figure: Figure, move: int) -> list[Point]:
    """The objectives in reach that its side lacks, or would lose if it left them to the enemy."""
    wanted, holding = [], setting.holding
    for at, holder in zip(setting.objectives, state.holders, strict=True):
        if dist(at, figure.at) > move + holding or setting.is_carrier(figure):
            continue
        danger = holding + THREAT
        near = [f for f in state.near(at, danger) if dist(f.at, at) <= danger and f.exposed]
        friends = (f for f in near if f.side == figure.side and f.squad != figure.squad)
        if any(f.moved and not f.fleeing and dist(f.at, at) <= holding for f in friends):
            continue
        if holder != figure.side or any(f.side not in (figure.side, None) for f in near):
            wanted.append(at)
    return wanted


def _in_mind(
    stands: Stands, figure: Figure, move: int, goal: Point, wanted: Sequence[Point]
) -> tuple[Point, list[tuple[Point, Point]]]:
    """Where a full move towards the goal ends, and every place to weigh, each with its stand."""
    here, radius = stands.nearest(figure.at), figure.radius
    if dist(here, goal) > move + 2 * GOAL_SQUARE:
        x, y = goal[0] // GOAL_SQUARE * GOAL_SQUARE, goal[1] // GOAL_SQUARE * GOAL_SQUARE
        goal = x + GOAL_SQUARE // 2, y + GOAL_SQUARE // 2
    else:
        goal = stands.nearest(goal)
    onward, halfway = stands.onward(here, goal, move, radius)
    spots = [onward, halfway]
    for objective in wanted:
        spots.append(stands.onward(here, objective, move, radius)[0])
    places = [(figure.at, here), *[(spot, stands.nearest(spot)) for spot in spots]]
    return onward, places + stands.in_reach(here, move, radius)


def _places(
    setting: Setting,
    state: State,
    figure: Figure,
    units: tuple[str, ...],
    foes: Sequence[Foe],
    intent: Intent,
) -> Iterator[Order]:
    """Each place by the harm done from it, the harm taken, and the way that is left to go."""
    stands, card, goal = setting.kept(Stands), setting.card(figure), intent.goal
    move = setting.full_move(figure)
    wanted = _wanted(setting, state, figure, move)
    onward, places = _in_mind(stands, figure, move, goal, wanted)
    # The enemy's fire is spread over the squad, and partly over the rest of its side, but a
    # commander draws all of it.
    marks = 1 if intent.leads else max(state.index.squads_in_view[figure.side], 1)
    risk = intent.caution / len(units) / marks**0.5
    to_move = len(state.movers) > 1
    fire = [
        (stands.views[stand], foe.duel.gain, foe.duel.danger[to_move], figures * risk)
        for foe in foes
        for stand, figures in (
            lookouts(setting, state, foe, figure.at, to_move)
            if intent.leads
            else [(stands.nearest(foe.nearest.at), foe.size)]
        )
    ]
    slack, shelters, leads = intent.slack, stands.shelters, intent.leads
    here = places[0][1]
    if leads and any(dangers[view[here][1]] for view, _, dangers, _ in fire):
        places = [each for each in places if dist(each[0], figure.at) <= move]
        places += stands.hides_in_reach(figure.at, move, figure.radius)
    elif intent.keeps_cover and fire and dist(figure.at, goal) <= slack:
        view, gains, *_ = fire[0]
        if gains[view[here][0]] > 0 and in_cover(view[here][1]):
            lacking = [each for each in wanted if dist(figure.at, each) > setting.holding]
            places = places if lacking else [each for each in places if in_cover(view[each[1]][1])]
    # Until the goal is within a move, the way to it is by `onward`.
    aim, slack = (onward, 0) if dist(onward, goal) > slack else (goal, slack)
    farthest = dist(figure.at, aim) + intent.gives_ground * move
    rated, most = [], 0.0
    for spot, stand in places:
        if (far := dist(spot, aim)) > farthest and far > slack:
            continue
        gain, score = 0.0, SHELTER if stand in shelters else 0.0
        for view, gains, dangers, weight in fire:
            out, back = view[stand]
            score -= weight * dangers[back]
            if gains[out] > gain:
                gain = gains[out]
        if gain > most:
            most = gain
        if wanted and any(dist(spot, each) <= setting.holding for each in wanted):
            score += OBJECTIVE
        if leads:
            gaps = [dist(each, spot) for each in leads]
            if min(gaps) < 2 * figure.radius and spot != figure.at:
                continue  # He would be put beside whoever is there, perhaps in front of the line.
            score += LEADING * len([gap for gap in gaps if gap <= card.command]) / len(leads)
        rated.append((score + gain, far - slack if far > slack else 0.0, spot))
    pull = intent.pull / move
    if intent.presses and most < IDLE:
        pull += PRESSING / move
        if intent.closes:  # Near enough to shoot is no use without a sight of them.
            rated = [(score, dist(at, onward), at) for score, _, at in rated]
    scored = [(score - pull * lag + STAYING * (at == figure.at), at) for score, lag, at in rated]
    scored.sort(key=itemgetter(0), reverse=True)
    for score, spot in scored:
        if score < scored[0][0] - WORTH_A_THOUGHT - SHOTS_AT_STAKE * most - LEADING * bool(leads):
            break
        yield _order(setting, figure, units, spot, foes)


def lookouts(
    setting: Setting, state: State, foe: Foe, at: Point, to_move: bool
) -> list[tuple[Point, float]]:
    """Where a squad may shoot at a commander from, and with how many.

    He looks at both ends of it and, if it has yet to move, at where each could get round him.
    """
    stands, first = setting.kept(Stands), foe.nearest
    across, down = first.at[0] - at[0], first.at[1] - at[1]
    squad = [each.at for each in state.squad(first.squad)]
    squad.sort(key=lambda each: each[0] * down - each[1] * across)
    places = [squad[0], squad[-1]] if len(squad) > 1 else [first.at]
    figures = foe.size / len(places)
    if to_move and not first.moved and (step := SIDESTEP * setting.full_move(first)):
        on_table = setting.ground.pathfinder(first.radius).nearest_on_table
        to_him = bearing(first.at, at)
        places.append(on_table(ahead(squad[0], to_him - OUTFLANKING, step)))
        places.append(on_table(ahead(squad[-1], to_him + OUTFLANKING, step)))
        figures = foe.size / 2
    return [(stands.nearest(each), figures) for each in places]


def _order(
    setting: Setting, figure: Figure, units: tuple[str, ...], to: Point, foes: Sequence[Foe]
) -> Order:
    """A vehicle turns to its best target, and a squad on foot spreads out along any cover."""
    stands = setting.kept(Stands)
    if setting.card(figure).is_vehicle:
        there = stands.nearest(to)
        shots = [
            (f.duel.gain[stands.views[stands.nearest(f.nearest.at)][there][0]], f) for f in foes
        ]
        gain, mark = max(shots, key=itemgetter(0), default=(0.0, None))
        if gain and mark:
            return Order(Verb.ADVANCE, units, to, facing=bearing(to, mark.nearest.at))
    if to == figure.at:
        return Order(Verb.HOLD, units)
    spreads = len(units) > 1 and to in stands.shelters and not setting.is_carrier(figure)
    return Order(Verb.COVER if spreads else Verb.ADVANCE, units, to)
