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
from warroom.rules.fudgewar import ambush, morale, routes
from warroom.rules.fudgewar.actions import Order, Verb
from warroom.rules.fudgewar.decisions.observations import Run, WhereTheyRan
from warroom.rules.fudgewar.figures import (
    apart,
    nearest_prey,
    touching,
)
from warroom.rules.fudgewar.movement import take
from warroom.rules.fudgewar.placing import bases, halted
from warroom.rules.fudgewar.roster import UnitType
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Cause, Fate, Figure, Step
from warroom.rules.fudgewar.telling import event, with_characters

SWERVES = (0, 30, -30, 60, -60, 90, -90, 130, -130)


def _away(
    setting: Setting, battle: Battle, figure: Figure, threat: Point, stays: bool
) -> Step | None:
    """A full move directly away, swerving at what it cannot cross; None if it leaves the table."""
    going, length = setting.ground.going(figure.radius), setting.move(setting.card(figure))
    taken = bases(battle, {figure.id, *(each.id for each in battle.in_hiding())})
    for swerve in SWERVES:
        goal = ahead(figure.at, bearing(threat, figure.at) + swerve, length)
        goal = going.nearest_on_table(goal) if stays else goal
        if going.straight(figure.at, goal) < float("inf"):
            path = going.cut((figure.at, goal), length).points
            if not going.on_table(path[-1]):
                return None
            facing = bearing(figure.at, goal) if setting.is_carrier(figure) else figure.facing
            return Step(figure.id, halted(going, path, taken), length, facing)
    return Step(figure.id, (figure.at, figure.at), length, figure.facing)


def flee(setting: Setting, battle: Battle, squad: str, table: Table) -> Battle:
    """Fugitives run from the nearest enemy, and squads that they pass within an inch must check.

    An enemy that they start beside is not passed. A squad checks for panic once in a phase.
    A vehicle turns for nothing, and takes those inside with it.
    """
    fugitives = (each for each in battle.squad(squad) if each.fleeing and each.exposed)
    runners = [each for each in fugitives if not setting.driverless(battle, each)]
    if not runners:
        return battle
    if setting.mapped:
        battle, run = _run(setting, battle, runners, table)
    else:
        others = [each for each in battle.exposed if _may_panic(setting, battle, each, squad)]
        run = table.observe(WhereTheyRan(setting, runners[0].side, runners, others), None)
    gone, running = battle.with_riders(battle[f] for f in run.gone), battle.with_riders(runners)
    left = f" {', '.join(each.id for each in gone)} left the table." if gone else ""
    text = f"{setting.squad_name(runners)} runs from the enemy.{left}"
    table.tell(lambda: event("flight", with_characters(text, running), running))
    battle = battle.having(replace(each, fate=Fate.FLED) for each in gone)
    in_order = sorted(run.passed, key=lambda each: battle.census.squads[each][0])
    passed = [figure for each in in_order for figure in battle.squad(each)]
    panics = morale.checks(setting, battle, passed, Cause.PANIC)
    battle = ambush.spot(setting, battle, table)
    battle = battle.but(jostled=(*battle.jostled, *run.passed)).first(*panics)
    for each in gone:
        battle = morale.mourn(setting, battle, battle[each.id], table)
    return battle


def _may_panic(setting: Setting, battle: Battle, figure: Figure, fugitives: str) -> bool:
    steady = morale.checks_morale(setting, battle, figure) and not figure.fleeing
    return steady and figure.squad != fugitives and figure.squad not in battle.jostled


def _run(
    setting: Setting, start: Battle, runners: Sequence[Figure], table: Table
) -> tuple[Battle, Run]:
    """On a map. With no enemy in view, they run from the middle of the table."""
    battle, gone, passed = start, [], []
    for runner in runners:
        foe = nearest_prey(setting, start, runner, runner.at)
        threat = foe.at if foe else centre(((0, 0), setting.ground.size))
        if step := _away(setting, battle, runner, threat, stays=False):
            battle = take(setting, battle, step, (), table)
            end = battle[runner.id].at
        else:
            gone.append(runner.id)
            end = ahead(runner.at, bearing(threat, runner.at), setting.move(setting.card(runner)))
        passed += [each.squad for each in _passed(setting, start, runner, end)]
    return battle, Run(tuple(gone), tuple(dict.fromkeys(passed)))


def _passed(setting: Setting, battle: Battle, runner: Figure, end: Point) -> list[Figure]:
    reach = runner.radius + INCH
    farthest = dist(runner.at, end) + reach
    return [
        each
        for each in battle.near(runner.at, farthest)
        if dist(each.at, runner.at) <= farthest + each.radius
        and passes((runner.at, end), each.at, reach + each.radius)
        and (each.side == runner.side or apart(each, runner) > INCH)
        and _may_panic(setting, battle, each, runner.squad)
    ]


def roam(setting: Setting, battle: Battle, table: Table) -> Battle:
    """A creature of no side goes for the nearest figure, and cannon fodder runs from it."""
    for figure in battle.standing(None):
        other = nearest_prey(setting, battle, figure, figure.at)
        if other is None or routes.immobile(setting, battle, figure):
            continue
        if setting.card(figure).type is not UnitType.CREATURE:
            step, verb = _away(setting, battle, figure, other.at, stays=True), "runs from"
        elif touching(figure, other):
            continue
        else:
            order = Order(Verb.CHARGE, (figure.id,), target=other.id)
            step, verb = routes.plan(setting, ambush.known(battle, None), order)[0], "goes for"
        assert step
        table.tell(partial(event, "roaming", f"{figure} {verb} {other}.", [figure]))
        battle = take(setting, battle, step, (), table)
    return ambush.spot(setting, battle, table)
