"""How far a unit goes, and where that can take it."""

from collections.abc import Iterator, Sequence

from warroom.engine.board import Point
from warroom.ground.cells.land import Step
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit

DOUBLE_TIME = 2

_NOWHERE: frozenset[Point] = frozenset()

Trail = dict[Point, Point]


def half(cells: int) -> int:
    """Source (Actions): half a move rounds up."""
    return (cells + 1) // 2


def speed(field: Battlefield, unit: Unit) -> int:
    """Source (Actions): a shield wall moves at half speed."""
    move = field.move(unit)
    return half(move) if unit.wall else move


def contact(field: Battlefield, unit: Unit, cells: int) -> frozenset[Point]:
    """The cells within a move that are next to an enemy."""
    near = field.forces.crowds[1 - unit.side].around(unit.cell, cells + 1)
    return _NOWHERE.union(*map(field.lattice.rings.__getitem__, near))


def _passage(
    field: Battlefield, unit: Unit, cells: int, facings: Sequence[Facing], trail: Trail | None
) -> Iterator[Step]:
    """Ruling: a move may pass through friends, and stops next to an enemy. Nearest cells first."""
    enemies, stops = field.forces.crowds[1 - unit.side].at, contact(field, unit, cells)
    halts = stops.__contains__ if stops else None
    return field.land.spread(unit.cell, cells, facings, enemies, halts, trail)


def ahead(
    field: Battlefield, unit: Unit, cells: int, facing: Facing, trail: Trail | None = None
) -> dict[Point, int]:
    """Source (Facing): a unit moves only into its arc. Gives each end's cost, the start's too."""
    found, taken = _passage(field, unit, cells, field.lattice.arcs[facing], trail), field.forces.at
    return {cell: cost for cell, cost in found if not cost or cell not in taken}


def charge_facing(field: Battlefield, unit: Unit, target: Unit) -> Facing:
    """Source (Actions): a unit that breaks cover faces as it likes; others charge as they face."""
    return field.lattice.bearing(unit.cell, target.cell) if unit.covered else unit.facing


def charge_cells(
    field: Battlefield, unit: Unit, target: Unit, reach: dict[Facing, dict[Point, int]]
) -> list[Point]:
    """Ruling: a charge ends with its target in one of the three cells in front. Nearest first.

    `reach` remembers where the unit can get to, from one target to the next.
    """
    facing = charge_facing(field, unit, target)
    ends = _free_cells_before(field, target, facing)
    if ends and facing not in reach:
        reach[facing] = ahead(field, unit, field.move(unit), facing)
    reached = reach.get(facing, {})
    return sorted(filter(reached.__contains__, ends), key=reached.__getitem__)


def _free_cells_before(field: Battlefield, target: Unit, facing: Facing) -> list[Point]:
    lattice, taken = field.lattice, field.forces.at
    around = lattice.neighbours(target.cell)
    before = lattice.arcs[lattice.turned(facing, len(around) // 2)]
    return [around[each] for each in before if around[each] not in taken]


def shortest_charge(
    field: Battlefield, unit: Unit, target: Unit, reach: dict[Facing, dict[Point, int]]
) -> Point | None:
    """The first of `charge_cells`. It needs no search if the way on an empty map meets no enemy."""
    facing, start = charge_facing(field, unit, target), unit.cell
    if not (ends := _free_cells_before(field, target, facing)):
        return None
    costs, trail = field.land.open_ways[start, field.move(unit), facing]
    if not (ends := [*filter(costs.__contains__, ends)]):
        return None
    cell = end = min(ends, key=costs.__getitem__)
    while cell != start:
        if field.touches(cell := trail[cell], target.side):
            return next(iter(charge_cells(field, unit, target, reach)), None)
    return end


def clear_of_enemies(
    field: Battlefield, unit: Unit, trail: Trail | None = None
) -> dict[Point, int]:
    """Source (Special attacks): a skirmisher moves up to half; by a ruling, until clear."""
    cells, enemies = half(speed(field, unit)), field.forces.crowds[1 - unit.side].at
    barred, taken = contact(field, unit, cells), field.forces.at
    found = field.land.spread(unit.cell, cells, field.lattice.facings, enemies, None, trail)
    return {cell: cost for cell, cost in found if cell not in taken and cell not in barred}


def follow(field: Battlefield, unit: Unit, quarry: Point, cells: int, may_touch: bool) -> Unit:
    """Ruling: a pursuer turns as it must and gets as near as it can; one outrun stops short."""
    lattice, taken = field.lattice, field.forces.at
    end, least = unit.cell, None
    for cell, cost in _passage(field, unit, cells, lattice.facings, None):
        if cost and cell in taken:
            continue
        gap = lattice.remoteness(cell, quarry)
        if (least is None or gap < least) and (may_touch or lattice.distance(cell, quarry) > 1):
            end, least = cell, gap
            if gap == 1:
                break
    return field.change(unit, at=end, facing=lattice.bearing(end, quarry), braced=False)
