"""The battle as a commander sees it."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Plan
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, Vantage
from warroom.engine.seats import SIDES, Side
from warroom.ground.cells.terrain import Terrain
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.deployment import in_line, undeployed
from warroom.rules.grid.book.house.might import might, shoots
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.scenario.model import Edge

_AHEAD = {Edge.NORTH: (0, 1), Edge.EAST: (-1, 0), Edge.SOUTH: (0, -1), Edge.WEST: (1, 0)}
_DISTRICT = 6
"""Cells across. Each has one vantage at most."""
_FEWEST_GOOD_CELLS = 3

_PLANS_KEPT = 256
# Weakly, so that a closed battle's map and all that is remembered of it can be freed.
_PLANS = WeakKeyDictionary[Setting, dict[tuple[Side, tuple[Side | None, ...]], Plan]]()
_VANTAGES = WeakKeyDictionary[Setting, tuple[Vantage, ...]]()


def survey(field: Battlefield, side: Side) -> Survey:
    setting, state = field.setting, field.state
    pieces: tuple[list[Piece], list[Piece]] = [], []
    for unit, at in _placed(field):
        pieces[unit.side].append(_piece(field, unit, at))
    stated = zip(setting.scenario.objectives, setting.objectives, state.holders, strict=True)
    first, second = setting.points(state.holders)
    if setting not in _VANTAGES:
        _VANTAGES[setting] = _vantages(setting)
    return Survey(
        side=side,
        layout=field.lattice.layout,
        size=(field.land.width, field.land.height),
        frontage=1,
        ours=tuple(pieces[side]),
        theirs=tuple(pieces[1 - side]),
        ahead=_AHEAD[setting.edges[side]],
        turn=max(1, state.turn),
        last_turn=field.options.turn_limit,
        leader=None if first == second else int(second > first),
        objectives=tuple(Objective(each.name, at, each.points, by) for each, at, by in stated),
        vantages=_VANTAGES[setting],
    )


def usual_plan(setting: Setting, side: Side, holders: tuple[Side | None, ...]) -> Plan:
    """The sensible plan for the armies as they began, and the objectives as they are held now."""
    if (plans := _PLANS.get(setting)) is None:
        plans = _PLANS[setting] = {}
    if (plan := plans.get((side, holders))) is None:
        if len(plans) >= _PLANS_KEPT:
            plans.clear()
        opening = Battlefield(setting, replace(setting.start, holders=holders))
        plan = plans[side, holders] = portfolio.sensible(survey(opening, side))
    return plan


def _placed(field: Battlefield) -> Iterator[tuple[Unit, Point]]:
    yield from ((unit, unit.at) for unit in field.units if unit.at)
    for side in SIDES:
        if waiting := [unit for unit in undeployed(field) if unit.side == side]:
            yield from ((field.units[each.unit], each.at) for each in in_line(field, side, waiting))


def _piece(field: Battlefield, unit: Unit, at: Point) -> Piece:
    stats = field.stats(unit)
    return Piece(
        id=unit.id,
        name=stats.group or stats.name,
        at=at,
        arm=Arm.SHOOTERS if shoots(stats) else Arm.HORSE if stats.cavalry else Arm.FOOT,
        worth=might(field, unit),
        move=stats.move,
        range=stats.ranged.cells if stats.ranged else 0,
        general=field.general_with(unit) is not None,
        well_placed=well_placed(field.land[at]),
    )


def well_placed(terrain: Terrain) -> bool:
    return terrain.raised or terrain.defence > 0


def defensible(terrain: Terrain) -> int:
    """How good a cell is to stand on: height gives sight, and cover shelter."""
    return 0 if terrain.impassable else 2 * (terrain.defence + terrain.raised) + terrain.cover


def _vantages(setting: Setting) -> tuple[Vantage, ...]:
    land = setting.land
    good = {mark: defensible(terrain) for mark, terrain in land.terrains.items()}
    districts: dict[Point, list[Point]] = {}
    for row, marks in enumerate(land.rows):
        for column in (column for column, mark in enumerate(marks) if good[mark]):
            districts.setdefault((column // _DISTRICT, row // _DISTRICT), []).append((column, row))

    def around(cell: Point) -> int:
        near = (cell, *land.lattice.neighbours(cell))
        return sum(defensible(land[each]) for each in near if each in land)

    centres = [
        max(each, key=around) for each in districts.values() if len(each) >= _FEWEST_GOOD_CELLS
    ]
    return tuple(Vantage(f"the {land[at].name}", at, around(at) / 100) for at in centres)
