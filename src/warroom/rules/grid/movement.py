"""How far a unit goes, and where that can take it."""

from collections.abc import Sequence

from warroom.engine.board import Point
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.fray import Fray
from warroom.rules.grid.state import Unit

DOUBLE_TIME = 2

Trail = dict[Point, Point]


def half(cells: int) -> int:
    """Half a move rounds up."""
    return (cells + 1) // 2


def speed(fray: Fray, unit: Unit) -> int:
    """A shield wall moves at half speed."""
    move = fray.stats(unit).move
    return half(move) if unit.wall else move


def contact(fray: Fray, unit: Unit, cells: int) -> set[Point]:
    """The cells within a move that are next to an enemy."""
    around, neighbours = fray.forces.crowds[1 - unit.side].around, fray.lattice.neighbours
    return {cell for enemy in around(unit.cell, cells + 1) for cell in neighbours(enemy)}


def reach(
    fray: Fray, unit: Unit, cells: int, facings: Sequence[Facing], trail: Trail | None = None
) -> dict[Point, int]:
    """Where a move by steps in those directions can end, its start included, with the cost.

    It may pass through friends but not end on one, and it stops next to an enemy.
    """
    start, taken, stops = unit.cell, fray.forces.at, contact(fray, unit, cells)
    enemies, halts = fray.forces.crowds[1 - unit.side].at, stops.__contains__ if stops else None
    found = fray.land.spread(start, cells, facings, enemies, halts, trail)
    return {cell: cost for cell, cost in found if not cost or cell not in taken}


def ahead(
    fray: Fray, unit: Unit, cells: int, facing: Facing, trail: Trail | None = None
) -> dict[Point, int]:
    """Each step of an ordinary move enters a cell in the arc."""
    return reach(fray, unit, cells, fray.lattice.arcs[facing], trail)


def charge_cells(
    fray: Fray, reached: dict[Point, int], facing: Facing, target: Unit
) -> list[Point]:
    """A charge ends with its target in one of the three cells in front. The nearest comes first."""
    lattice, around = fray.lattice, fray.lattice.neighbours(target.cell)
    behind = lattice.arcs[lattice.turned(facing, len(around) // 2)]
    return sorted(
        (around[each] for each in behind if around[each] in reached), key=reached.__getitem__
    )


def clear_of_enemies(fray: Fray, unit: Unit, trail: Trail | None = None) -> dict[Point, int]:
    """A skirmisher falls back up to half its move, in any direction, until it is not engaged."""
    cells, enemies = half(speed(fray, unit)), fray.forces.crowds[1 - unit.side].at
    barred, taken = contact(fray, unit, cells), fray.forces.at
    found = fray.land.spread(unit.cell, cells, fray.lattice.facings, enemies, None, trail)
    return {cell: cost for cell, cost in found if cell not in taken and cell not in barred}


def follow(fray: Fray, unit: Unit, quarry: Point, cells: int, may_touch: bool) -> Unit:
    """A pursuer turns as it must and gets as near as it can; one that was outrun stops short."""
    lattice = fray.lattice
    ends = list(reach(fray, unit, cells, lattice.facings))
    if not may_touch:
        ends = [cell for cell in ends if lattice.distance(cell, quarry) > 1] or [unit.cell]
    end = min(ends, key=lambda cell: lattice.remoteness(cell, quarry))
    facing = unit.facing if end == quarry else lattice.bearing(end, quarry)
    return fray.change(unit, at=end, facing=facing, braced=False)
