"""Finds who is near a cell without looking at everyone."""

from warroom.engine.board import Point

_BLOCK = 3
"""A block is 2 to this power cells wide."""


class Crowd:
    """The number of the unit in each occupied cell, indexed by blocks of cells."""

    __slots__ = ("_blocks", "at")

    def __init__(self, other: "Crowd | None" = None) -> None:
        self.at: dict[Point, int] = other.at.copy() if other else {}
        self._blocks: dict[Point, tuple[Point, ...]] = other._blocks.copy() if other else {}

    def add(self, cell: Point, number: int) -> None:
        block = cell[0] >> _BLOCK, cell[1] >> _BLOCK
        self.at[cell] = number
        self._blocks[block] = (*self._blocks.get(block, ()), cell)

    def remove(self, cell: Point) -> None:
        block = cell[0] >> _BLOCK, cell[1] >> _BLOCK
        del self.at[cell]
        cells = self._blocks[block]
        place = cells.index(cell)
        self._blocks[block] = cells[:place] + cells[place + 1 :]

    def around(self, cell: Point, radius: int) -> list[Point]:
        """The occupied cells within so many columns and rows, sorted."""
        west, east = cell[0] - radius, cell[0] + radius
        north, south = cell[1] - radius, cell[1] + radius
        columns = range(west >> _BLOCK, (east >> _BLOCK) + 1)
        rows = range(north >> _BLOCK, (south >> _BLOCK) + 1)
        if len(self.at) <= 4 * len(columns) * len(rows):
            near = list(self.at)
        else:
            blocks = self._blocks
            near = [each for x in columns for y in rows for each in blocks.get((x, y), ())]
        found = [each for each in near if west <= each[0] <= east and north <= each[1] <= south]
        found.sort()
        return found

    def closest(self, cell: Point, radius: int = 4) -> list[Point]:
        """`around` a cell, with the radius widened until somebody is within it."""
        while not (found := self.around(cell, radius)) and self.at:
            radius += radius // 2 + 1
        return found
