"""Finds who is near a cell without looking at everyone."""

from collections.abc import Iterable

from warroom.engine.board import Point

FEW = 24
"""Up to so many, looking at everyone is quicker than keeping an index."""
_BLOCK = 3
"""A block is 2 to this power cells wide."""

Blocks = dict[Point, tuple[Point, ...]]


class Crowd:
    """The number of the unit in each occupied cell. It is never altered, so states may share it."""

    __slots__ = ("_blocks", "at", "cells")

    def __init__(self, at: dict[Point, int], blocks: Blocks | None = None) -> None:
        self.at = at
        self.cells = frozenset(at)
        """Two sets are compared without hashing a cell again."""
        if blocks is None and len(at) > FEW:
            blocks = {}
            for cell in at:
                _enter(blocks, cell)
        self._blocks = blocks

    def moved(self, old: Point | None, new: Point | None, number: int) -> "Crowd":
        """The crowd once a unit has moved, come or gone."""
        at, blocks = self.at.copy(), self._blocks and self._blocks.copy()
        if old:
            del at[old]
            if blocks:
                _leave(blocks, old)
        if new:
            at[new] = number
            if blocks:
                _enter(blocks, new)
        return Crowd(at, blocks)

    def around(self, cell: Point, radius: int) -> list[Point]:
        """The occupied cells within so many columns and rows, sorted."""
        column, row = cell
        west, east, north, south = column - radius, column + radius, row - radius, row + radius
        near: Iterable[Point] = self.at
        if blocks := self._blocks:
            columns = range(west >> _BLOCK, (east >> _BLOCK) + 1)
            rows = range(north >> _BLOCK, (south >> _BLOCK) + 1)
            if len(self.at) > 4 * len(columns) * len(rows):
                near = [each for x in columns for y in rows for each in blocks.get((x, y), ())]
        found = [each for each in near if north <= each[1] <= south and west <= each[0] <= east]
        found.sort()
        return found

    def closest(self, cell: Point, radius: int = 4) -> list[Point]:
        """`around` a cell, with the radius widened until somebody is within it."""
        while not (found := self.around(cell, radius)) and self.at:
            radius += radius // 2 + 1
        return found


def _enter(blocks: Blocks, cell: Point) -> None:
    block = cell[0] >> _BLOCK, cell[1] >> _BLOCK
    blocks[block] = (*blocks.get(block, ()), cell)


def _leave(blocks: Blocks, cell: Point) -> None:
    block = cell[0] >> _BLOCK, cell[1] >> _BLOCK
    place = (cells := blocks[block]).index(cell)
    blocks[block] = cells[:place] + cells[place + 1 :]
