"""Distances, bearings and shapes, in plain arithmetic because every move and shot uses them."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin

from warroom.engine.board import Point

TOUCH = 25
"""Bases this close, a tenth of an inch, are in contact."""

Span = tuple[float, float]
"""A stretch of a line, as shares of the way from its start to its end."""


def bearing(start: Point, end: Point) -> int:
    """Degrees clockwise from the top of the table."""
    return round(degrees(atan2(end[0] - start[0], start[1] - end[1]))) % 360


def turn(facing: int, to: int) -> int:
    """The smaller angle between two bearings."""
    return abs((to - facing + 180) % 360 - 180)


def ahead(start: Point, facing: float, length: float) -> Point:
    angle = radians(facing)
    return round(start[0] + length * sin(angle)), round(start[1] - length * cos(angle))


def between(start: Point, end: Point, share: float) -> Point:
    (x, y), (to_x, to_y) = start, end
    return round(x + (to_x - x) * share), round(y + (to_y - y) * share)


def toward(start: Point, end: Point, length: float) -> Point:
    """The place so far from `start` on the line through `end`."""
    return between(start, end, length / whole) if (whole := dist(start, end)) else start


def centre(points: Sequence[Point]) -> Point:
    across = down = 0
    for x, y in points:
        across, down = across + x, down + y
    return across // len(points), down // len(points)


def entering(start: Point, end: Point, middle: Point, radius: float) -> float | None:
    """The share of a line at which it first lies within a circle, if it ever does."""
    x, y = start[0] - middle[0], start[1] - middle[1]
    across, down = end[0] - start[0], end[1] - start[1]
    outside = x * x + y * y - radius * radius
    if outside <= 0:
        return 0.0
    closing, squared = -(x * across + y * down), across * across + down * down
    if closing <= 0 or (root := closing * closing - squared * outside) < 0:
        return None
    share: float = (closing - root**0.5) / squared
    return share if share <= 1 else None


def passes(path: Sequence[Point], middle: Point, radius: float) -> bool:
    """Whether a path comes within a circle."""
    return any(entering(start, end, middle, radius) is not None for start, end in pairwise(path))


class Shape:
    """A polygon that does not cross itself."""

    __slots__ = ("bottom", "left", "outline", "right", "top")

    def __init__(self, outline: Iterable[Point]) -> None:
        self.outline = tuple(outline)
        across, down = zip(*self.outline, strict=True)
        self.left: int = min(across)
        self.right: int = max(across)
        self.top: int = min(down)
        self.bottom: int = max(down)

    def holds(self, point: Point) -> bool:
        x, y = point
        if not (self.left <= x <= self.right and self.top <= y <= self.bottom):
            return False
        inside, (last_x, last_y) = False, self.outline[-1]
        for next_x, next_y in self.outline:
            if (last_y > y) != (next_y > y):
                inside ^= x < last_x + (y - last_y) * (next_x - last_x) / (next_y - last_y)
            last_x, last_y = next_x, next_y
        return inside

    def to_edge(self, point: Point) -> float:
        """The distance from a place, inside or out, to the nearest part of the outline."""
        return dist(point, self.nearest(point))

    def nearest(self, point: Point) -> Point:
        """That part of the outline."""
        (x, y), nearest = point, []
        for start, end in pairwise((*self.outline, self.outline[0])):
            across, down = end[0] - start[0], end[1] - start[1]
            along = ((x - start[0]) * across + (y - start[1]) * down) / (across**2 + down**2 or 1)
            nearest.append(between(start, end, min(max(along, 0), 1)))
        return min(nearest, key=partial(dist, point))

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The stretches of a line that lie inside, in order.

        A stretch along an edge is inside, whichever way it runs, so no line slips between two
        shapes that share an edge. A line that only touches a corner is outside.
        """
        spans, on_a_corner = self._spans(start, end, 0)
        return _merged(spans + self._spans(start, end, -1e-9)[0]) if on_a_corner else spans

    def _spans(self, start: Point, end: Point, shift: float) -> tuple[list[Span], bool]:
        """With whether a corner is on the line. `shift` decides which side such a corner is on."""
        x, y = start
        across, down = end[0] - x, end[1] - y
        crossings, on_a_corner = [], False
        last_x, last_y = self.outline[-1]
        last_side = across * (last_y - y) - down * (last_x - x)
        for next_x, next_y in self.outline:
            side = across * (next_y - y) - down * (next_x - x)
            if not side:
                on_a_corner = True
            if (side > shift) != (last_side > shift):
                area = (last_x - x) * (next_y - y) - (last_y - y) * (next_x - x)
                crossings.append(area / (side - last_side))
            last_x, last_y, last_side = next_x, next_y, side
        if not crossings:
            return [], on_a_corner
        crossings.sort()
        spans = []
        for index in range(0, len(crossings), 2):
            enters, leaves = crossings[index], crossings[index + 1]
            if enters < 1 and leaves > 0 and enters < leaves:
                spans.append((0.0 if enters < 0 else enters, 1.0 if leaves > 1 else leaves))
        return spans, on_a_corner

    def grown(self, margin: int) -> "Shape":
        """The ground on which a round base of that radius would touch this, with square corners."""
        from shapely import Polygon

        grown = Polygon(self.outline).buffer(margin, join_style="mitre", mitre_limit=1.5)
        return Shape((round(x), round(y)) for x, y in grown.exterior.coords[:-1])


def crossed(shapes: Iterable[Shape], start: Point, end: Point) -> list[tuple[Shape, list[Span]]]:
    """The shapes that a line runs through, each with the stretches inside it."""
    (x, y), (to_x, to_y), met = start, end, []
    left, right = (x, to_x) if x < to_x else (to_x, x)
    top, bottom = (y, to_y) if y < to_y else (to_y, y)
    for shape in shapes:
        if shape.left > right or shape.right < left or shape.top > bottom or shape.bottom < top:
            continue
        # The line misses the shape's box if it passes too far to one side of the box's middle.
        aside = (to_x - x) * (shape.top + shape.bottom - 2 * y)
        aside -= (to_y - y) * (shape.left + shape.right - 2 * x)
        girth = (right - left) * (shape.bottom - shape.top)
        girth += (bottom - top) * (shape.right - shape.left)
        if -girth <= aside <= girth and (spans := shape.spans(start, end)):
            met.append((shape, spans))
    return met


def entries(shapes: Iterable[Shape], start: Point, end: Point) -> list[float]:
    """The share of a line at which it enters each shape. From its very edge, that is 0."""
    return [
        enters
        for shape, spans in crossed(shapes, start, end)
        for enters, _ in spans
        if enters > 0 or not shape.holds(toward(start, end, -2))
    ]


def within(shapes: Iterable[Shape], start: Point, end: Point) -> list[Span]:
    """The stretches of a line inside any of the shapes, in order, with overlaps merged."""
    met = crossed(shapes, start, end)
    return _merged([span for _, spans in met for span in spans]) if met else []


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for enters, leaves in sorted(spans):
        if merged and enters <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(leaves, merged[-1][1])
        else:
            merged.append((enters, leaves))
    return merged


def in_sight(screens: Iterable[Shape], start: Point, end: Point) -> bool:
    """One may see into a screen, such as a wood, and out of it, but not through it."""
    return not any(
        enters > 0 and leaves < 1
        for _, spans in crossed(screens, start, end)
        for enters, leaves in spans
    )
