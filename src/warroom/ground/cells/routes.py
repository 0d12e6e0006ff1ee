"""The way round rivers and rocks, for those who have far to go."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

from warroom.engine.board import Point
from warroom.ground.cells.land import Land
from warroom.memo import USUAL_SIZE

_DISTRICT = 3
_SMALL_MAP = 4000
"""Cells. On a larger map, a route is found only as far as the horizon."""
_HORIZON = 12
_SEARCHES = (32, 64, 128)


class Routes:
    """Finds detours. Goals in one district share a landmark, so an army needs few searches."""

    def __init__(self, land: Land) -> None:
        self._land, self._large = land, land.width * land.height > _SMALL_MAP
        marks = set("".join(land.rows))
        self._obstructed = any(land.terrains[mark].impassable for mark in marks)
        self._landmark = lru_cache(USUAL_SIZE)(self._find_landmark)
        self._straight = lru_cache(USUAL_SIZE)(self._is_straight)
        kept = 32 if self._large else 100 * _SMALL_MAP // (land.width * land.height)
        self._costs = lru_cache(kept)(self._costs_from)

    def detour(self, start: Point, goal: Point) -> Mapping[Point, int] | None:
        """The cost of reaching the goal from each cell; None if the way is straight, or is none."""
        if not self._obstructed:
            return None
        goal = self._on_the_horizon(start, goal) if self._large else goal
        if self._straight(start, goal):
            return None
        near = self._land.lattice.distance(start, goal) <= 2 * _DISTRICT
        landmark = goal if near else self._landmark(goal)
        for far in _SEARCHES if self._large else (_SMALL_MAP,):
            if start in (costs := self._costs(landmark, far)):
                return costs
        return None

    def _on_the_horizon(self, start: Point, goal: Point) -> Point:
        line = islice(next(self._land.lattice.traces(start, goal)), _HORIZON, None)
        return next(filter(self._land.passable, line), goal)

    def _is_straight(self, start: Point, goal: Point) -> bool:
        land = self._land
        return any(all(map(land.passable, line)) for line in land.lattice.lines(start, goal))

    def _find_landmark(self, goal: Point) -> Point:
        """The first cell of the goal's district that can be reached without leaving it."""
        land, size = self._land, _DISTRICT

        def outside(cell: Point) -> bool:
            return (cell[0] // size, cell[1] // size) != (goal[0] // size, goal[1] // size)

        near = land.spread(goal, 4 * size, land.lattice.facings, halts=outside)
        return min(cell for cell, _ in near if not outside(cell))

    def _costs_from(self, landmark: Point, far: int) -> Mapping[Point, int]:
        return dict(self._land.spread(landmark, far, self._land.lattice.facings))
