"""A map of squares or hexes. Hexes are laid like bricks, which touch the same six neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from warroom.cli.draw import sides
from warroom.cli.maps import glyphs
from warroom.cli.maps.canvas import Canvas, Drawing, Scene, window
from warroom.engine.board import Layout, Look, Point, column_name
from warroom.engine.picture import Area, Marking

MARGIN = 4
"""Room for a row's number."""

_SHIFTED_ROWS = {Layout.HEXES_ODD_ROWS: 1, Layout.HEXES_EVEN_ROWS: 0}
_SHIFTED_COLUMNS = {Layout.HEXES_ODD_COLUMNS: 1, Layout.HEXES_EVEN_COLUMNS: 0}
NAMED = (Marking.REACH, Marking.FAR_REACH)
"""A cell that can be reached shows its own name, ready to be typed."""


@dataclass(frozen=True)
class _Grid:
    layout: Layout
    columns: range
    rows: range
    wide: int
    tall: int

    def __contains__(self, cell: Point) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def corner(self, cell: Point) -> Point:
        x = MARGIN + self.wide * self.columns.index(cell[0])
        y = 1 + self.tall * self.rows.index(cell[1])
        across = cell[1] % 2 == _SHIFTED_ROWS.get(self.layout)
        down = cell[0] % 2 == _SHIFTED_COLUMNS.get(self.layout)
        return x + across * self.wide // 2, y + down

    def canvas(self) -> Canvas:
        width = MARGIN + self.wide * len(self.columns) + self.wide // 2
        return Canvas(width, 2 + self.tall * len(self.rows) + (self.layout in _SHIFTED_COLUMNS))


def draw(scene: Scene, width: int, height: int) -> Drawing:
    board = scene.board
    wide = max([4, *(len(each.id) + 2 for each, _ in scene.placed)])
    wide += wide % 2 * (board.layout in _SHIFTED_ROWS)
    fitting = (width - MARGIN - wide // 2 * (board.layout in _SHIFTED_ROWS)) // wide
    if scene.zoom < 0 and board.size[0] > fitting:
        return _overview(scene, width)
    roomy = 2 * board.size[1] <= height or scene.zoom > 0
    tall = 2 if roomy or board.layout in _SHIFTED_COLUMNS else 1
    columns = window(scene.middle[0], fitting, board.size[0])
    rows = window(scene.middle[1], height // tall, board.size[1])
    grid = _Grid(
        board.layout, columns, range(board.size[1]) if scene.zoom < 0 else rows, wide, tall
    )

    canvas = grid.canvas()
    _names(canvas, grid)
    _ground(canvas, grid, scene)
    for area in glyphs.in_order(scene):
        _marking(canvas, grid, area)
    seen = [(counter, at) for counter, at in scene.placed if at in grid]
    # The largest in a cell is drawn last, so that a leader does not hide the unit it is with.
    for counter, at in sorted(seen, key=lambda each: (each[0].id in scene.active, each[0].full)):
        (x, y), style = grid.corner(at), glyphs.token_style(counter, scene)
        canvas.write(x, y, glyphs.token(counter).ljust(wide), style)
        if tall > 1:
            left = ceil(wide * counter.strength / max(counter.full, 1))
            canvas.write(x, y + 1, ("━" * left).ljust(wide)[:wide], style)
    return Drawing(canvas.lines(), [counter for counter, _ in seen], _caption(grid, board.size))


def _names(canvas: Canvas, grid: _Grid) -> None:
    """Where rows are shifted, the letters above fit the first row and those below the second."""
    for y, row in ((0, grid.rows[0]), (canvas.height - 1, grid.rows[:2][-1])):
        for column in grid.columns:
            canvas.write(grid.corner((column, row))[0] + 1, y, column_name(column), "bold")
    for index, row in enumerate(grid.rows):
        canvas.write(0, 1 + grid.tall * index, f"{row + 1:>{MARGIN - 1}}", "bold")


def _ground(canvas: Canvas, grid: _Grid, scene: Scene) -> None:
    terrains = {each.mark: each for each in scene.board.terrains}
    for row in grid.rows:
        for column in grid.columns:
            terrain = terrains[scene.board.rows[row][column]]
            (mark, style), (x, y) = glyphs.ground(terrain), grid.corner((column, row))
            fill = mark if terrain.look is Look.OPEN else mark * (grid.wide - 2)
            canvas.write(x, y, f" {fill}".ljust(grid.wide), style)
            if grid.tall > 1:
                canvas.write(x, y + 1, " " * grid.wide, style)


def _marking(canvas: Canvas, grid: _Grid, area: Area) -> None:
    mark, style = glyphs.marking(area)
    for cell in _covered(area):
        if cell in grid:
            x, y = grid.corner(cell)
            if area.marking in NAMED:
                name = grid.layout.spot(cell).lower() + "'" * (area.marking is Marking.FAR_REACH)
                canvas.tint(x, y, name.center(grid.wide)[: grid.wide], style)
            else:
                canvas.tint(x + grid.wide - 1, y, mark, style)


def _covered(area: Area) -> Iterator[Point]:
    yield from area.points
    if area.marking in (Marking.SIGHT, Marking.PATH):
        for (x0, y0), (x1, y1) in zip(area.points, area.points[1:], strict=False):
            steps = max(abs(x1 - x0), abs(y1 - y0))
            for step in range(1, steps):
                yield round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)


def _caption(grid: _Grid, size: Point) -> str:
    if (len(grid.columns), len(grid.rows)) == size:
        return ""
    spot = grid.layout.spot
    first, last = (spot((grid.columns[end], grid.rows[end])) for end in (0, -1))
    return f"{first} to {last} of a map that runs to {spot((size[0] - 1, size[1] - 1))}."


def _overview(scene: Scene, width: int) -> Drawing:
    """The whole of a large map, with a counter shown by its side alone."""
    board = scene.board
    room = max(1, width - MARGIN)
    wide, across = max(1, min(2, room // board.size[0])), ceil(board.size[0] / room)
    down = across if wide == 2 else 2 * across
    columns, rows = range(0, board.size[0], across), range(0, board.size[1], down)
    canvas = Canvas(MARGIN + wide * len(columns) + 1, 1 + len(rows))
    terrains = {each.mark: glyphs.ground(each) for each in board.terrains}
    for x in range(0, len(columns), 4 // wide):
        canvas.write(MARGIN + wide * x, 0, column_name(columns[x]), "bold")
    for y, row in enumerate(rows, 1):
        canvas.write(0, y, f"{row + 1:>{MARGIN - 1}}", "bold")
        for x, column in enumerate(columns):
            mark, style = terrains[board.rows[row][column]]
            canvas.write(MARGIN + wide * x, y, mark.ljust(wide), style)
    for counter, (column, row) in scene.placed:
        mark = sides.mark(counter.side, hollow=counter.spent).ljust(wide)
        style = glyphs.token_style(counter, scene)
        canvas.write(MARGIN + wide * (column // across), 1 + row // down, mark, style)
    return Drawing(canvas.lines(), [], "The whole map, without ids.")
