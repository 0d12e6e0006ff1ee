"""The position as a commander sees it, and the plan that drill follows unless it is given one."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum, sqrt

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Plan
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, Vantage
from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.blocks import HAIR
from warroom.ground.measured.geometry import centre
from warroom.rules.orders.book import setup
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Unit
from warroom.rules.orders.tactics.good_ground import worth_of
from warroom.rules.orders.tactics.situation import is_shooter

Holders = tuple[Side | None, ...]

HORSE_MOVE = 11 * INCH
VANTAGES = 8


def survey(state: State, side: Side, setting: Setting) -> Survey:
    assert setting.ground
    ours, theirs = state.army(side), state.army(1 - side)
    widths = sorted([unit.block.width for unit in ours]) or [INCH]
    seen = Survey(
        side=side,
        layout=setting.measure.layout,
        size=(setting.ground.width, setting.ground.depth),
        frontage=widths[len(widths) // 2] + HAIR,
        ours=tuple([_piece(state, unit, setting) for unit in ours]),
        theirs=tuple([_piece(state, unit, setting) for unit in theirs]),
        ahead=(0, 1 if side else -1),
        turn=max(state.turn, 1),
        last_turn=setting.options.turns,
        leader=None,
        vantages=_vantages(setting),
    )
    return _held_by(seen, _holders(state, setting), state, setting)


def _moves_a_turn(unit: Unit, leaders: Sequence[Character], setting: Setting) -> float:
    """How many orders it may expect to pass in a row, but no more than two."""
    score = max([orders.score(each, [unit], setting) for each in leaders], default=0)
    tests = range(1, min(setting.options.orders_per_unit, 3) + 1)
    return min(fsum([orders.chance(score) ** count for count in tests]), 2)


def _piece(state: State, unit: Unit, setting: Setting) -> Piece:
    stats, leaders = unit.stats, state.leaders(unit.side)
    general = any(each.general and each.joined == unit.index for each in leaders)
    move = stats.move * max(_moves_a_turn(unit, leaders, setting), 1)
    arm = Arm.HORSE if stats.move >= HORSE_MOVE else Arm.FOOT
    if is_shooter(unit):
        arm = Arm.SHOOTERS
    worth = sqrt(unit.hits_left * unit.stands * (stats.attacks + 1) / (stats.save - 1))
    return Piece(unit.id, unit.name, unit.block.at, arm, worth, move, stats.range, general)


def _holders(state: State, setting: Setting) -> Holders:
    return tuple([victory.holder(state, each, setting) for each in setting.objectives])


def _held_by(seen: Survey, holders: Holders, state: State, setting: Setting) -> Survey:
    pairs = zip(setting.objectives, holders, strict=True)
    objectives = tuple([Objective(each.name, each.at, each.points, by) for each, by in pairs])
    first, second = (
        victory.points_lost(state, 1 - side) + sum(o.points for o in objectives if o.holder == side)
        for side in SIDES
    )
    leader = None if first == second else int(second > first)
    return replace(seen, objectives=objectives, leader=leader)


@lru_cache(16)
def _vantages(setting: Setting) -> tuple[Vantage, ...]:
    assert setting.ground
    found = [
        Vantage(f"the {kind}", at, worth)
        for kind, shapes in setting.ground.kinds.items()
        for shape in shapes
        if (worth := worth_of(at := centre(shape.outline), setting)) and shape.holds(at)
    ]
    return tuple(sorted(found, key=lambda each: -each.worth)[:VANTAGES])


def usual_plan(state: State, side: Side, setting: Setting) -> Plan:
    """The sensible plan for the opening position, with the objectives held as they are now."""
    return _usual_plan(setting, side, _holders(state, setting) if setting.objectives else ())


@lru_cache(256)
def _usual_plan(setting: Setting, side: Side, holders: Holders) -> Plan:
    opening = _opening(setting)
    return portfolio.sensible(_held_by(survey(opening, side, setting), holders, opening, setting))


@lru_cache(16)
def _opening(setting: Setting) -> State:
    return setup.first_state(setting.armies, setting)
