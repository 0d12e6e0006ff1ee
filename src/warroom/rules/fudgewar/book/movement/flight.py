"""Moves that nobody orders: those of fugitives, and of the figures of no side."""

from collections.abc import Sequence
from functools import partial
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.table import Table
from warroom.ground.measured.geometry import (
    ahead,
    bearing,
    centre,
    passes,
)
from warroom.rules.fudgewar.book import ambush, morale
from warroom.rules.fudgewar.book.figures import apart, nearest_prey, touching
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.movement.moves import take
from warroom.rules.fudgewar.book.movement.placing import bases, halted
from warroom.rules.fudgewar.book.observations import Run, WhereTheyRan
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Cause, Fate, Figure, State, Step
from warroom.rules.fudgewar.interface.wording import event, with_characters
from warroom.rules.fudgewar.scenario.units import UnitType

SWERVES = (0, 30, -30, 60, -60, 90, -90, 130, -130)


def _away(
    setting: Setting, state: State, figure: Figure, threat: Point, stays: bool
) -> Step | None:
    """A full move directly away, swerving at what it cannot cross; None if it leaves the table."""
    pathfinder, length = (
        setting.ground.pathfinder(figure.radius),
        setting.move(setting.card(figure)),
    )
    taken = bases(state, {figure.id, *(each.id for each in state.in_hiding())})
    for swerve in SWERVES:
        goal = ahead(figure.at, bearing(threat, figure.at) + swerve, length)
        goal = pathfinder.nearest_on_table(goal) if stays else goal
        if pathfinder.straight(figure.at, goal) < float("inf"):
            path = pathfinder.cut((figure.at, goal), length).points
            if not pathfinder.on_table(path[-1]):
                return None
            facing = bearing(figure.at, goal) if setting.is_carrier(figure) else figure.facing
            return Step(figure.id, halted(pathfinder, path, taken), length, facing)
    return Step(figure.id, (figure.at, figure.at), length, figure.facing)


def flee(setting: Setting, state: State, squad: str, table: Table) -> State:
    """Fugitives run from the nearest enemy, and squads that they pass within an inch must check.

    An enemy that they start beside is not passed. A squad checks for panic once in a phase.
    A vehicle turns for nothing, and takes those inside with it.
    """
    fugitives = (each for each in state.squad(squad) if each.fleeing and each.exposed)
    runners = [each for each in fugitives if not setting.driverless(state, each)]
    if not runners:
        return state
    if setting.mapped:
        state, run = _run(setting, state, runners, table)
    else:
        others = [each for each in state.exposed if _may_panic(setting, state, each, squad)]
        run = table.observe(WhereTheyRan(setting, runners[0].side, runners, others), None)
    gone, running = state.with_riders(state[f] for f in run.gone), state.with_riders(runners)
    left = f" {', '.join(each.id for each in gone)} left the table." if gone else ""
    text = f"{setting.squad_name(runners)} runs from the enemy.{left}"
    table.tell(lambda: event("flight", with_characters(text, running), running))
    state = state.with_figures(replace(each, fate=Fate.FLED) for each in gone)
    in_order = sorted(run.passed, key=lambda each: state.census.squads[each][0])
    passed = [figure for each in in_order for figure in state.squad(each)]
    panics = morale.checks(setting, state, passed, Cause.PANIC)
    state = ambush.spot(setting, state, table)
    state = state.but(jostled=(*state.jostled, *run.passed)).first(*panics)
    for each in gone:
        state = morale.lose_commander(setting, state, state[each.id], table)
    return state


def _may_panic(setting: Setting, state: State, figure: Figure, fugitives: str) -> bool:
    steady = morale.checks_morale(setting, state, figure) and not figure.fleeing
    return steady and figure.squad != fugitives and figure.squad not in state.jostled


def _run(
    setting: Setting, start: State, runners: Sequence[Figure], table: Table
) -> tuple[State, Run]:
    """On a map. With no enemy in view, they run from the middle of the table."""
    state, gone, passed = start, [], []
    for runner in runners:
        foe = nearest_prey(setting, start, runner, runner.at)
        threat = foe.at if foe else centre(((0, 0), setting.ground.size))
        if step := _away(setting, state, runner, threat, stays=False):
            state = take(setting, state, step, (), table)
            end = state[runner.id].at
        else:
            gone.append(runner.id)
            end = ahead(runner.at, bearing(threat, runner.at), setting.move(setting.card(runner)))
        passed += [each.squad for each in _passed(setting, start, runner, end)]
    return state, Run(tuple(gone), tuple(dict.fromkeys(passed)))


def _passed(setting: Setting, state: State, runner: Figure, end: Point) -> list[Figure]:
    reach = runner.radius + INCH
    farthest = dist(runner.at, end) + reach
    return [
        each
        for each in state.near(runner.at, farthest)
        if dist(each.at, runner.at) <= farthest + each.radius
        and passes((runner.at, end), each.at, reach + each.radius)
        and (each.side == runner.side or apart(each, runner) > INCH)
        and _may_panic(setting, state, each, runner.squad)
    ]


def roam(setting: Setting, state: State, table: Table) -> State:
    """A creature of no side goes for the nearest figure, and cannon fodder runs from it."""
    for figure in state.standing(None):
        other = nearest_prey(setting, state, figure, figure.at)
        if other is None or routes.immobile(setting, state, figure):
            continue
        if setting.card(figure).type is not UnitType.CREATURE:
            step, verb = _away(setting, state, figure, other.at, stays=True), "runs from"
        elif touching(figure, other):
            continue
        else:
            order = Order(Verb.CHARGE, (figure.id,), target=other.id)
            step, verb = routes.plan(setting, ambush.known(state, None), order)[0], "goes for"
        assert step
        table.tell(partial(event, "roaming", f"{figure} {verb} {other}.", [figure]))
        state = take(setting, state, step, (), table)
    return ambush.spot(setting, state, table)
