"""Terrain on squares and hexes. Cells are named here by their centres in the drawing."""

import re
from cmath import rect
from collections.abc import Collection, Iterator
from math import tau

from warroom.engine.board import Board, Layout, Look, Point, Terrain
from warroom.files.drawing import geometry, scenery
from warroom.files.drawing.geometry import wobble
from warroom.files.drawing.markup import pair, tag

MOST_SCENIC_CELLS = 2500
"""A terrain with more cells than this is filled with its texture, which costs only its border."""

_WET = (Look.SHALLOWS, Look.WATER)
_WIDTHS = {Look.ROAD: 12, Look.WALL: 17, Look.HEDGE: 15}
"""Of the terrain that is drawn as lines from cell to cell."""
_BOTTOM_FIRST = (
    *(Look.OPEN, Look.ROUGH, Look.MARSH, Look.HILL, *_WET, Look.ROAD),
    *(Look.HEDGE, Look.WALL, Look.BUILDING, Look.ROCK, Look.WOODS),
)

Cells = dict[complex, None]
"""A set that keeps its order, so that a board is always drawn alike."""


def draw_cells(board: Board) -> str:
    plain = next((each for each in board.terrains if each.look is Look.OPEN), None)
    found = {each: [*_points(board, each)] for each in board.terrains if each is not plain}
    scenic = {
        terrain: points
        for terrain, points in found.items()
        if len(points) <= MOST_SCENIC_CELLS and terrain.look is not Look.OPEN and not board.backdrop
    }
    land, drawn = _Land(board, scenic), []
    for look in _BOTTOM_FIRST:
        if look is Look.SHALLOWS:
            drawn.append(scenery.decoration(land.river_bed()))
        kinds = [each for each in found if each.look is look and found[each]]
        for terrain in kinds:
            extent = geometry.cells_path(geometry.outlines(board.layout, found[terrain]))
            # Of two terrains with one look, the second keeps its texture and so is told apart.
            shown = terrain in scenic and (terrain is kinds[0] or look in (*_WET, Look.ROAD))
            inside = land.scenery(look, scenic[terrain]) if shown else ""
            drawn.append(scenery.ground(terrain, extent, inside))
    return "".join(drawn)


def _points(board: Board, terrain: Terrain) -> Iterator[Point]:
    wanted = re.compile(re.escape(terrain.mark))
    for row, marks in enumerate(board.rows):
        yield from ((found.start(), row) for found in wanted.finditer(marks))


class _Land:
    def __init__(self, board: Board, terrains: dict[Terrain, list[Point]]) -> None:
        self.board, self.layout = board, board.layout
        self.steps = geometry.steps(board.layout)
        self.cells: dict[Look, Cells] = {look: {} for look in Look}
        for terrain, points in terrains.items():
            self.cells[terrain.look] |= self._running_on(points)
        wet = self.cells[Look.SHALLOWS] | self.cells[Look.WATER]
        self.bridges = {at: None for at in self.cells[Look.ROAD] if self._parts(wet, at)}
        self.wet = wet | self.bridges

    def _parts(self, water: Cells, at: complex) -> bool:
        """Whether a cell has water on two sides, and land between them."""
        around = geometry.sides(self.steps)
        return sum(at + one in water and at + after not in water for one, after in around) > 1

    def _running_on(self, points: list[Point], cells: int = 2) -> Cells:
        """The centres of these cells, and of some beyond any edge of the board that they touch."""

        def beyond(at: int, size: int) -> range:
            return range(at - cells * (at == 0), at + 1 + cells * (at == size - 1))

        columns, rows = self.board.size
        return {
            geometry.centre(self.layout, (across, down)): None
            for column, row in points
            for across in beyond(column, columns)
            for down in beyond(row, rows)
        }

    def _outline(self, cells: Collection[complex]) -> str:
        return geometry.flowing_path(geometry.borders(self.layout, cells))

    def river_bed(self) -> str:
        """All the water as one, with its fords and what runs under its bridges."""
        if not self.wet:
            return ""
        outline = self._outline(self.wet)
        return scenery.banks(outline, 1) + tag("path", "shoal", d=outline)

    def scenery(self, look: Look, points: list[Point]) -> str:
        own, cells = self._running_on(points, 0), self._running_on(points)
        if look in _WIDTHS:
            return self._way(look, own)
        if look is Look.SHALLOWS:
            return tag("g")  # The river bed shows.
        if look is Look.WATER:
            spanned = (at for at in self.bridges if any(at + step in own for step in self.steps))
            return scenery.deep_water(self._outline([*cells, *spanned]), 1, self._outline(self.wet))
        outline = self._outline(cells)
        if look is Look.HILL:
            return scenery.hill(outline, 1)
        standing = ""
        if look is Look.WOODS:
            standing = scenery.trees([place for at in own for place in _around(at, 4, 12.5)], 1)
        elif look is Look.ROCK:
            standing = scenery.peaks([at + step for at in own for step in (-6 - 4j, 5 + 5j)])
        elif look is Look.BUILDING:
            standing = scenery.roofs([house for at in own for house in _houses(at)], 0.9)
        return scenery.patch(look, outline, 1) + standing

    def _way(self, look: Look, own: Cells) -> str:
        """A line through each cell to its like, and solid ground where they lie side by side."""
        joined = self.cells[look]
        lines, blocks = "", []
        for at in own:
            ways = self._ways(at, joined)
            if len(ways) == 1 and look is Look.ROAD:
                ways += self._destination(at, ways[0])
            if len(ways) == 2:
                lines += f"M{pair(at + ways[0] / 2)}Q{pair(at)} {pair(at + ways[1] / 2)}"
            else:
                lines += "".join(f"M{pair(at)}l{pair(way / 2)}" for way in ways or [0j])
            lines += "".join(
                f"M{pair(at + way / 2)}l{pair(way / 2)}"
                for way in ways
                if at + way in joined and at + way not in own
            )
            for first, second in geometry.sides(self.steps):
                far = [first + second] if self.layout is Layout.SQUARES else []
                block = [at + step for step in (0, first, *far, second)]
                blocks += [block] * all(corner in joined for corner in block)
        width, solid = _WIDTHS[look], scenery.polygons(blocks)
        drawn = scenery.stroke(f"{look}-edge", lines, width + 2)
        if look is Look.ROAD:
            drawn += scenery.stroke("bridge", self._spans(own), width + 7)
        drawn += scenery.stroke(f"{look}-top", lines, width)
        if look is Look.ROAD:
            drawn += scenery.stroke("ruts", lines, 0.8)
        filled = "paved" if look is Look.ROAD else f"look-{look}"
        return tag("g", "way", drawn + (scenery.stroke(filled, solid, 0) if solid else ""))

    def _ways(self, at: complex, joined: Cells) -> list[complex]:
        """The steps to the cells that one is joined to: across a corner, if by no other way."""
        ways = [step for step in self.steps if at + step in joined]
        if self.layout is Layout.SQUARES:
            ways += [
                first + second
                for first, second in geometry.sides(self.steps)
                if at + first + second in joined and first not in ways and second not in ways
            ]
        return ways

    def _destination(self, at: complex, back: complex) -> list[complex]:
        """The step from the end of a road to a ford or a house, as nearly straight on as may be."""
        ends = (self.cells[Look.SHALLOWS], self.cells[Look.BUILDING])
        onward = [step for step in self.steps if any(at + step in each for each in ends)]
        return sorted(onward, key=lambda step: abs(step + back))[:1]

    def _spans(self, own: Cells) -> str:
        return "".join(
            f"M{pair(at)}l{pair(way * 0.3)}"
            for at in self.bridges
            if at in own
            for way in self._ways(at, self.cells[Look.ROAD])
        )


def _around(at: complex, count: int, radius: float) -> Iterator[complex]:
    for each in range(count):
        turn = (each + 0.5) / count + wobble(at).real / 12
        yield at + rect(radius, tau * turn) + 3 * wobble(at, each)


def _houses(at: complex) -> Iterator[list[complex]]:
    """A long house and two cottages."""
    turn = rect(1, tau * (round(2 * wobble(at).real) / 4 + wobble(at).imag / 30))
    for middle, half in ((-8.5j, 12 + 5.5j), (-8 + 8j, 5 + 7j), (8.5 + 7j, 6.5 + 4.5j)):
        corners = (-half, half.conjugate(), half, -half.conjugate())
        yield [at + (middle + corner) * turn for corner in corners]
