"""The ground of a board, with its grid and frame, its rulers and its key."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from warroom.engine.board import Board, Layout, Look, Terrain, column_name
from warroom.files.drawing import geometry
from warroom.files.drawing.cell_terrain import draw_cells
from warroom.files.drawing.geometry import HEX_STEP, HEX_WIDTH, IN_COLUMNS, PER_POINT, SQUARE
from warroom.files.drawing.markup import pair, placed, tag, text
from warroom.files.drawing.table_terrain import draw_patches

RULER = 26
"""The width of the margin that holds the names of columns and rows."""

_RULED_EVERY = {Layout.INCHES: 6, Layout.CENTIMETRES: 10}


@lru_cache(maxsize=4)
def draw_terrain(board: Board) -> str:
    """Terrain runs on past the board's edge, so clip this to the board's box."""
    edge, corner = _edge(board), geometry.extent(board.layout, board.size)
    box = geometry.line_path((0, corner.real, corner, corner.imag * 1j)) + "z"
    return (
        tag("path", "look-open", d=box)
        + ("" if board.backdrop else tag("path", "meadows", d=box, fill="url(#meadows)"))
        + (draw_patches(board) if board.layout.measure else draw_cells(board))
        + _grid_tile(board.layout)
        + tag("path", "grid", d=edge or box, fill=f"url(#grid-{board.layout.name})")
        + (tag("path", "margin", d=box + edge) if edge else "")
        + tag("path", "frame", d=box)
    )


def _edge(board: Board) -> str:
    """The jagged edge of a board of hexes. Any other fills its box."""
    if board.layout.measure or board.layout is Layout.SQUARES:
        return ""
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
