"""A measured table, drawn to scale between rulers. A character is twice as tall as it is wide."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from warroom.cli.draw import sides
from warroom.cli.maps import glyphs
from warroom.cli.maps.canvas import Canvas, Drawing, Scene, window
from warroom.engine.board import INCH, Layout, Point
from warroom.engine.picture import Area, Counter, Marking

MARGIN = 5
"""Room for the ruler at the left."""
COARSEST = 1.25 * INCH
"""The most that a character spans before the table is seen through a window."""
FINEST = INCH / 8
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_LINES = (Marking.PATH, Marking.SIGHT, Marking.BLOCKED)


@dataclass(frozen=True)
class _Frame:
    """The characters in view, counted from the table's top left, and the length of each."""

    columns: range
    rows: range
    step: float

    def character(self, x: float, y: float) -> Point:
        return floor(x / self.step), floor(y / (2 * self.step))

    def __contains__(self, character: Point) -> bool:
        return character[0] in self.columns and character[1] in self.rows

    def on_canvas(self, character: Point) -> Point:
        return MARGIN + character[0] - self.columns.start, 2 + character[1] - self.rows.start

    def inside(self, shape: BaseGeometry) -> Iterator[Point]:
        x, y = np.meshgrid(self.columns, self.rows)
        within = shapely.contains_xy(shape, (x + 0.5) * self.step, (y + 0.5) * 2 * self.step)
        return zip(x[within].tolist(), y[within].tolist(), strict=True)

    def along(self, line: BaseGeometry) -> set[Point]:
        points = shapely.get_coordinates(shapely.segmentize(line, self.step / 2))
        return {each for x, y in points.tolist() if (each := self.character(x, y)) in self}

    def covering(self, shape: BaseGeometry) -> set[Point]:
        """A shape too thin to hold the middle of any character, such as a wall, still shows."""
        core = shape.buffer(-self.step)
        return {*self.inside(shape), *(self.along(shape.boundary) if core.is_empty else ())}


def draw(scene: Scene, width: int, height: int) -> Drawing:
    board = scene.board
    room = max(8, width - MARGIN - 1)
    whole = max(board.size[0] / room, board.size[1] / (2 * height))
    step = whole if scene.zoom < 0 else max(min(whole, COARSEST) / 2**scene.zoom, FINEST)
    size = ceil(board.size[0] / step - 1e-9), ceil(board.size[1] / (2 * step) - 1e-9)
    columns = window(floor(scene.middle[0] / step), room, size[0])
    rows = window(floor(scene.middle[1] / (2 * step)), height, size[1])
    frame = _Frame(columns, rows, step)

    canvas = Canvas(MARGIN + len(columns) + 1, len(rows) + 3)
    _rulers(canvas, frame, board.layout)
    terrains = {each.mark: glyphs.ground(each) for each in board.terrains}
    for patch in board.patches:
        for each in frame.covering(_shape(patch.outline)):
            canvas.write(*frame.on_canvas(each), *terrains[patch.mark])
    for area in glyphs.in_order(scene):
        _marking(canvas, frame, area, board.size)
    seen = _counters(canvas, frame, scene, size)
    unit = "inches" if board.layout is Layout.INCHES else "cm"
    across, down = board.layout.spot(board.size).split(",")
    part = "Part of a" if (len(columns), len(rows)) != size else "A"
    scale = f"{step / board.layout.measure:.2g}"
    caption = f"{part} table of {across} by {down} {unit}; a column is {scale} wide."
    return Drawing(canvas.lines(), seen, caption)


def _rulers(canvas: Canvas, frame: _Frame, layout: Layout) -> None:
    rule = "─" * len(frame.columns)
    canvas.write(MARGIN - 1, 1, f"┌{rule}┐", "dim")
    canvas.write(MARGIN - 1, canvas.height - 1, f"└{rule}┘", "dim")
    for y in range(2, canvas.height - 1):
        canvas.write(MARGIN - 1, y, f"│{' ' * len(rule)}│", "dim")
    measure = layout.measure
    gap = next((each for each in _TICKS if each * measure >= 4 * frame.step), _TICKS[-1])
    farthest = ceil(max(frame.columns.stop, 2 * frame.rows.stop) * frame.step / measure)
    ticks = {n: frame.character(n * measure, n * measure) for n in range(0, farthest, gap)}
    across = {n: frame.on_canvas(at)[0] for n, at in ticks.items() if at[0] in frame.columns}
    down = {n: frame.on_canvas(at)[1] for n, at in ticks.items() if at[1] in frame.rows}
    for number, x in across.items():
        if x + len(str(number)) <= canvas.width:
            canvas.write(x, 0, str(number), "bold")
        canvas.write(x, 1, "┬", "dim")
        canvas.write(x, canvas.height - 1, "┴", "dim")
    for number, y in down.items():
        canvas.write(0, y, f"{number:>{MARGIN - 2}}", "bold")
        canvas.write(MARGIN - 1, y, "├", "dim")
        for x in across.values():
            canvas.write(x, y, "·", "dim")


def _shape(points: tuple[Point, ...]) -> BaseGeometry:
    if len(points) < 3:
        return shapely.MultiPoint(points).convex_hull.buffer(1)
    return shapely.Polygon(points).buffer(0.5)


def _marking(canvas: Canvas, frame: _Frame, area: Area, size: Point) -> None:
    if not area.points:
        return
    line: BaseGeometry
    if area.radius:
        line = shapely.Point(area.points[0]).buffer(area.radius).boundary
    elif area.marking in _LINES and len(area.points) > 1:
        line = shapely.LineString(area.points)
    else:
        line = _shape(area.points).boundary
    mark, style = glyphs.marking(area)
    # An outline that runs along the table's edge would only repeat the border.
    for each in frame.along(line.intersection(shapely.box(1, 1, size[0] - 1, size[1] - 1))):
        canvas.tint(*frame.on_canvas(each), mark, style)


def _footprint(counter: Counter, at: Point, base: Point) -> BaseGeometry:
    if not base[1]:
        return shapely.Point(at).buffer(base[0] / 2)
    upright = shapely.box(-base[0] / 2, -base[1] / 2, base[0] / 2, base[1] / 2)
    return affinity.translate(affinity.rotate(upright, counter.facing or 0, (0, 0)), *at)


def _counters(canvas: Canvas, frame: _Frame, scene: Scene, size: Point) -> list[Counter]:
    seen = []
    for counter, at in scene.placed:
        x, y = frame.character(*at)
        if (character := (min(x, size[0] - 1), min(y, size[1] - 1))) in frame:
            seen.append((counter, character))
            if counter.base:
                for each in frame.inside(_footprint(counter, at, counter.base)):
                    canvas.write(*frame.on_canvas(each), "▒", sides.colour(counter.side))
    taken: set[Point] = set()
    for counter, character in sorted(seen, key=lambda each: each[0].id not in scene.active):
        token, style = glyphs.token(counter), glyphs.token_style(counter, scene)
        free = (run for run in _places(character, len(token), frame) if taken.isdisjoint(run))
        if run := next(free, None):
            taken.update(run)
            canvas.write(*frame.on_canvas(run[0]), token, style)
    return [counter for counter, _ in seen]


_NUDGES = sorted(
    ((x, y) for x in range(-8, 9) for y in range(-3, 4)),
    key=lambda nudge: nudge[0] ** 2 + (2 * nudge[1]) ** 2,
)


def _places(middle: Point, length: int, frame: _Frame) -> Iterator[list[Point]]:
    """Where a token could be written, nearest first: close figures make room for each other."""
    for across, down in _NUDGES:
        start = middle[0] - length // 2 + across
        run = [(x, middle[1] + down) for x in range(start, start + length)]
        if run[0] in frame and run[-1] in frame:
            yield run
