"""Finding room for a base among the others."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from math import ceil, dist, sqrt

from warroom.engine.board import INCH, Point
from warroom.ground.measured.base_index import BaseIndex
from warroom.ground.measured.geometry import ahead, toward
from warroom.ground.measured.paths import Pathfinder
from warroom.rules.fudgewar.book.state import State

ELBOW_ROOM = INCH // 4
BACK_STEP = INCH // 5
COMPANY = 24
"""More figures than this cannot huddle round one place, so they keep to their ranks."""


def bases(state: State, besides: Container[str] = ()) -> BaseIndex:
    """Those that stand on the table, other than some figures' own."""
    if state.index.bases:
        return _Nearby(state, besides)
    return BaseIndex(
        [(f.at, f.radius) for f in state.figures if not (f.fate or f.inside or f.id in besides)]
    )


class _Nearby(BaseIndex):
    """In a large battle, looks the bases up where they are wanted instead of listing them all."""

    def __init__(self, state: State, besides: Container[str]) -> None:
        super().__init__()
        self._battle, self._besides = state, besides

    def has_room(self, point: Point, radius: int) -> bool:
        near = self._battle.near(point, radius)
        outdoors = [f for f in near if not (f.fate or f.inside or f.id in self._besides)]
        there = BaseIndex([(each.at, each.radius) for each in outdoors])
        return there.has_room(point, radius) and super().has_room(point, radius)


def room_near(
    pathfinder: Pathfinder,
    point: Point,
    taken: BaseIndex,
    allowed: Callable[[Point], bool] | None = None,
) -> Point:
    """The nearest place where a base fits, searching outwards in rings."""
    radius, point = pathfinder.radius, pathfinder.nearest_on_table(point)
    if taken.has_room(point, radius) and pathfinder.can_stand(point) and not allowed:
        return point
    step = max(radius, INCH // 2)
    for ring in range(max(pathfinder.size) // step + 1):
        for turn in range(count := 6 * ring or 1):
            spot = ahead(point, 90 + 360 * turn / count, ring * step)
            fits = (not allowed or allowed(spot)) and pathfinder.can_stand(spot)
            if fits and taken.has_room(spot, radius):
                return spot
    return room_near(pathfinder, point, taken) if allowed else point


def halted(pathfinder: Pathfinder, path: Sequence[Point], taken: BaseIndex) -> tuple[Point, ...]:
    """The path, ending as far along it as there is room to stand."""
    for index, (end, start) in enumerate(pairwise(reversed(path))):
        for back in range(0, ceil(dist(start, end)), BACK_STEP):
            spot = toward(end, start, back) if back else end
            if taken.has_room(spot, pathfinder.radius) and pathfinder.can_stand(spot):
                return (*path[: len(path) - 1 - index], spot)
    return path[0], room_near(pathfinder, path[0], taken)


def ranks(
    middle: Point, facing: int, count: int, radius: int, allowed: Callable[[Point], bool]
) -> list[Point]:
    """Places for a squad in lines of five or more, the first line centred on `middle`.

    A company has longer lines if that keeps its last one where it is allowed to stand.
    """
    files, pitch = min(count, max(5, ceil(sqrt(2 * count)))), 2 * radius + ELBOW_ROOM
    if count > COMPANY:
        lines = sum(allowed(ahead(middle, facing, -rank * pitch)) for rank in range(count))
        files = max(files, ceil(count / (lines or 1)))
    return [
        ahead(ahead(middle, facing + 90, (file - (files - 1) / 2) * pitch), facing, -rank * pitch)
        for rank, file in (divmod(place, files) for place in range(count))
    ]
