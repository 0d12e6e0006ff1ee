"""Finding room for a base among the others."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import ceil, dist, sqrt

from warroom.engine.board import INCH, Point
from warroom.ground.measured.geometry import ahead, toward
from warroom.ground.measured.paths import Going
from warroom.rules.fudgewar.state import Figure

Base = tuple[Point, int]
"""A centre and a radius."""

ELBOW_ROOM = INCH // 4
BACK_STEP = INCH // 5


def bases(figures: Iterable[Figure]) -> list[Base]:
    return [(each.at, each.radius) for each in figures if not (each.fate or each.inside)]


def is_clear(point: Point, radius: int, taken: Sequence[Base]) -> bool:
    for at, other in taken:  # noqa: SIM110 (a generator is twice as slow here)
        if dist(point, at) < radius + other - 1:
            return False
    return True


def room_near(
    going: Going,
    point: Point,
    taken: Sequence[Base],
    allowed: Callable[[Point], bool] | None = None,
) -> Point:
    """The nearest place where a base fits, searching outwards in rings."""
    radius, point = going.radius, going.nearest_on_table(point)
    if is_clear(point, radius, taken) and going.can_stand(point) and not allowed:
        return point
    step = max(radius, INCH // 2)
    for ring in range(max(going.size) // step + 1):
        far = ring * step
        near = [base for base in taken if abs(dist(point, base[0]) - far) < radius + base[1] + 1]
        for turn in range(count := 6 * ring or 1):
            spot = ahead(point, 90 + 360 * turn / count, far)
            fits = (not allowed or allowed(spot)) and going.can_stand(spot)
            if fits and is_clear(spot, radius, near):
                return spot
    return room_near(going, point, taken) if allowed else point


def halted(going: Going, path: Sequence[Point], taken: Sequence[Base]) -> tuple[Point, ...]:
    """The path, ending as far along it as there is room to stand."""
    for index, (end, start) in enumerate(pairwise(reversed(path))):
        for back in range(0, ceil(dist(start, end)), BACK_STEP):
            spot = toward(end, start, back)
            if is_clear(spot, going.radius, taken) and going.can_stand(spot):
                return (*path[: len(path) - 1 - index], spot)
    return path[0], room_near(going, path[0], taken)


def ranks(middle: Point, facing: int, count: int, radius: int) -> list[Point]:
    """Places for a squad in lines of five or more, the first line centred on `middle`."""
    files, pitch = min(count, max(5, ceil(sqrt(2 * count)))), 2 * radius + ELBOW_ROOM
    return [
        ahead(ahead(middle, facing + 90, (file - (files - 1) / 2) * pitch), facing, -rank * pitch)
        for rank, file in (divmod(place, files) for place in range(count))
    ]
