"""The cheapest way for a round base, around what it cannot cross and through what slows it."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import dist, fsum, inf

from msgspec import Struct

from warroom.engine.board import Point
from warroom.ground.measured.geometry import Shape, between, crossed, toward, within

CLEARANCE = 6
"""A path turns this far outside a corner, so that rounding never puts it inside."""


class Route(Struct, frozen=True):
    points: tuple[Point, ...]
    cost: float
    """Its length, with slow ground counted at its higher rate."""


class Pathfinder:
    """Finds routes for round bases of one radius. Slow ground is judged at the base's centre."""

    def __init__(
        self,
        size: Point,
        radius: int,
        impassable: Sequence[Shape],
        slow: Sequence[Shape] = (),
        slowness: float = 2,
    ) -> None:
        self.size, self.radius = size, radius
        self._walls = [shape.grown(radius) for shape in impassable]
        self._slow, self._extra = slow, slowness - 1
        self._legs: dict[tuple[Point, Point], float] = {}

    def on_table(self, point: Point) -> bool:
        (x, y), (width, depth), radius = point, self.size, self.radius
        return radius <= x <= width - radius and radius <= y <= depth - radius

    def nearest_on_table(self, point: Point) -> Point:
        (x, y), (width, depth), radius = point, self.size, self.radius
        return min(max(x, radius), width - radius), min(max(y, radius), depth - radius)

    def can_stand(self, point: Point) -> bool:
        x, y = point
        for wall in self._walls:
            if wall.left <= x <= wall.right and wall.top <= y <= wall.bottom and wall.holds(point):
                return False
        return self.on_table(point)

    def straight(self, start: Point, end: Point) -> float:
        """The cost of a straight move; infinite if it is barred. A base may always leave a wall."""
        for _, spans in crossed(self._walls, start, end):
            if spans[-1][0] > 0 or spans[-1][1] == 1:
                return inf
        if not (slow := within(self._slow, start, end)):
            return dist(start, end)
        slowed = fsum([leaves - enters for enters, leaves in slow])
        return dist(start, end) * (1 + self._extra * slowed)

    def route(self, start: Point, end: Point, limit: float = inf) -> Route | None:
        """The cheapest way that turns only at corners, or None if none costs `limit` or less.

        This is A*, with each leg taken to be open ground until it is the best on offer.
        """
        if (direct := dist(start, end)) > limit:
            return None
        cost = self.straight(start, end)
        best = Route((start, end), cost) if cost <= limit and cost < inf else None
        if cost == direct:
            return best
        if cost == inf and self._cut_off(start, end):
            return None
        limit = min(limit, cost)
        to_go = {
            corner: left
            for corner in self._corners
            if (left := dist(corner, end)) + dist(start, corner) <= limit
        }
        queue: list[tuple[float, bool, float, Point, tuple[Point, ...]]] = [
            (dist(start, corner) + left, False, 0.0, corner, (start,))
            for corner, left in to_go.items()
        ]
        heapify(queue)
        to_go[end] = 0
        while queue:
            _, measured, spent, point, path = heappop(queue)
            if point not in to_go:
                continue
            if not measured:
                fixed = len(path) > 1 and point != end
                spent += self._leg(path[-1], point) if fixed else self.straight(path[-1], point)
                if spent + to_go[point] <= limit and spent < inf:
                    heappush(queue, (spent + to_go[point], True, spent, point, path))
                continue
            path = (*path, point)
            if point == end:
                return Route(path, spent)
            del to_go[point]
            for corner, left in to_go.items():
                if (least := spent + dist(point, corner) + left) <= limit:
                    heappush(queue, (least, False, spent, corner, path))
        return best

    def approach(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The cheapest way or, where there is none, a straight line as far as it goes."""
        if route := self.route(start, end):
            return route.points
        walls = crossed(self._walls, start, end)
        share = min((enters for _, spans in walls for enters, _ in spans), default=1.0)
        return start, toward(start, end, max(share * dist(start, end) - CLEARANCE, 0))

    def cut(self, points: Sequence[Point], allowance: float) -> Route:
        """As much of a clear path as a move of that length covers."""
        spent = 0.0
        for index, (start, end) in enumerate(pairwise(points), 1):
            length, done = dist(start, end), 0.0
            for enters, leaves in (*within(self._slow, start, end), (1.0, 1.0)):
                for until, rate in ((enters, length), (leaves, length * (1 + self._extra))):
                    if (step := (until - done) * rate) and spent + step > allowance:
                        stop = between(start, end, done + max(allowance - spent, 0) / rate)
                        return Route((*points[:index], stop), allowance)
                    spent, done = spent + step, until
        return Route(tuple(points), spent)

    def _leg(self, start: Point, end: Point) -> float:
        if (cost := self._legs.get((start, end))) is None:
            cost = self._legs[start, end] = self.straight(start, end)
        return cost

    def _cut_off(self, start: Point, end: Point) -> bool:
        """Whether no route can join the two places, as across a river. It saves a long search."""
        parts = [[each.holds(point) for each in self._parts] for point in (start, end)]
        return all(map(any, parts)) and parts[0] != parts[1]

    @cached_property
    def _parts(self) -> list[Shape]:
        """The outlines of the separate parts of the open ground, if there are several."""
        from shapely import Polygon, box, get_parts, union_all

        (width, depth), edge = self.size, self.radius - 1
        walls = union_all([Polygon(wall.outline).buffer(0) for wall in self._walls])
        parts = get_parts(box(edge, edge, width - edge, depth - edge).difference(walls))
        outlines = (part.exterior.coords[:-1] for part in parts if len(parts) > 1)
        return [Shape((round(x), round(y)) for x, y in outline) for outline in outlines]

    @cached_property
    def _corners(self) -> list[Point]:
        shapes = (*self._walls, *self._slow)
        corners = (point for shape in shapes for point in shape.grown(CLEARANCE).outline)
        return [point for point in dict.fromkeys(corners) if self.can_stand(point)]
