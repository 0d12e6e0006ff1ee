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
from warroom.rules.fudgewar import ambush, combat, routes
from warroom.rules.fudgewar.actions import Order, Verb
from warroom.rules.fudgewar.attack import Thrower
from warroom.rules.fudgewar.figures import adjustments, touching
from warroom.rules.fudgewar.placing import bases, halted
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Figure, Mine, Rolls, Step, Walk
from warroom.rules.fudgewar.telling import event
from warroom.rules.fudgewar.traits import Terms, named, summed, total

STEPS_IN_A_BEAT = 12

Hazard = tuple[int, float, Mine | Figure | None]
"""A leg of a path, the share of it covered, and what is met there; None is an obstacle."""


def march(setting: Setting, battle: Battle, order: Order, known: Battle, table: Table) -> Battle:
    """Carries out an order on a map. A hidden squad that moves is seen."""
    if order.verb is Verb.HOLD:
        held = (battle[each] for each in order.units)
        return battle.having(replace(each, moved=each.moved or 1) for each in held)
    steps = routes.plan(setting, known, order)
    for each in order.units:
        if battle[each].hidden:
            battle = ambush.reveal(setting, battle, battle[each].squad, "breaks cover", table)
    table.tell(lambda: _told(setting, battle, order, steps))
    return walk(setting, battle, Walk(tuple(steps)), table)


def _told(setting: Setting, battle: Battle, order: Order, steps: Sequence[Step]) -> Event:
    movers, end = [battle[each] for each in order.units], steps[0].path[-1]
    moves = f"moves {setting.told(max(step.cost for step in steps))}"
    if order.target:
        target = battle[order.target]
        arrives = any(touching(replace(battle[s.figure], at=s.path[-1]), target) for s in steps)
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


def hazards(
    setting: Setting, battle: Battle, figure: Figure, path: Sequence[Point]
) -> list[Hazard]:
    """What a path meets, in order. A side knows the safe lanes through its own mines."""
    traps: list[tuple[Mine | Figure, int]] = [
        (mine, INCH // 2) for mine in battle.mines if not mine.spent and mine.side != figure.side
    ]
    traps += [
        (each, each.radius + setting.spotting - 2)
        for each in battle.in_hiding()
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


def agility(setting: Setting, battle: Battle, figure: Figure) -> Terms:
    return (("Movement", setting.card(figure).movement), *adjustments(battle, figure, Rolls.ALL))


def climb(setting: Setting, battle: Battle, figure: Figure, number: int, table: Table) -> bool:
    """An unopposed Movement roll crosses an obstacle."""
    skill, least = agility(setting, battle, figure), setting.options.obstacle
    key = f"{figure.id}/obstacle{number}"
    thrown = Thrower(key, figure.side, lambda: f"{figure} meets an obstacle").roll(table)
    result = total(skill) + thrown

    def told() -> Event:
        how = "crosses" if result >= least else "is stopped by"
        text = f"{figure} {how} an obstacle: {named(result)}, needing {named(least)}."
        return event("obstacle", text, [figure], [summed(skill, thrown)])

    table.tell(told)
    return result >= least


def walk(setting: Setting, battle: Battle, task: Walk, table: Table) -> Battle:
    steps, later = task.steps[:STEPS_IN_A_BEAT], task.steps[STEPS_IN_A_BEAT:]
    for index, step in enumerate(steps):
        if not battle[step.figure].fate:
            battle = take(setting, battle, step, task.steps[index + 1 :], table)
    battle = ambush.spot(setting, battle, table)
    return battle.first(Walk(later)) if later else battle


def take(
    setting: Setting, battle: Battle, step: Step, rest: Sequence[Step], table: Table
) -> Battle:
    """A move ends at an obstacle that is not crossed, at a mine, or on finding an ambush."""
    figure = battle[step.figure]
    whole = setting.move(setting.card(figure))
    for number, (leg, share, met) in enumerate(hazards(setting, battle, figure, step.path)):
        if met is None and climb(setting, battle, figure, number, table):
            continue
        start, end = step.path[leg : leg + 2]
        short = 0 if met else figure.radius / max(dist(start, end), 1)
        path = (*step.path[: leg + 1], between(start, end, max(share - short, 0)))
        coming = [replace(battle[each.figure], at=each.path[-1], inside=None) for each in rest]
        taken = bases(battle.having(coming), {figure.id})
        stop = halted(setting.ground.going(figure.radius), path, taken)[-1]
        step = Step(figure.id, (start, stop), whole, bearing(start, end))
        if isinstance(met, Mine):
            battle = combat.tripped(battle, met, stop)
        elif met:
            battle = ambush.reveal(setting, battle, met.squad, f"is found by {figure}", table)
        break
    if step.enters:
        return board(setting, battle, [figure], battle[step.enters], table)
    moved = figure.moved + max(step.cost, 1)
    changed = [replace(figure, at=step.path[-1], facing=step.facing, moved=moved, inside=None)]
    if setting.is_carrier(figure):
        changed += [
            replace(each, moved=setting.move(setting.card(each))) for each in battle.riders(figure)
        ]
    return battle.having(changed)


def board(
    setting: Setting, battle: Battle, figures: Sequence[Figure], carrier: Figure, table: Table
) -> Battle:
    """Getting in ends a figure's move. It gives away a hidden vehicle."""
    battle = ambush.reveal(setting, battle, carrier.squad, "is given away", table)
    table.tell(
        lambda: event("boarding", f"{setting.squad_name(figures)} enters {carrier}.", figures)
    )
    return battle.having(
        replace(battle[each.id], inside=carrier.id, moved=setting.move(setting.card(each)))
        for each in figures
    )
