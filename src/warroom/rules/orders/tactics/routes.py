"""The way round water and cliffs, by the fords and gaps."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, dist

from warroom.engine.board import INCH, Point
from warroom.ground.measured.blocks import REMEMBERED, Block
from warroom.ground.measured.geometry import TOUCH, ahead, between
from warroom.ground.measured.paths import Pathfinder
from warroom.rules.orders.book.terrain import Ground

_STRIDE = 1.25 * INCH
_LOOKS_AHEAD = 16
"""How many places along a route are kept."""
_NUDGES = [(way, half * INCH / 2) for half in range(1, 9) for way in range(0, 360, 45)]


def route(ground: Ground, start: Point, goal: Point, block: Block) -> tuple[Point, ...]:
    """The first places on the way, about an inch apart; none if there is no way."""
    start, goal = _rounded(ground, start, INCH // 2), _rounded(ground, goal, 2 * INCH)
    return _route(ground, start, goal, block.width // 2 + TOUCH, min(block.width, block.depth) // 2)


def _rounded(ground: Ground, at: Point, length: int) -> Point:
    """So that a route can be used again."""
    near = round(at[0] / length) * length, round(at[1] / length) * length
    return at if ground.impassable_between(at, near) else near


@lru_cache(REMEMBERED)
def _route(ground: Ground, start: Point, goal: Point, wide: int, narrow: int) -> tuple[Point, ...]:
    """Where the whole line can halt or, if that is much longer, by a gap to file through."""
    ways = []
    for radius, penalty in ((wide, 0), (narrow, 8 * wide)):
        paths = _pathfinder(ground, radius)
        first, last = _clear(ground, paths, start), _clear(ground, paths, goal)
        if first and last and (found := paths.route(first, last)):
            ways.append((found.cost + penalty, found.points))
            if found.cost < dist(start, goal) + 8 * wide:
                break
    if not ways:
        return ()
    points = min(ways)[1]
    places = [points[0]]
    for here, there in pairwise(points):
        count = ceil(dist(here, there) / _STRIDE)
        places += [between(here, there, step / count) for step in range(1, count + 1)]
    return tuple(places[:_LOOKS_AHEAD])


@lru_cache(64)
def _pathfinder(ground: Ground, radius: int) -> Pathfinder:
    return Pathfinder((ground.width, ground.depth), radius, ground.impassable)


def _clear(ground: Ground, paths: Pathfinder, at: Point) -> Point | None:
    """The nearest place that has room all round it, on the same bank."""
    if paths.can_stand(at):
        return at
    barred = ground.impassable_between(at, at)
    for nudge in _NUDGES:
        to = ahead(at, *nudge)
        if paths.can_stand(to) and (barred or not ground.impassable_between(at, to)):
            return to
    return None
