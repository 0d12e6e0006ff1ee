"""The ground: one outline for each terrain however many its cells, the grid, rulers and a key."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from warroom.engine.board import Board, Layout, Look, Point, Terrain, column_name
from warroom.files.drawing import geometry
from warroom.files.drawing.geometry import HEX_STEP, HEX_WIDTH, IN_COLUMNS, PER_POINT, SQUARE
from warroom.files.drawing.markup import pair, placed, tag, text

RULER = 26
"""The width of the margin that holds the names of columns and rows."""

_NATURAL = (Look.ROUGH, Look.MARSH, Look.WOODS, Look.HEDGE, Look.HILL, Look.ROCK)
_MOST_ROUNDED_CORNERS = 4000
_RULED_EVERY = {Layout.INCHES: 6, Layout.CENTIMETRES: 10}


@lru_cache(maxsize=4)
def draw_terrain(board: Board) -> str:
    edge = _edge(board)
    ground = _patches(board) if board.layout.measure else _regions(board)
    return (
        tag("path", "look-open", d=edge)
        + "".join(ground)
        + _grid_tile(board.layout)
        + tag("path", "grid", d=edge, fill=f"url(#grid-{board.layout.name})")
    )


def _ground(terrain: Terrain, path: str, name: str = "") -> str:
    return tag(
        "g",
        f"ground look-{terrain.look}",
        tag("path", d=path),
        data_mark=terrain.mark,
        data_name=name or terrain.name,
        data_effect=terrain.effect,
    )


def _regions(board: Board) -> Iterator[str]:
    plain = next((each for each in board.terrains if each.look is Look.OPEN), None)
    for terrain in board.terrains:
        if terrain is not plain and (cells := [*_cells(board, terrain.mark)]):
            loops = geometry.outlines(board.layout, cells)
            if terrain.look in _NATURAL and sum(map(len, loops)) <= _MOST_ROUNDED_CORNERS:
                yield _ground(terrain, geometry.rounded_path(loops, 11))
            else:
                yield _ground(terrain, geometry.cells_path(loops))


def _cells(board: Board, mark: str) -> Iterator[Point]:
    wanted = re.compile(re.escape(mark))
    for row, marks in enumerate(board.rows):
        yield from ((found.start(), row) for found in wanted.finditer(marks))


def _patches(board: Board) -> Iterator[str]:
    terrains = {terrain.mark: terrain for terrain in board.terrains}
    for patch in board.patches:
        path = geometry.line_path(geometry.centre(board.layout, each) for each in patch.outline)
        yield _ground(terrains[patch.mark], path + "z", patch.name)


def _edge(board: Board) -> str:
    if board.layout.measure:
        corner = geometry.extent(board.layout, board.size)
        return geometry.line_path((0, corner.real, corner, corner.imag * 1j)) + "z"
    columns, rows = board.size
    rim = [(column, row) for column in range(columns) for row in (0, rows - 1)]
    rim += [(column, row) for column in (0, columns - 1) for row in range(rows)]
    loops = geometry.outlines(board.layout, rim)
    return geometry.cells_path([min(loops, key=lambda loop: min(at.real for at in loop))])


def _grid_tile(layout: Layout) -> str:
    if layout.measure or layout is Layout.SQUARES:
        side = _RULED_EVERY[layout] * layout.measure * PER_POINT if layout.measure else SQUARE
        size = complex(side, side)
        lines = geometry.line_path((0, side, size, side * 1j)) + "z"
    else:
        size = complex(HEX_WIDTH, 2 * HEX_STEP)
        size = geometry.mirrored(size) if layout in IN_COLUMNS else size
        lines = "".join(
            geometry.cells_path(geometry.outlines(layout, [cell]))
            for cell in product((-1, 0, 1), (-1, 0, 1))
        )
    return tag(
        "pattern",
        "tile-grid",
        tag("path", d=lines),
        id=f"grid-{layout.name}",
        width=f"{size.real:.3f}",
        height=f"{size.imag:.3f}",
        patternUnits="userSpaceOnUse",
    )


def draw_rulers(board: Board) -> str:
    """The names of the columns and rows, or the distances from the top left corner."""
    corner = geometry.extent(board.layout, board.size)
    across = "".join(tag("text", "", name, x=x) for x, name in _ticks(board, 0))
    down = "".join(tag("text", "", name, y=y) for y, name in _ticks(board, 1))
    return tag(
        "g",
        "across",
        tag("path", d=f"M0 0H{corner.real:.0f}") + across,
        transform=f"translate({pair(-0.5j * RULER)})",
    ) + tag(
        "g",
        "down",
        tag("path", d=f"M0 0V{corner.imag:.0f}") + down,
        transform=f"translate({pair(-0.5 * RULER)})",
    )


def _ticks(board: Board, axis: int) -> Iterator[tuple[float, str]]:
    layout = board.layout
    if layout.measure:
        for mark in range(0, board.size[axis] // layout.measure + 1, _RULED_EVERY[layout] // 2):
            yield mark * layout.measure * PER_POINT, str(mark)
        return
    for line in range(board.size[axis]):
        at = geometry.centre(layout, (0, line) if axis else (line, 0))
        yield (at.imag, str(line + 1)) if axis else (at.real, column_name(line))


def terrains_used(board: Board) -> list[Terrain]:
    marks = {patch.mark for patch in board.patches}.union(*board.rows)
    return [terrain for terrain in board.terrains if terrain.mark in marks]


def sample(look: Look, coarseness: float) -> str:
    """A square 40 units across, with the texture shrunk back to fit it."""
    square = tag("rect", width=SQUARE * coarseness, height=SQUARE * coarseness)
    return placed(0, square, f"ground look-{look}", 1 / coarseness)


def swatch(look: Look, coarseness: float = 1) -> str:
    """A square of one texture, for a page that also holds a map."""
    return tag(
        "svg", "map swatch", sample(look, coarseness), viewBox="-2 -2 44 44", aria_hidden="true"
    )


def key(board: Board) -> str:
    """An HTML list of the terrain on the board, and what each kind does."""
    entries = (
        swatch(each.look, geometry.coarseness(board))
        + tag("span", "", f"{tag('b', '', text(each.name))} {tag('small', '', text(each.effect))}")
        for each in terrains_used(board)
    )
    return tag("ul", "map-key", "".join(tag("li", "", entry) for entry in entries))
