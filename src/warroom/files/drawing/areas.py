"""What is marked on a board: zones, objectives, reach, ranges, paths and blasts."""

from cmath import phase, rect
from collections.abc import Iterable
from math import degrees

from warroom.engine.board import Board
from warroom.engine.picture import Area, Marking
from warroom.files.drawing import geometry, heraldry
from warroom.files.drawing.counters import side_class
from warroom.files.drawing.markup import pair, placed, tag, text

_LINES = (Marking.PATH, Marking.SIGHT, Marking.BLOCKED)
_RINGS = (Marking.RANGE, Marking.COMMAND)
_UNLABELLED = (Marking.REACH, Marking.FAR_REACH)
_PENNANT = "M-8 14V-13h21l-5 7 5 7H-8"


def draw_areas(board: Board, areas: Iterable[Area], labelled: bool = True) -> str:
    """Leave out the labels of areas that `draw_labels` is given."""
    return "".join(_area(board, area, labelled) for area in areas if area.points)


def is_labelled(area: Area) -> bool:
    return bool(area.label) and area.marking not in _UNLABELLED


def middle(board: Board, area: Area) -> complex:
    return sum(_places(board, area)) / len(area.points)


def _places(board: Board, area: Area) -> list[complex]:
    return [geometry.centre(board.layout, point) for point in area.points]


def _area(board: Board, area: Area, labelled: bool) -> str:
    drawn = _shape(board, area, _places(board, area))
    if area.marking is Marking.OBJECTIVE:
        pennant = tag("path", "pennant", d=_PENNANT) + heraldry.emblem(area.side, -0.5 - 6j, 0.5)
        drawn += placed(middle(board, area), pennant, scale=geometry.coarseness(board))
    if labelled and is_labelled(area):
        at, lift = label_place(board, area)
        drawn += tag("text", "label", text(area.label), x=at.real, y=at.imag, dy=f"{-lift}em")
    owner = "" if area.side is None else f" {side_class(area.side)}"
    return tag("g", f"area {area.marking.replace(' ', '-')}{owner}", drawn)


def _shape(board: Board, area: Area, places: list[complex]) -> str:
    if area.radius:
        radius = geometry.length(board.layout, area.radius)
        return tag("circle", "shape", cx=places[0].real, cy=places[0].imag, r=radius)
    if area.marking in _LINES and len(places) > 1:
        return _line(places, area.marking)
    if board.layout.measure:
        return tag("path", "shape", d=geometry.line_path(places) + "z")
    return tag("path", "shape", d=geometry.cells_path(geometry.outlines(board.layout, area.points)))


def label_place(board: Board, area: Area) -> tuple[complex, float]:
    """A place clear of counters and on the board, and how many lines above it to write."""
    places = _places(board, area)
    if area.marking in _LINES:
        return (places[(len(places) - 1) // 2] + places[len(places) // 2]) / 2, 0
    heart = geometry.extent(board.layout, board.size) / 2
    radius = geometry.length(board.layout, area.radius)
    if area.marking in _RINGS and area.radius:
        return places[0] + rect(radius, phase(heart - places[0])), 0
    across, down = [place.real for place in places], [place.imag for place in places]
    halfway, top, bottom = (min(across) + max(across)) / 2, min(down) - radius, max(down) + radius
    at_top, at_bottom = top < geometry.SQUARE, bottom >= 2 * heart.imag - geometry.SQUARE
    if area.marking is Marking.ZONE and board.layout.measure and at_top != at_bottom:
        # An army lines up along the front of its zone, so the name goes at the back.
        return (complex(halfway, top), -0.9) if at_top else (complex(halfway, bottom), 0.9)
    if not at_top:
        return complex(halfway, top), 0.7
    if not at_bottom:
        return complex(halfway, bottom), -0.7
    return complex(halfway, heart.imag), 0


def _line(places: list[complex], marking: Marking) -> str:
    """A line that ends in an arrow, or in a cross where something is in the way."""
    heading = degrees(phase(places[-1] - places[-2]))
    head = "M-6-6L6 6M-6 6L6-6" if marking is Marking.BLOCKED else "M-9-6L0 0-9 6"
    turn = f"translate({pair(places[-1])}) rotate({heading:.0f})"
    line = tag("path", "line", d=geometry.line_path(places))
    return line + tag("path", "head", d=head, transform=turn)
