"""Terrain on a lattice: where a unit can get to, and what it can see."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from warroom.engine import board
from warroom.engine.board import Board, Point
from warroom.ground.cells.lattice import CELLS_REMEMBERED, NEAR, Facing, Lattice
from warroom.ground.cells.terrain import Screen, Terrain

Step = tuple[Point, int]
"""A cell and the cost of getting there in half cells: a diagonal adds one; totals round down."""


def halves(cells: int) -> int:
    """The most that a move of so many cells may cost, in half cells."""
    return 2 * cells + 1


class Land:
    def __init__(
        self, lattice: Lattice, rows: Sequence[str], terrains: Mapping[str, Terrain]
    ) -> None:
        self.lattice, self.rows, self.terrains = lattice, tuple(rows), terrains
        self.width, self.height = len(rows[0]), len(rows)
        self.spot = lattice.layout.spot
        self.steps = lru_cache(CELLS_REMEMBERED)(self._steps)
        self._open_lines = lru_cache(CELLS_REMEMBERED // 4)(self._lines_past_terrain)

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
        most, steps = halves(cells), self.steps
        costs, frontier = {start: 0}, [(0, start)]
        while frontier:
            spent, cell = heappop(frontier)
            if spent > costs[cell]:
                continue
            yield cell, spent
            if spent + 2 > most or (halts and spent and halts(cell)):
                continue
            onward = steps(cell)
            for facing in facings:
                if step := onward[facing]:
                    beside, cost = step[0], spent + step[1]
                    if cost < costs.get(beside, most + 1) and beside not in blocked:
                        costs[beside] = cost
                        heappush(frontier, (cost, beside))
                        if trail is not None:
                            trail[beside] = cell

    def screens(self, start: Point, end: Point, cell: Point) -> bool:
        """Whether the terrain of a cell between two others hides one from the other."""
        screen = self[cell].screen if cell in self else Screen.HIGH
        return screen is Screen.HIGH or (screen is Screen.LOW and not self._raised(start, end))

    def _raised(self, start: Point, end: Point) -> bool:
        return self[start].raised or self[end].raised

    def _lines_past_terrain(self, start: Point, end: Point) -> list[list[Point]]:
        """For each line that no terrain screens, the cells in which a unit would."""
        return [
            [] if self._raised(start, end) else line
            for line in self.lattice.lines(start, end)
            if not any(self.screens(start, end, cell) for cell in line)
        ]

    def sees(self, start: Point, end: Point, units: Mapping[Point, object]) -> bool:
        """Whether each cell is in sight of the other. Only what lies between them can block it."""
        if self.lattice.distance(start, end) <= NEAR:
            return any(map(units.keys().isdisjoint, self._open_lines(start, end)))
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
