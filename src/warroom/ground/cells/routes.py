"""The way round rivers and rocks, for those who have far to go."""

from collections.abc import Mapping
from functools import lru_cache
from math import isqrt

from warroom.engine.board import Point
from warroom.ground.cells.land import Land
from warroom.ground.cells.lattice import CELLS_REMEMBERED

_DISTRICTS_ACROSS = 10
_COSTS_REMEMBERED = 500_000


class Routes:
    """Goals in one district share a landmark, so that a whole army needs few searches."""

    def __init__(self, land: Land) -> None:
        self._land, area = land, land.width * land.height
        self._district = max(1, isqrt(area) // _DISTRICTS_ACROSS)
        marks = set("".join(land.rows))
        self._obstructed = any(land.terrains[mark].impassable for mark in marks)
        self._landmark = lru_cache(CELLS_REMEMBERED)(self._find_landmark)
        self._straight = lru_cache(CELLS_REMEMBERED)(self._is_straight)
        self._costs = lru_cache(max(4, _COSTS_REMEMBERED // area))(self._costs_from)

    def detour(self, start: Point, goal: Point) -> Mapping[Point, int] | None:
        """The cost of reaching the goal from each cell; None if the way is straight, or is none."""
        if not self._obstructed or self._straight(start, goal):
            return None
        landmark, far = self._landmark(goal), 64
        if self._land.lattice.distance(start, landmark) <= 2 * self._district:
            landmark = goal
        while start not in (costs := self._costs(landmark, far)):
            if far > 4 * (self._land.width + self._land.height):
                return None
            far *= 4
        return costs

    def _is_straight(self, start: Point, goal: Point) -> bool:
        land = self._land
        return any(all(map(land.passable, line)) for line in land.lattice.lines(start, goal))

    def _find_landmark(self, goal: Point) -> Point:
        """The first cell of the goal's district that can be reached without leaving it."""
        land, size = self._land, self._district

        def outside(cell: Point) -> bool:
            return (cell[0] // size, cell[1] // size) != (goal[0] // size, goal[1] // size)

        near = land.spread(goal, 4 * size, land.lattice.facings, halts=outside)
        return min(cell for cell, _ in near if not outside(cell))

    def _costs_from(self, landmark: Point, far: int) -> Mapping[Point, int]:
        return dict(self._land.spread(landmark, far, self._land.lattice.facings))
