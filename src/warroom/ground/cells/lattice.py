"""The geometry of squares and hexes, whatever stands on them."""

from collections.abc import Iterator
from functools import lru_cache
from math import floor

from warroom.engine.board import Layout, Point
from warroom.engine.models import Word
from warroom.memo import Memo

Facing = int
"""Steps clockwise from a lattice's first direction."""

Vector = tuple[int, int]
"""Along the lattice's own two axes, on which equal moves are equal vectors, even on hexes."""

NEAR = 32
"""Lines up to so many cells long are remembered."""
_NUDGE = 1e-6


class Compass(Word):
    NORTH = "north"
    NORTHEAST = "northeast"
    EAST = "east"
    SOUTHEAST = "southeast"
    SOUTH = "south"
    SOUTHWEST = "southwest"
    WEST = "west"
    NORTHWEST = "northwest"

    @property
    def degrees(self) -> int:
        return 45 * list(Compass).index(self)


_N, _NE, _E, _SE, _S, _SW, _W, _NW = Compass
_SQUARES = {
    _N: (0, -1), _NE: (1, -1), _E: (1, 0), _SE: (1, 1),
    _S: (0, 1), _SW: (-1, 1), _W: (-1, 0), _NW: (-1, -1),
}  # fmt: skip
_HEX_ROWS = {_NE: (1, -1), _E: (1, 0), _SE: (0, 1), _SW: (-1, 1), _W: (-1, 0), _NW: (0, -1)}
_HEX_COLUMNS = {_N: (0, -1), _NE: (1, -1), _SE: (1, 0), _S: (0, 1), _SW: (-1, 1), _NW: (-1, 0)}


class Lattice:
    """Cells without end. An arc spans a facing and one step to either side of it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.hexes = layout is not Layout.SQUARES
        self._by_rows = layout in (Layout.HEXES_ODD_ROWS, Layout.HEXES_EVEN_ROWS)
        self._even = layout in (Layout.HEXES_EVEN_ROWS, Layout.HEXES_EVEN_COLUMNS)
        directions = _HEX_ROWS if self._by_rows else _HEX_COLUMNS if self.hexes else _SQUARES
        self.compass = tuple(directions)
        self.vectors = tuple(directions.values())
        self.facings = range(len(directions))
        self.arcs = tuple(
            (facing, self.turned(facing, -1), self.turned(facing, +1)) for facing in self.facings
        )
        self._arc_edges = [
            (*self.vectors[left], *self.vectors[right]) for _, left, right in self.arcs
        ]
        self.axial = Memo(self._axial).__getitem__
        self.neighbours = Memo(self._neighbours).__getitem__
        self.rings = Memo(self._ring)
        self._bearings = Memo(self._nearest_direction)
        self._lines = lru_cache(4096)(self._lines_along)

    def _axial(self, cell: Point) -> Vector:
        column, row = cell
        if self._by_rows:
            return column - (row + self._even) // 2, row
        return (column, row - (column + self._even) // 2) if self.hexes else cell

    def _cell(self, across: int, down: int) -> Point:
        if self._by_rows:
            return across + (down + self._even) // 2, down
        return (across, down + (across + self._even) // 2) if self.hexes else (across, down)

    def _neighbours(self, cell: Point) -> tuple[Point, ...]:
        """A cell's neighbours, one for each facing."""
        across, down = self.axial(cell)
        return tuple(self._cell(across + x, down + y) for x, y in self.vectors)

    def _ring(self, cell: Point) -> frozenset[Point]:
        return frozenset(self.neighbours(cell))

    def vector(self, start: Point, end: Point) -> Vector:
        if self.hexes:
            start, end = self.axial(start), self.axial(end)
        return end[0] - start[0], end[1] - start[1]

    def distance(self, start: Point, end: Point) -> int:
        """The distance in cells. On squares, every second diagonal counts twice."""
        if self.hexes:
            x, y = self.vector(start, end)
            return (abs(x) + abs(y) + abs(x + y)) // 2
        (column, row), (x, y) = start, end
        x, y = x - column if x > column else column - x, y - row if y > row else row - y
        return x + y // 2 if x > y else y + x // 2

    def dot(self, first: Vector, second: Vector) -> int:
        """Twice the true dot product, which keeps it whole on hexes."""
        skew = first[0] * second[1] + first[1] * second[0] if self.hexes else 0
        return 2 * (first[0] * second[0] + first[1] * second[1]) + skew

    def remoteness(self, start: Point, end: Point) -> int:
        """The square of the distance as the crow flies, which has fewer ties than `distance`."""
        if self.hexes:
            x, y = self.vector(start, end)
            return x * x + y * y + x * y
        x, y = end[0] - start[0], end[1] - start[1]
        return x * x + y * y

    def turned(self, facing: Facing, steps: int) -> Facing:
        return (facing + steps) % len(self.vectors)

    def turn(self, old: Facing, new: Facing) -> int:
        """How many steps lie between two facings, the shorter way round."""
        steps, around = abs(new - old), len(self.vectors)
        return steps if 2 * steps <= around else around - steps

    def degrees(self, facing: Facing) -> int:
        return 360 // len(self.vectors) * facing + 30 * self._by_rows

    def facing_at(self, degrees: int) -> Facing:
        """The nearest facing; of two as near, the one clockwise."""
        step = 360 // len(self.vectors)
        return (degrees - self.degrees(0) + step // 2) // step % len(self.vectors)

    def in_arc(self, start: Point, facing: Facing, end: Point) -> bool:
        x, y = self.vector(start, end) if self.hexes else (end[0] - start[0], end[1] - start[1])
        left_x, left_y, right_x, right_y = self._arc_edges[facing]
        return left_x * y >= left_y * x and x * right_y >= y * right_x and start != end

    def bearing(self, start: Point, end: Point) -> Facing:
        """The facing that looks most nearly at a cell."""
        return self._bearings[self.vector(start, end)]

    def _nearest_direction(self, vector: Vector) -> Facing:
        def alignment(facing: Facing) -> int:
            direction = self.vectors[facing]
            along = self.dot(vector, direction)
            return along * abs(along) * (4 // self.dot(direction, direction))

        return max(self.facings, key=alignment)

    def lines(self, start: Point, end: Point) -> list[list[Point]]:
        """The cells between two others: one line, or two where it runs along their borders."""
        if self.distance(start, end) > NEAR:
            return [list(line) for line in self.traces(start, end)]
        x, y = self.axial(start)
        lines = self._lines(self.vector(start, end))
        if self.hexes:
            return [[self._cell(x + across, y + down) for across, down in line] for line in lines]
        return [[(x + across, y + down) for across, down in line] for line in lines]

    def traces(self, start: Point, end: Point) -> Iterator[Iterator[Point]]:
        """The same lines a cell at a time, for a long one that may be given up early."""
        x, y = self.axial(start)
        for nudge in (_NUDGE, -_NUDGE):
            offsets = self._along(self.vector(start, end), nudge)
            yield (self._cell(x + across, y + down) for across, down in offsets)

    def _lines_along(self, vector: Vector) -> list[tuple[Vector, ...]]:
        return list(dict.fromkeys(tuple(self._along(vector, each)) for each in (_NUDGE, -_NUDGE)))

    def _along(self, vector: Vector, nudge: float) -> Iterator[Vector]:
        x, y = vector
        steps = max(abs(x), abs(y), abs(x + y) * self.hexes)
        for step in range(1, steps):
            yield self._rounded(x * step / steps + nudge, y * step / steps + 2 * nudge)

    def _rounded(self, x: float, y: float) -> Vector:
        across, down = floor(x + 0.5), floor(y + 0.5)
        if self.hexes:
            both = floor(x + y + 0.5)
            errors = abs(across - x), abs(down - y), abs(both - x - y)
            if errors[0] == max(errors):
                across = both - down
            elif errors[1] == max(errors):
                down = both - across
        return across, down
