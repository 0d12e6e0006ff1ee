"""Terrain on a measured table. Scenery keeps close to each outline, as the rules measure to it."""

from collections.abc import Iterator, Sequence
from math import ceil

from warroom.engine.board import Board, Look
from warroom.files.drawing import geometry, scenery
from warroom.files.drawing.markup import tag

MOST_SCENIC_PATCHES = 200
MOST_SCATTERED = 600
"""A patch with room for more trees or boulders than this is filled with its texture."""

_WET = (Look.SHALLOWS, Look.WATER)
_BEYOND = 100

Loop = Sequence[complex]


def draw_patches(board: Board) -> str:
    terrains = {terrain.mark: terrain for terrain in board.terrains}
    scale, corner = geometry.coarseness(board), geometry.extent(board.layout, board.size)
    scenic = not board.backdrop and len(board.patches) <= MOST_SCENIC_PATCHES
    laid = [
        (terrains[each.mark], [geometry.centre(board.layout, at) for at in each.outline], each.name)
        for each in board.patches
    ]
    waters = [_running_on(loop, corner) for terrain, loop, _ in laid if terrain.look in _WET]
    roads = [_running_on(loop, corner) for terrain, loop, _ in laid if terrain.look is Look.ROAD]
    beneath = scenery.banks("".join(_shore(each, waters, scale) for each in waters), scale)
    beneath += scenery.stroke("road-edge", scenery.polygons(roads), 3 * scale)
    drawn = scenery.decoration(beneath) if scenic and (waters or roads) else ""
    for terrain, loop, name in laid:
        wider = _running_on(loop, corner)
        inside = _scenery(terrain.look, loop, wider, waters, scale) if scenic else ""
        drawn += scenery.ground(terrain, scenery.polygons([loop]), inside, name)
    return drawn


def _scenery(look: Look, loop: Loop, wider: Loop, waters: Sequence[Loop], scale: float) -> str:
    exact, rounded = scenery.polygons([loop]), geometry.rounded_path([wider], 26)
    match look:
        case Look.ROAD:
            return tag("path", "worn", d=exact)
        case Look.SHALLOWS:
            return tag("path", "shoal", d=_shore(wider, waters, scale))
        case Look.WATER:
            shores = _dry_sides(wider, waters) if len(waters) > 1 else ""
            return scenery.deep_water(_shore(wider, waters, scale), scale * 1.3, shores)
        case Look.HILL:
            return scenery.hill(rounded, scale * 1.4)
        case Look.WALL:
            return scenery.raised("masonry", exact, scale)
        case Look.BUILDING if len(loop) == 4:
            return scenery.roofs([loop], scale * 1.6, "tiled")
        case Look.BUILDING:
            return scenery.raised("tiled", exact, scale * 1.6)
        case Look.ROUGH | Look.MARSH:
            return scenery.patch(look, rounded, scale)
        case Look.WOODS if places := _scattered(loop, 26 * scale):
            return scenery.patch(look, rounded, scale) + scenery.trees(places, 1.45 * scale)
        case Look.ROCK if places := _scattered(loop, 27 * scale):
            return scenery.patch(look, rounded, scale) + scenery.boulders(places, 1.3 * scale)
        case Look.HEDGE if len(places := [*_along(loop, 11 * scale)]) <= MOST_SCATTERED:
            return scenery.patch(Look.WOODS, exact, 0) + scenery.trees(places, 0.75 * scale)
    return ""


def _running_on(loop: Loop, corner: complex) -> list[complex]:
    """The outline with its sides on the table's edge moved beyond it, where they are not seen."""

    def outward(at: complex) -> complex:
        across = (at.real >= corner.real - 1) - (at.real <= 1)
        return complex(across, (at.imag >= corner.imag - 1) - (at.imag <= 1)) * _BEYOND

    moved = []
    for start, end in geometry.sides(loop):
        moved.append(start)
        if out := outward((start + end) / 2):
            moved += (start + out, end + out)
    return moved


def _shore(loop: Loop, waters: Sequence[Loop], scale: float) -> str:
    """A lone water's corners are rounded. Those that may meet another are not, to leave no gap."""
    low, high = geometry.bounds(loop)
    boxes = (geometry.bounds(each) for each in waters)
    near = sum(
        min((high - start).real, (high - start).imag, (end - low).real, (end - low).imag) >= 0
        for start, end in boxes
    )
    return scenery.polygons([loop]) if near > 1 else geometry.rounded_path([loop], 22 * scale)


def _dry_sides(loop: Loop, waters: Sequence[Loop]) -> str:
    """The sides of a water that have land beyond them."""
    path, reached = "", None
    for start, end in geometry.sides(loop):
        middle, across = (start + end) / 2, 3j * (end - start) / (abs(end - start) or 1)
        if not all(
            any(geometry.encloses(water, middle + way) for water in waters)
            for way in (across, -across)
        ):
            line = geometry.line_path((start, end))
            path += line[line.index("L") :] if start == reached else line
            reached = end
    return path or "M-999 0"


def _scattered(loop: Loop, gap: float) -> list[complex]:
    """Places about a `gap` apart within an outline; none if there would be too many."""
    low, high = geometry.bounds(loop)
    columns, rows = ceil((high - low).real / gap), ceil((high - low).imag / gap / 0.87)
    if columns * rows > MOST_SCATTERED:
        return []
    even = (
        low + gap * complex(column + 0.25 + row % 2 / 2, 0.87 * (row + 0.5))
        for row in range(rows)
        for column in range(columns)
    )
    places = (at + geometry.wobble(at) * gap / 4 for at in even)
    return [at for at in places if geometry.encloses(loop, at)]


def _along(loop: Loop, gap: float) -> Iterator[complex]:
    for start, end in geometry.sides(loop):
        count = ceil(abs(end - start) / gap)
        for at in (start + (end - start) * each / count for each in range(count)):
            yield at + geometry.wobble(at) * gap / 8
