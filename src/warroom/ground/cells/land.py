"""Terrain on a lattice: where a unit can get to, and what it can see."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial

from warroom.engine import board
from warroom.engine.board import Board, Point
from warroom.ground.cells.lattice import NEAR, Facing, Lattice
from warroom.ground.cells.terrain import Screen, Terrain
from warroom.memo import Memo

WAYS_REMEMBERED = 4096
_STRIDE, _MARGIN = 10_007, 4000
"""Room for any map's rows, and for a start that is off the map."""

Step = tuple[Point, int]
"""A cell and the cost of getting there in half cells: a diagonal adds one; totals round down."""


def halves(cells: int) -> int:
    """The most that a move of so many cells may cost, in half cells."""
    return 2 * cells + 1


def _number(cell: Point) -> int:
    """A search numbers the cells in their own order, since numbers are quick to look up."""
    return cell[0] * _STRIDE + cell[1] + _MARGIN


def _numbered(number: int) -> Point:
    return number // _STRIDE, number % _STRIDE - _MARGIN


class Land:
    def __init__(
        self, lattice: Lattice, rows: Sequence[str], terrains: Mapping[str, Terrain]
    ) -> None:
        self.lattice, self.rows, self.terrains = lattice, tuple(rows), terrains
        self.width, self.height = len(rows[0]), len(rows)
        self.spot = lattice.layout.spot
        self.steps = Memo(self._steps).__getitem__
        self.featured = Memo(self._is_featured)
        """Whether each cell's ground has any effect."""
        self._screen = Memo(self._screen_of)
        self._open_lines = Memo(self._lines_past_terrain)
        self._onward = Memo(self._steps_by_number)
        self._cells = Memo(_numbered)
        self.open_ways = Memo(self._open_ways, WAYS_REMEMBERED)

    def __contains__(self, cell: Point) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Point) -> Terrain:
        return self.terrains[self.rows[cell[1]][cell[0]]]

    @property
    def kinds(self) -> list[Terrain]:
        """The terrain that the map has."""
        return [self.terrains[mark] for mark in sorted(set("".join(self.rows)))]

    def board(self) -> Board:
        key = (
            board.Terrain(mark, each.name, each.look, each.effect)
            for mark, each in self.terrains.items()
        )
        return Board(self.lattice.layout, (self.width, self.height), tuple(key), self.rows)

    def passable(self, cell: Point) -> bool:
        return cell in self and not self[cell].impassable

    def unfit(self, cell: Point) -> str:
        """Why no unit can stand there; empty if one can."""
        if cell not in self:
            corner = self.spot((self.width - 1, self.height - 1))
            return f"{self.spot(cell)} is off the map, which runs from A1 to {corner}."
        if self[cell].impassable:
            return f"{self.spot(cell)} is impassable ({self[cell].name})."
        return ""

    def _steps(self, cell: Point) -> tuple[Step | None, ...]:
        """The step in each facing, if any. None goes diagonally between two impassable squares."""
        around = self.lattice.neighbours(cell)
        steps: list[Step | None] = []
        for facing, beside in enumerate(around):
            diagonal = not self.lattice.hexes and facing % 2 == 1
            flanks = (around[each] for each in self.lattice.arcs[facing][1:])
            free = self.passable(beside) and (not diagonal or any(map(self.passable, flanks)))
            steps.append((beside, 2 * self[beside].cost + diagonal) if free else None)
        return tuple(steps)

    def _is_featured(self, cell: Point) -> bool:
        return not self[cell].featureless

    def _steps_by_number(self, facings: Sequence[Facing]) -> Memo[int, list[tuple[int, int]]]:
        """From each cell: the number and the cost of each step in those directions."""
        return Memo(partial(self._numbered_steps, facings))

    def _numbered_steps(self, facings: Sequence[Facing], number: int) -> list[tuple[int, int]]:
        steps = filter(None, map(self.steps(self._cells[number]).__getitem__, facings))
        return [(_number(cell), cost) for cell, cost in steps]

    def spread(
        self,
        start: Point,
        cells: int,
        facings: Sequence[Facing],
        blocked: Container[Point] = (),
        halts: Callable[[Point], object] | None = None,
        trail: dict[Point, Point] | None = None,
    ) -> Iterator[Step]:
        """Every cell within so many cells' move by steps in those directions, the nearest first.

        A move never enters what is `blocked`, nor goes on from where it `halts`. `trail` is given
        the cell before each, for `path`.
        """
        beyond, onward, numbered = halves(cells) + 1, self._onward[facings], self._cells
        first = _number(start)
        costs, by_cost = {first: 0}, {0: [first]}
        known = costs.get
        while by_cost:
            reached = by_cost.pop(spent := min(by_cost))
            reached.sort()
            for number in reached:
                if costs[number] < spent:
                    continue
                yield (cell := numbered[number]), spent
                if spent + 2 >= beyond or (halts and spent and halts(cell)):
                    continue
                for beside, cost in onward[number]:
                    cost += spent
                    if cost < known(beside, beyond) and (there := numbered[beside]) not in blocked:
                        costs[beside] = cost
                        if cost in by_cost:
                            by_cost[cost].append(beside)
                        else:
                            by_cost[cost] = [beside]
                        if trail is not None:
                            trail[there] = cell

    def _open_ways(
        self, move: tuple[Point, int, Facing]
    ) -> tuple[dict[Point, int], dict[Point, Point]]:
        """The costs and the trail of so many cells' move into an arc, with no unit on the map."""
        start, cells, facing = move
        trail: dict[Point, Point] = {}
        return dict(self.spread(start, cells, self.lattice.arcs[facing], trail=trail)), trail

    def screens(self, start: Point, end: Point, cell: Point) -> bool:
        """Whether the terrain of a cell between two others hides one from the other."""
        screen = self._screen[cell]
        return screen is Screen.HIGH or (screen is Screen.LOW and not self._raised(start, end))

    def _screen_of(self, cell: Point) -> Screen | None:
        screen = self[cell].screen if cell in self else Screen.HIGH
        return None if screen is Screen.NONE else screen

    def _raised(self, start: Point, end: Point) -> bool:
        return self[start].raised or self[end].raised

    def _lines_past_terrain(self, ends: tuple[Point, Point]) -> list[list[Point]] | None:
        """For each line that no terrain screens, the cells in which a unit would; None if far."""
        if self.lattice.distance(*ends) > NEAR:
            return None
        lines, screen = self.lattice.lines(*ends), self._screen.__getitem__
        if self._raised(*ends):
            return [[] for line in lines if Screen.HIGH not in map(screen, line)]
        return [line for line in lines if not any(map(screen, line))]

    def sees(self, start: Point, end: Point, units: Mapping[Point, object]) -> bool:
        """Whether each cell is in sight of the other. Only what lies between them can block it."""
        if (near := self._open_lines[start, end]) is not None:
            return any(map(units.keys().isdisjoint, near))
        lines = self.lattice.traces(start, end)
        return any(not any(self._hides(start, end, c, units) for c in line) for line in lines)

    def _hides(self, start: Point, end: Point, cell: Point, units: Container[Point]) -> bool:
        return self.screens(start, end, cell) or (cell in units and not self._raised(start, end))

    def obstacle(self, start: Point, end: Point, units: Mapping[Point, object]) -> Point | None:
        """The first cell that blocks sight, if it is blocked."""
        if self.sees(start, end, units):
            return None
        cells = (cell for line in self.lattice.traces(start, end) for cell in line if cell in self)
        return next(cell for cell in cells if self._hides(start, end, cell, units))


def path(trail: Mapping[Point, Point], end: Point) -> list[Point]:
    """The cells of a move that `Land.spread` found, from its start to `end`."""
    cells = [end]
    while cells[-1] in trail:
        cells.append(trail[cells[-1]])
    return cells[::-1]
