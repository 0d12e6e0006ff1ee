"""Where a board's places lie in a drawing. A place in a drawing is the complex number x + yj.

A square and an inch are both 40 units across, so one size of counter suits every board.
The page's `ground.js` holds the inverse, from a click to a place.
"""

from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from warroom.engine.board import INCH, Board, Layout, Point
from warroom.files.drawing.markup import pair

SQUARE = 40
PER_POINT = SQUARE / INCH

# Within 1% of a regular hexagon, and whole numbers, so that neighbours' corners meet exactly.
HEX_WIDTH, HEX_STEP, HEX_RADIUS = 42, 36, 24
_POINTED = (-24j, 21 - 12j, 21 + 12j, 24j, -21 + 12j, -21 - 12j)
_SQUARE = (-20 - 20j, 20 - 20j, 20 + 20j, -20 + 20j)

IN_COLUMNS = (Layout.HEXES_ODD_COLUMNS, Layout.HEXES_EVEN_COLUMNS)
_EVEN_SHIFTED = (Layout.HEXES_EVEN_ROWS, Layout.HEXES_EVEN_COLUMNS)
_TABLES = (Layout.INCHES, Layout.CENTIMETRES)


def mirrored(place: complex) -> complex:
    """Hexes in columns are hexes in rows, with x and y exchanged."""
    return complex(place.imag, place.real)


def centre(layout: Layout, point: Point) -> complex:
    if layout is Layout.SQUARES:
        return complex(point[0] + 0.5, point[1] + 0.5) * SQUARE
    if layout in _TABLES:
        return complex(*point) * PER_POINT
    along, line = point[::-1] if layout in IN_COLUMNS else point
    shifted = (line + (layout in _EVEN_SHIFTED)) % 2
    place = complex((along + (1 + shifted) / 2) * HEX_WIDTH, line * HEX_STEP + HEX_RADIUS)
    return mirrored(place) if layout in IN_COLUMNS else place


def extent(layout: Layout, size: Point) -> complex:
    """The bottom right corner of the board."""
    if layout is Layout.SQUARES or layout.measure:
        return complex(*size) * (PER_POINT if layout.measure else SQUARE)
    along, lines = size[::-1] if layout in IN_COLUMNS else size
    corner = complex((along + 0.5) * HEX_WIDTH, (lines - 1) * HEX_STEP + 2 * HEX_RADIUS)
    return mirrored(corner) if layout in IN_COLUMNS else corner


def coarseness(board: Board) -> float:
    """How much larger to draw textures and signs, as a large table is seen from further off."""
    if not board.layout.measure:
        return 1
    return min(3, max(1, round(abs(extent(board.layout, board.size)) / 1300, 1)))


def length(layout: Layout, distance: int) -> float:
    """A distance on the board, such as a radius, in drawing units."""
    if layout.measure:
        return distance * PER_POINT
    return (distance + 0.5) * (SQUARE if layout is Layout.SQUARES else HEX_WIDTH)


def corners(layout: Layout) -> tuple[complex, ...]:
    """A cell's corners, clockwise about its centre."""
    if layout is Layout.SQUARES:
        return _SQUARE
    return tuple(map(mirrored, reversed(_POINTED))) if layout in IN_COLUMNS else _POINTED


def outlines(layout: Layout, cells: Iterable[Point]) -> list[list[complex]]:
    """The borders of a set of cells: clockwise round each region, the other way round a hole."""
    return [_turns(loop) for loop in borders(layout, (centre(layout, cell) for cell in cells))]


def borders(layout: Layout, middles: Iterable[complex]) -> list[list[complex]]:
    """Every corner round the cells with these centres. Squares that touch at a corner are one."""
    centres = dict.fromkeys(middles)
    onward: dict[complex, list[complex]] = {}
    for start, end in sides(corners(layout)):
        across = start + end
        for middle in centres:
            if middle + across not in centres:
                onward.setdefault(middle + start, []).append(middle + end)
    return [*_loops(onward)]


def _loops(onward: dict[complex, list[complex]]) -> Iterator[list[complex]]:
    # A loop begins where there is no choice of way, so that it ends only when it is whole.
    for first in sorted(onward, key=lambda corner: len(onward[corner])):
        while onward[first]:
            loop, at = [first], onward[first].pop()
            while at != first:
                ways = onward[at]
                left = len(ways) > 1 and ((ways[0] - at) / (at - loop[-1])).imag < 0
                loop.append(at)
                at = ways.pop(0 if left else -1)
            yield loop


def steps(layout: Layout) -> list[complex]:
    """From a cell's centre to those of the cells that share a side with it, clockwise."""
    return [start + end for start, end in sides(corners(layout))]


def sides(loop: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return zip(loop, [*loop[1:], loop[0]], strict=True)


def _with_neighbours(loop: Sequence[complex]) -> Iterator[tuple[complex, complex, complex]]:
    return zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)


def _turns(loop: Sequence[complex]) -> list[complex]:
    return [at for before, at, after in _with_neighbours(loop) if at - before != after - at]


def encloses(loop: Sequence[complex], place: complex) -> bool:
    """Whether a place is within a polygon."""
    inside = False
    for start, end in sides(loop):
        if (start.imag > place.imag) != (end.imag > place.imag):
            share = (place.imag - start.imag) / (end.imag - start.imag)
            inside ^= place.real < start.real + share * (end.real - start.real)
    return inside


def bounds(places: Sequence[complex]) -> tuple[complex, complex]:
    """The top left and bottom right corners of the box that holds them."""
    across, down = [place.real for place in places], [place.imag for place in places]
    return complex(min(across), min(down)), complex(max(across), max(down))


def wobble(place: complex, salt: int = 0) -> complex:
    """An offset of up to 1 each way, which looks random and is always the same for a place."""
    bits = crc32(f"{place.real:.0f} {place.imag:.0f} {salt}".encode()) * 2654435761 >> 12
    return complex(bits & 255, bits >> 8 & 255) / 127.5 - (1 + 1j)


def line_path(places: Iterable[complex]) -> str:
    return "M" + "L".join(map(pair, places))


def cells_path(loops: Iterable[Sequence[complex]]) -> str:
    """Outlines as steps from corner to corner, which are short and repeat, so they compress."""
    written: dict[complex, str] = {}
    parts = []
    for loop in loops:
        parts.append(f"M{pair(loop[0])}")
        for start, end in sides(loop):
            if (step := end - start) not in written:
                written[step] = _step(step)
            parts.append(written[step])
        parts[-1] = "z"
    return "".join(parts)


def _step(step: complex) -> str:
    if not step.imag:
        return f"h{step.real:g}"
    return f"l{pair(step)}" if step.real else f"v{step.imag:g}"


def rounded_path(loops: Iterable[Sequence[complex]], radius: float) -> str:
    """Outlines with their corners taken off, for what nature made."""
    parts = []
    for loop in loops:
        for place, (before, at, after) in enumerate(_with_neighbours(loop)):
            start, end = _towards(at, before, radius), _towards(at, after, radius)
            parts.append(f"{'L' if place else 'M'}{pair(start)}q{pair(at - start)} ")
            parts.append(pair(end - start))
        parts.append("z")
    return "".join(parts)


def flowing_path(loops: Iterable[Sequence[complex]]) -> str:
    """The `borders` of cells as curves, which keep within a few units of each side's middle."""
    parts = []
    for loop in loops:
        middles = [(start + end) / 2 for start, end in sides(loop)]
        swell = 1.4 if len(loop) == len(_SQUARE) else 1  # A lone square would shrink to a dot.
        heart = sum(loop) / len(loop)
        guides = [heart + (at - heart) * swell + 2.5 * wobble(at) for at in middles]
        parts.append(f"M{pair((guides[-1] + guides[0]) / 2)}")
        parts += (f"Q{pair(at)} {pair((at + after) / 2)}" for at, after in sides(guides))
        parts.append("z")
    return "".join(parts)


def _towards(start: complex, end: complex, distance: float) -> complex:
    return start + (end - start) * min(0.5, distance / (abs(end - start) or 1))
