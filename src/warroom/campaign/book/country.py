"""The map as an army meets it: what a hex costs to enter, and the quickest way."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from warroom.armies.model import Pace
from warroom.campaign.scenario.region import WATER, Region
from warroom.engine.board import Point
from warroom.rules.yfb.scenario import legs
from warroom.rules.yfb.scenario.legs import Leg, Terrain, Way

Route = tuple[Point, ...]
"""The hexes to enter, without the one from which it starts."""

MARCH_TERRAIN = {
    ".": Terrain.OPEN,
    ",": Terrain.LIGHT_FOLIAGE,
    "t": Terrain.LIGHT_FOREST,
    "T": Terrain.HEAVY_FOREST,
    "^": Terrain.HEAVY_FOLIAGE,  # House: hills are -15%, as this row is.
    "M": Terrain.MOUNTAINS,
    "%": Terrain.SWAMP,
    ":": Terrain.HARSH,
}


class Gait(NamedTuple):
    pace: Pace = Pace.AVERAGE
    mounted: bool = False
    forced: bool = False


@cache
def _days_by_land(km: int, terrain: Terrain, ford: bool, gait: Gait) -> float:
    leg = Leg(km=km, terrain=terrain, fords=int(ford), forced=gait.forced)
    return float(legs.duration(leg, legs.Pace(gait.pace.value), gait.mounted))


@cache
def days_by(way: Way, km: int, wind: int) -> float:
    """Source (yfb 5.5): a hex under sail, or on a magic road."""
    leg = Leg(km=km, by=way, wind=wind if way is Way.SAIL else None)
    return float(legs.duration(leg, legs.Pace.AVERAGE, False))


class Country:
    def __init__(self, region: Region) -> None:
        self.region, self.lattice, self.mark = region, region.lattice, region.mark
        self.roads, self.magic_roads = self._steps(region.roads), self._steps(region.magic_roads)
        self.rivers = {region.hex(each, on_land=False) for line in region.rivers for each in line}
        self.around = lru_cache(None)(self._around)
        self.within = lru_cache(1 << 14)(self._within)
        self._by_land = lru_cache(None)(self._land_steps)
        self.route = lru_cache(4096)(self._route)
        self._island: dict[Point, Point] = {}

    def _steps(self, lines: Iterable[Iterable[str]]) -> set[tuple[Point, Point]]:
        hexes = ([self.region.hex(each, on_land=False) for each in line] for line in lines)
        return {step for line in hexes for pair in pairwise(line) for step in (pair, pair[::-1])}

    def _around(self, at: Point) -> tuple[Point, ...]:
        return tuple(filter(self.region.holds, self.lattice.neighbours(at)))

    def _within(self, at: Point, hexes: int) -> tuple[Point, ...]:
        """The nearest first."""
        nearer = self.within(at, hexes - 1) if hexes else ()
        return tuple(
            dict.fromkeys((at, *nearer, *(to for each in nearer for to in self.around(each))))
        )

    def is_land(self, at: Point) -> bool:
        return self.mark(at) != WATER

    def days(self, start: Point, end: Point, gait: Gait) -> float:
        """Source (yfb 5.5): a hex takes its width at its terrain's speed, and a ford 10 km more.

        House: a road cancels the terrain's penalty, and bridges a river.
        """
        if (start, end) in self.roads:
            return _days_by_land(self.region.km, Terrain.OPEN, False, gait)
        return _days_by_land(
            self.region.km, MARCH_TERRAIN[self.mark(end)], end in self.rivers, gait
        )

    def _land_steps(self, at: Point) -> list[tuple[Point, float]]:
        """In hexes of open country. Every gait is slowed alike, so all take the same route."""
        usual = _days_by_land(self.region.km, Terrain.OPEN, False, gait := Gait())
        return [(to, self.days(at, to, gait) / usual) for to in self.around(at) if self.is_land(to)]

    def island(self, at: Point) -> Point:
        """The same hex for all that can be reached from one another by land."""
        if at not in self._island:
            self._island[at], waiting = at, [at]
            while waiting:
                for to in self.around(waiting.pop()):
                    if to not in self._island and self.is_land(to):
                        self._island[to] = at
                        waiting.append(to)
        return self._island[at]

    def _route(self, start: Point, goal: Point, way: Way = Way.LAND) -> Route | None:
        """The quickest, or None if there is none."""

        def by_water(at: Point) -> Iterator[tuple[Point, float]]:
            afloat = at in self.rivers or not self.is_land(at)
            for to in self.around(at):
                if to in self.rivers or not self.is_land(to) or (afloat and to == goal):
                    yield to, 1

        def by_magic_road(at: Point) -> Iterator[tuple[Point, float]]:
            return ((to, 1) for to in self.around(at) if (at, to) in self.magic_roads)

        if way is Way.LAND:
            joined = self.island(start) == self.island(goal)
            return self._quickest(start, goal, self._by_land) if joined else None
        return self._quickest(start, goal, by_water if way is Way.SAIL else by_magic_road)

    def _quickest(
        self, start: Point, goal: Point, steps: Callable[[Point], Iterable[tuple[Point, float]]]
    ) -> Route | None:
        """A* search. Of routes as quick, it prefers the straightest."""
        costs, came_from = {start: 0.0}, dict[Point, Point]()
        waiting = [(0.0, 0, 0.0, start)]
        distance, remoteness = self.lattice.distance, self.lattice.remoteness
        while waiting:
            _, _, cost, at = heappop(waiting)
            if at == goal:
                route = []
                while at != start:
                    route.append(at)
                    at = came_from[at]
                return tuple(reversed(route))
            if cost > costs[at]:
                continue
            for to, step in steps(at):
                if (further := round(cost + step, 6)) < costs.get(to, 1e18):
                    costs[to], came_from[to] = further, at
                    least = round(further + distance(to, goal), 6)
                    heappush(waiting, (least, remoteness(to, goal), further, to))
        return None
