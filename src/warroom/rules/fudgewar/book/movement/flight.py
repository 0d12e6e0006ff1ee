"""Moves that nobody orders: those of fugitives, and of the figures of no side."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.table import Table
from warroom.ground.measured.geometry import ahead, bearing, centre, passes
from warroom.rules.fudgewar.book import ambush, morale
from warroom.rules.fudgewar.book.facts import Fled, NeutralsToMove, Roamed
from warroom.rules.fudgewar.book.figures import apart, nearest_foe, touching
from warroom.rules.fudgewar.book.house_rules import lengths
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.movement.moves import take
from warroom.rules.fudgewar.book.movement.placing import bases, halted
from warroom.rules.fudgewar.book.observations import Run, WhereTheyRan
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.rules.fudgewar.book.tasks import Step
from warroom.rules.fudgewar.scenario.units import UnitType

SWERVES = (0, 30, -30, 60, -60, 90, -90, 130, -130)


def _away(
    setting: Setting, state: State, figure: Figure, threat: Point, stays: bool
) -> Step | None:
    """Ruling: a full move directly away, swerving at what bars it. None if it leaves the table."""
    pathfinder = setting.ground.pathfinder(figure.radius)
    length = setting.full_move(figure)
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
    """Source (5.0): fugitives run their full move away from the enemy.

    Ruling: that is the nearest enemy. A vehicle turns for nothing, and takes those inside with it.
    """
    state = lengths.with_moves(setting, state, (f for f in state.squad(squad) if f.fleeing))
    fugitives = (each for each in state.squad(squad) if each.fleeing and each.exposed)
    runners = [each for each in fugitives if not setting.driverless(state, each)]
    if not runners:
        return state
    if setting.mapped:
        state, run = _run(setting, state, runners, table)
    else:
        others = [each for each in state.exposed if morale.may_panic(setting, state, each, squad)]
        run = table.observe(WhereTheyRan(setting, runners[0].side, runners, others), None)
    gone = state.with_riders(state[each] for each in run.gone)
    table.tell(Fled(setting, state, runners, gone))
    state = state.with_figures(replace(each, fate=Fate.FLED) for each in gone)
    state = morale.panic(setting, state, run.passed, table)
    for each in gone:
        state = morale.lose_commander(setting, state, state[each.id], table)
    return state


def _run(
    setting: Setting, start: State, runners: Sequence[Figure], table: Table
) -> tuple[State, Run]:
    """On a map. With no enemy in view, they run from the middle of the table."""
    state, gone, passed = start, [], []
    for runner in runners:
        foe = nearest_foe(setting, start, runner, runner.at)
        threat = foe.at if foe else centre(((0, 0), setting.ground.size))
        if step := _away(setting, state, runner, threat, stays=False):
            state = take(setting, state, step, (), table)
            end = state[runner.id].at
        else:
            gone.append(runner.id)
            end = ahead(runner.at, bearing(threat, runner.at), setting.full_move(runner))
        passed += [each.squad for each in _passed(setting, start, runner, end)]
    return state, Run(tuple(gone), tuple(dict.fromkeys(passed)))


def _passed(setting: Setting, state: State, runner: Figure, end: Point) -> list[Figure]:
    """Ruling: an enemy that a fugitive starts beside is not passed."""
    reach = runner.radius + INCH
    farthest = dist(runner.at, end) + reach
    return [
        each
        for each in state.near(runner.at, farthest)
        if not each.fate
        and each.squad != runner.squad
        and dist(each.at, runner.at) <= farthest + each.radius
        and passes((runner.at, end), each.at, reach + each.radius)
        and (each.side == runner.side or apart(each, runner) > INCH)
        and morale.may_panic(setting, state, each, runner.squad)
    ]


def roam(setting: Setting, state: State, table: Table) -> State:
    """House: a creature of no side goes for the nearest figure, and cannon fodder runs from it."""
    if not setting.mapped:
        table.tell(NeutralsToMove(setting))
        return state
    for figure in state.standing(None):
        other = nearest_foe(setting, state, figure, figure.at)
        if other is None or routes.immobile(setting, state, figure):
            continue
        if setting.card(figure).type is not UnitType.CREATURE:
            step = _away(setting, state, figure, other.at, stays=True)
        elif touching(figure, other):
            continue
        else:
            order = Order(Verb.CHARGE, (figure.id,), target=other.id)
            step = routes.plan(setting, ambush.known(state, None), order)[0]
        assert step
        table.tell(Roamed(setting, figure, other))
        state = take(setting, state, step, (), table)
    return ambush.spot(setting, state, table)
