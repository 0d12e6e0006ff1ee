"""Moves as they happen: obstacles, mines and ambushes on the way."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.ground.measured.geometry import (
    TOUCH,
    bearing,
    between,
    entering,
    entries,
)
from warroom.rules.fudgewar.book import ambush
from warroom.rules.fudgewar.book.combat import attacks
from warroom.rules.fudgewar.book.combat.hits import Thrower
from warroom.rules.fudgewar.book.figures import adjustments, touching
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.movement.placing import bases, halted
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Mine, Rolls, State, Step, Walk
from warroom.rules.fudgewar.interface.wording import event
from warroom.rules.fudgewar.scenario.traits import Terms, named, summed, total

STEPS_IN_A_BEAT = 12

Hazard = tuple[int, float, Mine | Figure | None]
"""A leg of a path, the share of it covered, and what is met there; None is an obstacle."""


def march(setting: Setting, state: State, order: Order, known: State, table: Table) -> State:
    """Carries out an order on a map. A hidden squad that moves is seen."""
    if order.verb is Verb.HOLD:
        held = (state[each] for each in order.units)
        return state.with_figures(replace(each, moved=each.moved or 1) for each in held)
    steps = routes.plan(setting, known, order)
    for each in order.units:
        if state[each].hidden:
            state = ambush.reveal(setting, state, state[each].squad, "breaks cover", table)
    table.tell(lambda: _told(setting, state, order, steps))
    return walk(setting, state, Walk(tuple(steps)), table)


def _told(setting: Setting, state: State, order: Order, steps: Sequence[Step]) -> Event:
    movers, end = [state[each] for each in order.units], steps[0].path[-1]
    moves = f"moves {setting.told(max(step.cost for step in steps))}"
    if order.target:
        target = state[order.target]
        arrives = any(touching(replace(state[s.figure], at=s.path[-1]), target) for s in steps)
        verb = "charges" if order.verb is Verb.CHARGE else "makes for"
        what = f"{verb} {target}" if arrives else f"{moves} towards {target}"
    elif len(steps) == 1 and dist(movers[0].at, end) <= TOUCH:
        turned = steps[0].facing != movers[0].facing
        what = f"turns to face {steps[0].facing} degrees" if turned else "stays where it is"
    else:
        to = "towards cover, to" if order.verb is Verb.COVER else "to"
        what = f"{moves} {to} {_roughly(setting, end)}"
    return event("move", f"{setting.squad_name(movers)} {what}.", movers)


def _roughly(setting: Setting, point: Point) -> str:
    return ",".join(f"{round(each / setting.measure.unit, 1):g}" for each in point)


def hazards(setting: Setting, state: State, figure: Figure, path: Sequence[Point]) -> list[Hazard]:
    """What a path meets, in order. A side knows the safe lanes through its own mines."""
    traps: list[tuple[Mine | Figure, int]] = [
        (mine, INCH // 2) for mine in state.mines if not mine.spent and mine.side != figure.side
    ]
    traps += [
        (each, each.radius + setting.spotting - 2)
        for each in state.in_hiding()
        if each.side != figure.side and not each.inside
    ]
    met: list[Hazard] = []
    for leg, (start, end) in enumerate(pairwise(path)):
        if not figure.fleeing:
            met += [(leg, share, None) for share in entries(setting.ground.obstacles, start, end)]
        for trap, reach in traps:
            if (share := entering(start, end, trap.at, reach + figure.radius)) is not None:
                met.append((leg, share, trap))
    return sorted(met, key=lambda hazard: hazard[:2])


def agility(setting: Setting, state: State, figure: Figure) -> Terms:
    return (("Movement", setting.card(figure).movement), *adjustments(state, figure, Rolls.ALL))


def climb(setting: Setting, state: State, figure: Figure, number: int, table: Table) -> bool:
    """An unopposed Movement roll crosses an obstacle."""
    skill, least = agility(setting, state, figure), setting.options.obstacle
    key = f"{figure.id}/obstacle{number}"
    thrown = Thrower(key, figure.side, lambda: f"{figure} meets an obstacle").roll(table)
    result = total(skill) + thrown

    def told() -> Event:
        how = "crosses" if result >= least else "is stopped by"
        text = f"{figure} {how} an obstacle: {named(result)}, needing {named(least)}."
        return event("obstacle", text, [figure], [summed(skill, thrown)])

    table.tell(told)
    return result >= least


def walk(setting: Setting, state: State, task: Walk, table: Table) -> State:
    steps, later = task.steps[:STEPS_IN_A_BEAT], task.steps[STEPS_IN_A_BEAT:]
    for index, step in enumerate(steps):
        if not state[step.figure].fate:
            state = take(setting, state, step, task.steps[index + 1 :], table)
    state = ambush.spot(setting, state, table)
    return state.first(Walk(later)) if later else state


def take(setting: Setting, state: State, step: Step, rest: Sequence[Step], table: Table) -> State:
    """A move ends at an obstacle that is not crossed, at a mine, or on finding an ambush."""
    figure = state[step.figure]
    whole = setting.move(setting.card(figure))
    for number, (leg, share, met) in enumerate(hazards(setting, state, figure, step.path)):
        if met is None and climb(setting, state, figure, number, table):
            continue
        start, end = step.path[leg : leg + 2]
        short = 0 if met else figure.radius / max(dist(start, end), 1)
        path = (*step.path[: leg + 1], between(start, end, max(share - short, 0)))
        coming = [replace(state[each.figure], at=each.path[-1], inside=None) for each in rest]
        taken = bases(state.with_figures(coming), {figure.id})
        stop = halted(setting.ground.pathfinder(figure.radius), path, taken)[-1]
        step = Step(figure.id, (start, stop), whole, bearing(start, end))
        if isinstance(met, Mine):
            state = attacks.tripped(state, met, stop)
        elif met:
            state = ambush.reveal(setting, state, met.squad, f"is found by {figure}", table)
        break
    if step.enters:
        return board(setting, state, [figure], state[step.enters], table)
    moved = figure.moved + max(step.cost, 1)
    changed = [replace(figure, at=step.path[-1], facing=step.facing, moved=moved, inside=None)]
    if setting.is_carrier(figure):
        changed += [
            replace(each, moved=setting.move(setting.card(each))) for each in state.riders(figure)
        ]
    return state.with_figures(changed)


def board(
    setting: Setting, state: State, figures: Sequence[Figure], carrier: Figure, table: Table
) -> State:
    """Getting in ends a figure's move. It gives away a hidden vehicle."""
    state = ambush.reveal(setting, state, carrier.squad, "is given away", table)
    table.tell(
        lambda: event("boarding", f"{setting.squad_name(figures)} enters {carrier}.", figures)
    )
    return state.with_figures(
        replace(state[each.id], inside=carrier.id, moved=setting.move(setting.card(each)))
        for each in figures
    )
