"""A whole map, for a page that has the stylesheet or as a file that needs nothing else."""

from warroom.engine.board import Board, Look
from warroom.engine.display.liveries import USUAL, Liveries
from warroom.engine.picture import Picture
from warroom.files.drawing import geometry
from warroom.files.drawing.areas import draw_areas
from warroom.files.drawing.arrows import arrows_between
from warroom.files.drawing.backdrops import draw_backdrop
from warroom.files.drawing.counters import draw_counter
from warroom.files.drawing.heraldry import emblems
from warroom.files.drawing.labels import draw_labels, usual_size
from warroom.files.drawing.markup import pair, placed, tag, text
from warroom.files.drawing.terrain import RULER, draw_rulers, draw_terrain, sample, terrains_used
from warroom.files.drawing.textures import meadows, texture
from warroom.files.drawing.themes import Theme, stylesheet

_MARGIN = 8
_KEY_ENTRY = 330 + 48j


def draw(
    board: Board,
    picture: Picture | None = None,
    address: str | None = None,
    liveries: Liveries = USUAL,
    before: Picture | None = None,
) -> str:
    """A map without styles. It draws all that is in the picture, so give it one seat's.

    `address` is where the page can fetch the backdrop. Arrows show the moves since `before`.
    """
    return _svg(board, _layers(board, picture, liveries, address, before), 0)


def standalone(
    board: Board,
    picture: Picture | None = None,
    theme: Theme = Theme.LIGHT,
    liveries: Liveries = USUAL,
    *,
    with_key: bool = True,
) -> str:
    """A map with its own styles, and its key beneath it."""
    key, height = _key(board) if with_key else ("", 0)
    styles = tag("style", "", text(stylesheet(theme, liveries)))
    paper = tag("rect", "paper", x=-RULER, y=-RULER, width="100%", height="100%")
    return _svg(board, styles + paper + _layers(board, picture, liveries) + key, height)


def _svg(board: Board, inside: str, below: float) -> str:
    corner = geometry.extent(board.layout, board.size)
    size = corner + (RULER + _MARGIN) * (1 + 1j) + below * 1j
    return tag(
        "svg",
        "map",
        inside,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-RULER} {-RULER} {pair(size)}",
        role="img",
        aria_label="Map of the battlefield",
        data_layout=board.layout.value,
        data_size="{} {}".format(*board.size),
    )


def _layers(
    board: Board,
    picture: Picture | None,
    liveries: Liveries,
    address: str | None = None,
    before: Picture | None = None,
) -> str:
    picture = picture or Picture(())
    arrows = arrows_between(board, before, picture) if before else []
    layers = {
        "terrain": draw_backdrop(board, address) + draw_terrain(board),
        "marks": "",
        "areas": draw_areas(board, picture.areas, labelled=False),
        "arrows": "".join(each.svg for each in arrows),
        "counters": "".join(draw_counter(board.layout, each) for each in picture.counters),
        "names": draw_labels(board, picture, usual_size(board), [each.head for each in arrows]),
        "overlay": "",
        "rulers": draw_rulers(board),
    }
    corner = geometry.extent(board.layout, board.size)
    bounds = tag("clipPath", "", tag("rect", width=corner.real, height=corner.imag), id="bounds")
    tiles = "".join(texture(look, geometry.coarseness(board)) for look in Look)
    tiles += meadows(geometry.coarseness(board))
    return tag("defs", "", bounds + tiles + emblems(liveries)) + "".join(
        tag("g", name, inside, clip_path="url(#bounds)" if name == "terrain" else None)
        for name, inside in layers.items()
    )


def _key(board: Board) -> tuple[str, float]:
    """The key in as many columns as fit, and the height that it takes."""
    corner = geometry.extent(board.layout, board.size)
    scale = max(min(1, corner.real / _KEY_ENTRY.real), corner.real / 1400)
    columns = max(1, int(corner.real / scale / _KEY_ENTRY.real))
    entries, height = "", 0.0
    for place, terrain in enumerate(terrains_used(board)):
        row, column = divmod(place, columns)
        name = tag("text", "name", text(terrain.name), x=48, y=18)
        effect = tag("text", "", text(terrain.effect), x=48, y=34)
        at = complex(column * _KEY_ENTRY.real, row * _KEY_ENTRY.imag + 12)
        entries += placed(at, sample(terrain.look, geometry.coarseness(board)) + name + effect)
        height = at.imag + _KEY_ENTRY.imag
    return placed(corner.imag * 1j, entries, "key", scale), height * scale
