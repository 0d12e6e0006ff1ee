"""How far a unit goes, and where that can take it."""

from collections.abc import Iterator, Sequence

from warroom.engine.board import Point
from warroom.ground.cells.land import Step
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.state import Unit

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


def _passage(
    fray: Fray, unit: Unit, cells: int, facings: Sequence[Facing], trail: Trail | None = None
) -> Iterator[Step]:
    """A move may pass through friends, and stops next to an enemy. The nearest cells come first."""
    enemies, stops = fray.forces.crowds[1 - unit.side].at, contact(fray, unit, cells)
    halts = stops.__contains__ if stops else None
    return fray.land.spread(unit.cell, cells, facings, enemies, halts, trail)


def ahead(
    fray: Fray, unit: Unit, cells: int, facing: Facing, trail: Trail | None = None
) -> dict[Point, int]:
    """Where a move can end, its start included, with the cost: each step enters the arc."""
    found, taken = _passage(fray, unit, cells, fray.lattice.arcs[facing], trail), fray.forces.at
    return {cell: cost for cell, cost in found if not cost or cell not in taken}


def charge_facing(fray: Fray, unit: Unit, target: Unit) -> Facing:
    """A unit charges as it faces, unless it is breaking cover and so may face as it likes."""
    return fray.lattice.bearing(unit.cell, target.cell) if unit.covered else unit.facing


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
    lattice, taken = fray.lattice, fray.forces.at
    gaps: dict[Point, int] = {}
    for cell, cost in _passage(fray, unit, cells, lattice.facings):
        if (not cost or cell not in taken) and (may_touch or lattice.distance(cell, quarry) > 1):
            gaps[cell] = lattice.remoteness(cell, quarry)
            if gaps[cell] == 1:
                break
    end = min(gaps, key=gaps.__getitem__, default=unit.cell)
    return fray.change(unit, at=end, facing=lattice.bearing(end, quarry), braced=False)
