"""What is marked on a board: zones, objectives, reach, ranges, paths and blasts."""

from cmath import phase, rect
from collections.abc import Iterable
from math import degrees

from warroom.engine.board import Board, Layout
from warroom.engine.picture import Area, Marking
from warroom.files.drawing import geometry
from warroom.files.drawing.counters import side_class
from warroom.files.drawing.markup import pair, placed, tag, text

_LINES = (Marking.PATH, Marking.SIGHT, Marking.BLOCKED)
_UNLABELLED = (Marking.REACH, Marking.FAR_REACH)
_PENNANT = "M-5 11V-12l15 5.5L-5-1"


def draw_areas(board: Board, areas: Iterable[Area]) -> str:
    return "".join(_area(board, area) for area in areas if area.points)


def _area(board: Board, area: Area) -> str:
    layout, lift = board.layout, None
    places = [geometry.centre(layout, point) for point in area.points]
    if area.radius:
        radius = geometry.length(layout, area.radius)
        shape = tag("circle", "shape", cx=places[0].real, cy=places[0].imag, r=radius)
        inward = geometry.extent(layout, board.size) / 2 - places[0]
        label_at = places[0] + rect(radius, phase(inward))
    elif area.marking in _LINES and len(places) > 1:
        shape = _line(places, area.marking)
        label_at = (places[(len(places) - 1) // 2] + places[len(places) // 2]) / 2
    else:
        shape = tag("path", "shape", d=_outline(layout, area, places))
        highest = min(place.imag for place in places)
        across = [place.real for place in places]
        above = 0 if layout.measure else geometry.SQUARE / 2
        label_at = complex((min(across) + max(across)) / 2, highest - above)
        lift = "-0.7em"
    if area.marking is Marking.OBJECTIVE:
        pennant = tag("path", "pennant", d=_PENNANT)
        shape += placed(sum(places) / len(places), pennant, scale=geometry.coarseness(board))
    if area.marking is Marking.ZONE:
        label_at, lift = sum(places) / len(places), None
    if area.label and area.marking not in _UNLABELLED:
        shape += tag("text", "label", text(area.label), x=label_at.real, y=label_at.imag, dy=lift)
    owner = "" if area.side is None else f" {side_class(area.side)}"
    return tag("g", f"area {area.marking.replace(' ', '-')}{owner}", shape)


def _outline(layout: Layout, area: Area, places: list[complex]) -> str:
    if layout.measure:
        return geometry.line_path(places) + "z"
    return geometry.cells_path(geometry.outlines(layout, area.points))


def _line(places: list[complex], marking: Marking) -> str:
    """A line that ends in an arrow, or in a cross where something is in the way."""
    heading = degrees(phase(places[-1] - places[-2]))
    head = "M-6-6L6 6M-6 6L6-6" if marking is Marking.BLOCKED else "M-9-6L0 0-9 6"
    turn = f"translate({pair(places[-1])}) rotate({heading:.0f})"
    line = tag("path", "line", d=geometry.line_path(places))
    return line + tag("path", "head", d=head, transform=turn)
