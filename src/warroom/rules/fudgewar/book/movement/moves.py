"""Moves as they happen: obstacles, mines and ambushes on the way."""

from collections.abc import Sequence
from itertools import pairwise, starmap
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.table import Table
from warroom.ground.measured.geometry import bearing, between, entering, entries
from warroom.mechanics.sums import Terms
from warroom.rules.fudgewar.book import ambush
from warroom.rules.fudgewar.book.combat import attacks
from warroom.rules.fudgewar.book.facts import Boarded, Moved, ObstacleMet
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.movement.placing import bases, halted
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.rolls import Thrower, adjustments
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Mine, Rolls, State
from warroom.rules.fudgewar.book.tasks import Step, Walk

STEPS_IN_A_BEAT = 12

Hazard = tuple[int, float, Mine | Figure | None]
"""A leg of a path, the share of it covered, and what is met there; None is an obstacle."""


def carry_out(setting: Setting, state: State, order: Order, known: State, table: Table) -> State:
    """House: figures move as ordered, and a hidden squad that moves is seen."""
    if order.verb is Verb.HOLD:
        held = (state[each] for each in order.units)
        return state.with_figures(replace(each, moved=each.moved or 1) for each in held)
    steps = routes.plan(setting, known, order)
    for each in order.units:
        if state[each].hidden:
            state = ambush.reveal(setting, state, state[each].squad, "moved", table)
    table.tell(Moved(setting, state, order, steps))
    return walk(setting, state, Walk(tuple(steps)), table)


def hazards(setting: Setting, state: State, figure: Figure, path: Sequence[Point]) -> list[Hazard]:
    """House: a path meets obstacles, ambushes, and any mines but its own side's, in order."""
    traps: list[tuple[Mine | Figure, int]] = []
    for mine in state.mines:
        if not mine.spent and mine.side != figure.side:
            traps.append((mine, INCH // 2))
    for each in state.in_hiding():
        if each.side != figure.side and not each.inside:
            traps.append((each, each.radius + setting.spotting - 2))
    met: list[Hazard] = []
    for leg, (start, end) in enumerate(pairwise(path)):
        if not figure.fleeing:
            met += [(leg, share, None) for share in entries(setting.ground.obstacles, start, end)]
        for trap, reach in traps:
            if (share := entering(start, end, trap.at, reach + figure.radius)) is not None:
                met.append((leg, share, trap))
    return sorted(met, key=lambda hazard: hazard[:2]) if met else met


def agility(setting: Setting, state: State, figure: Figure, table: Table | None = None) -> Terms:
    own = ("Movement", setting.card(figure).movement), *adjustments(state, figure, Rolls.ALL)
    return own + Scene(setting, state, table).terms("climbing", figure)


def climb(setting: Setting, state: State, figure: Figure, number: int, table: Table) -> bool:
    """Source (3.3): crossing an obstacle is an unopposed roll. House: it is on Movement."""
    key = f"{figure.id}/obstacle{number}"
    thrower = Thrower(key, figure.side, lambda: f"{figure} meets an obstacle")
    roll = thrower.unopposed(
        table, agility(setting, state, figure, table), setting.options.obstacle
    )
    table.tell(ObstacleMet(setting, figure, roll))
    return roll.passed


def walk(setting: Setting, state: State, task: Walk, table: Table) -> State:
    steps, later = task.steps[:STEPS_IN_A_BEAT], task.steps[STEPS_IN_A_BEAT:]
    for index, step in enumerate(steps):
        if not state[step.figure].fate:
            state = take(setting, state, step, task.steps[index + 1 :], table)
    state = ambush.spot(setting, state, table)
    return state.first(Walk(later)) if later else state


def take(setting: Setting, state: State, step: Step, rest: Sequence[Step], table: Table) -> State:
    """House: a move ends at an obstacle that is not crossed, at a mine, or on finding an ambush."""
    figure = state[step.figure]
    if figure.pace:
        table.applied(starmap(HouseTerm, figure.pace))
    for number, (leg, share, met) in enumerate(hazards(setting, state, figure, step.path)):
        if met is None and climb(setting, state, figure, number, table):
            continue
        start, end = step.path[leg : leg + 2]
        short = 0 if met else figure.radius / max(dist(start, end), 1)
        path = (*step.path[: leg + 1], between(start, end, max(share - short, 0)))
        taken = bases(state, {figure.id, *(each.figure for each in rest)})
        for planned in rest:
            if not (other := state[planned.figure]).fate:
                taken.add(planned.path[-1], other.radius)
        stop = halted(setting.ground.pathfinder(figure.radius), path, taken)[-1]
        whole = setting.full_move(figure)
        step = Step(figure.id, (start, stop), whole, bearing(start, end))
        if isinstance(met, Mine):
            state = attacks.tripped(state, met, stop)
        elif met:
            state = ambush.reveal(setting, state, met.squad, "found", table, figure)
        break
    if step.enters:
        return board(setting, state, [figure], state[step.enters], table)
    moved = figure.moved + max(step.cost, 1)
    changed = [replace(figure, at=step.path[-1], facing=step.facing, moved=moved, inside=None)]
    if setting.is_carrier(figure):
        changed += [replace(each, moved=setting.full_move(each)) for each in state.riders(figure)]
    return state.with_figures(changed)


def board(
    setting: Setting, state: State, figures: Sequence[Figure], carrier: Figure, table: Table
) -> State:
    """House: getting in ends a figure's move, and gives away a hidden vehicle."""
    state = ambush.reveal(setting, state, carrier.squad, "given away", table)
    table.tell(Boarded(setting, figures, carrier))
    return state.with_figures(
        replace(state[each.id], inside=carrier.id, moved=setting.full_move(each))
        for each in figures
    )


def carry_out_by_hand(setting: Setting, state: State, order: Order, table: Table) -> State:
    """House: without a map, only getting in, getting out and climbing need the rules."""
    for each in order.units:
        state = ambush.reveal(setting, state, state[each].squad, "moved", table)
    figures = [state[each] for each in order.units]
    if order.target:
        return board(setting, state, figures, state[order.target], table)
    if order.verb is Verb.LEAVE:
        table.tell(Boarded(setting, figures, None))
        return state.with_figures(replace(each, inside=None) for each in figures)
    stopped = [each for each in figures if not climb(setting, state, each, 0, table)]
    return state.with_figures(replace(each, moved=setting.full_move(each)) for each in stopped)
