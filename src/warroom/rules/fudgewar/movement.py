"""Moves as they happen: obstacles, mines and ambushes on the way; flight; and the neutrals."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.ground.measured.geometry import (
    TOUCH,
    ahead,
    bearing,
    between,
    entering,
    entries,
    passes,
)
from warroom.rules.fudgewar import ambush, combat, morale, routes
from warroom.rules.fudgewar.attack import Thrower
from warroom.rules.fudgewar.decisions.observations import Run, WhereTheyRan
from warroom.rules.fudgewar.figures import adjustments, apart, enemies, nearest, prey, touching
from warroom.rules.fudgewar.placing import bases, halted
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.routes import Order, Verb
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Cause, Fate, Figure, Mine, Rolls, Step, Walk
from warroom.rules.fudgewar.telling import event
from warroom.rules.fudgewar.traits import Terms, named, summed, total

STEPS_IN_A_BEAT = 12
SWERVES = (0, 30, -30, 60, -60, 90, -90, 130, -130)
VERBS = {Verb.CHARGE: "charges", Verb.JOIN: "makes for", Verb.COVER: "makes for cover"}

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

    def told() -> Event:
        movers = [battle[each] for each in order.units]
        far = setting.told(max(step.cost for step in steps))
        where = f"to {_roughly(setting, steps[0].path[-1])}"
        if order.target:
            where = f"{VERBS[order.verb]} {battle[order.target]}"
            return event("move", f"{setting.squad_name(movers)} {where} ({far}).", movers)
        if len(steps) == 1 and dist(movers[0].at, steps[0].path[-1]) <= TOUCH:
            turned = steps[0].facing != movers[0].facing
            how = f"turns to face {steps[0].facing} degrees" if turned else "stays where it is"
            return event("move", f"{movers[0]} {how}.", movers)
        verb = VERBS.get(order.verb, "moves")
        return event("move", f"{setting.squad_name(movers)} {verb} ({far}, {where}).", movers)

    table.tell(told)
    return walk(setting, battle, Walk(tuple(steps)), table)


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
        for each in battle.figures
        if each.hidden and each.side != figure.side and not (each.fate or each.inside)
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
            battle = _take(setting, battle, step, task.steps[index + 1 :], table)
    battle = ambush.spot(setting, battle, table)
    return battle.first(Walk(later)) if later else battle


def _take(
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
        taken = bases(f for f in battle.having(coming).figures if f.id != figure.id)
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


def _away(
    setting: Setting, battle: Battle, figure: Figure, threat: Point, stays: bool
) -> Step | None:
    """A full move directly away, swerving at what it cannot cross; None if it leaves the table."""
    going, length = setting.ground.going(figure.radius), setting.move(setting.card(figure))
    taken = bases([each for each in battle.figures if each is not figure and not each.hidden])
    for swerve in SWERVES:
        goal = ahead(figure.at, bearing(threat, figure.at) + swerve, length)
        goal = going.nearest_on_table(goal) if stays else goal
        if going.straight(figure.at, goal) < float("inf"):
            path = going.cut((figure.at, goal), length).points
            if not going.on_table(path[-1]):
                return None
            return Step(figure.id, halted(going, path, taken), length, figure.facing)
    return Step(figure.id, (figure.at, figure.at), length, figure.facing)


def flee(setting: Setting, battle: Battle, squad: str, table: Table) -> Battle:
    """Fugitives run from the nearest enemy, and squads that they pass within an inch must check.

    An enemy that they start beside is not passed. A squad checks for panic once in a phase.
    """
    runners = [each for each in battle.squad(squad) if each.fleeing and each.exposed]
    if not runners:
        return battle
    side = runners[0].side
    others = [
        each
        for each in battle.exposed
        if morale.checks_morale(setting, each) and not each.fleeing
        if each.squad != squad and each.squad not in battle.jostled
    ]

    def measured() -> Run:
        nonlocal battle
        foes, gone, passed = enemies(battle, side), [], []
        for runner in runners:
            middle = setting.ground.size[0] // 2, setting.ground.size[1] // 2
            threat = nearest(foes, runner.at).at if foes else middle
            if step := _away(setting, battle, runner, threat, stays=False):
                battle = _take(setting, battle, step, (), table)
                path = runner.at, battle[runner.id].at
            else:
                gone.append(runner.id)
                length = setting.move(setting.card(runner))
                path = runner.at, ahead(runner.at, bearing(threat, runner.at), length)
            reach, ran = runner.radius + INCH, dist(*path)
            near = [f for f in others if dist(f.at, runner.at) <= ran + reach + f.radius]
            near = [each for each in near if passes(path, each.at, reach + each.radius)]
            passed += [f.squad for f in near if f.side == side or apart(f, runner) > INCH]
        return Run(tuple(gone), tuple(dict.fromkeys(passed)))

    question = WhereTheyRan(setting, side, runners, others)
    run = table.observe(question, measured if setting.mapped else None)
    gone = f" {', '.join(run.gone)} left the table." if run.gone else ""
    text = f"{setting.squad_name(runners)} runs from the enemy.{gone}"
    table.tell(lambda: event("flight", text, runners))
    battle = battle.having(replace(battle[each], fate=Fate.FLED) for each in run.gone)
    panics = morale.checks(
        setting, battle, (f for f in others if f.squad in run.passed), Cause.PANIC
    )
    battle = ambush.spot(setting, battle, table)
    return battle.but(jostled=(*battle.jostled, *run.passed)).first(*panics)


def roam(setting: Setting, battle: Battle, table: Table) -> Battle:
    """A creature of no side goes for the nearest figure, and cannon fodder runs from it."""
    for figure in battle.standing(None):
        if routes.immobile(setting, battle, figure) or not (
            others := prey(setting, battle, figure)
        ):
            continue
        other = nearest(others, figure.at)
        if setting.card(figure).type is not UnitType.CREATURE:
            step, verb = _away(setting, battle, figure, other.at, stays=True), "runs from"
        elif touching(figure, other):
            continue
        else:
            order = Order(Verb.CHARGE, (figure.id,), target=other.id)
            step, verb = routes.plan(setting, ambush.known(battle, None), order)[0], "goes for"
        assert step
        table.tell(lambda: event("roaming", f"{figure} {verb} {other}.", [figure]))  # noqa: B023
        battle = _take(setting, battle, step, (), table)
    return ambush.spot(setting, battle, table)
