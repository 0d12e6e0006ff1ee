"""The names on a map, each put where it covers no other name, no counter and no objective.

A name that finds no room is shortened, and then left out. Text is drawn to the width that was
allowed for it, so this holds in any font.
"""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import ceil, tau
from textwrap import wrap
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from warroom.engine.board import Board
from warroom.engine.picture import Area, Counter, Marking, Picture
from warroom.files.drawing import areas, counters, geometry
from warroom.files.drawing.geometry import SQUARE
from warroom.files.drawing.markup import pair, tag, text
from warroom.text.wording import shortened

MOST_NAMED = 400
"""With more counters than this on the board, only places are named."""
_LONGEST = 26
_LINE = 1.12
_CLOSE = 0.48 * SQUARE
"""Letters no higher than this leave room to spell out a stance."""
_WAYS = tuple(rect(1, tau * eighths / 8) for eighths in (0, 4, 2, 6, 1, 7, 3, 5))
"""Turns from the side on which a label is best put, in order of preference."""


class _Box(NamedTuple):
    middle: complex
    half: complex

    def meets(self, other: "_Box") -> bool:
        apart, reach = self.middle - other.middle, self.half + other.half
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag

    def edge(self, way: complex) -> complex:
        """Where a line from its middle leaves it."""
        across = self.half.real / (abs(way.real) or 1e-9)
        return self.middle + way * min(across, self.half.imag / (abs(way.imag) or 1e-9))


class _Sheet:
    """The room that is taken on a map."""

    def __init__(self, corner: complex) -> None:
        self.corner = corner
        self._taken: dict[tuple[int, int], set[_Box]] = defaultdict(set)

    def _squares(self, box: _Box) -> Iterator[set[_Box]]:
        low, high = ((box.middle + way * box.half) / (3 * SQUARE) for way in (-1, 1))
        across = range(int(low.real), int(high.real) + 1)
        return (self._taken[at] for at in product(across, range(int(low.imag), int(high.imag) + 1)))

    def take(self, box: _Box) -> None:
        for square in self._squares(box):
            square.add(box)

    def give_up(self, box: _Box) -> None:
        for square in self._squares(box):
            square.discard(box)

    def has_room(self, box: _Box) -> bool:
        low, spare = box.middle - box.half, self.corner - box.middle - box.half
        if min(low.real, low.imag, spare.real, spare.imag) < 0:
            return False
        return not any(box.meets(other) for square in self._squares(box) for other in square)


class _Label(NamedTuple):
    box: _Box
    lines: Sequence[str]
    points_at: complex | None = None


def usual_size(board: Board) -> float:
    """A height of letters that suits a map as wide as a page."""
    corner = geometry.extent(board.layout, board.size)
    return max(9, max(corner.real, corner.imag) / 72)


def draw_labels(
    board: Board, picture: Picture, size: float, clear: Iterable[tuple[complex, float]] = ()
) -> str:
    """`size` is the height of the letters, and `clear` gives more circles to keep off."""
    layout, sheet = board.layout, _Sheet(geometry.extent(board.layout, board.size))
    standing = {each: geometry.centre(layout, each.at) for each in picture.counters if each.at}
    marked = [each for each in picture.areas if each.points]
    for counter, at in standing.items():
        for offset, half in counters.footprint(counter):
            sheet.take(_Box(at + offset, half))
    for at, radius in clear:
        sheet.take(_Box(at, radius * (1 + 1j)))
    for area in marked:
        if area.marking is Marking.OBJECTIVE:
            sheet.take(_pennant(board, area))
    objectives = [each for each in marked if each.marking is Marking.OBJECTIVE and each.label]
    drawn = [_objective(board, sheet, each, size) for each in objectives]
    # From so far off that a name would dwarf its counter, it would not say which it meant.
    if len(standing) <= MOST_NAMED and size <= (1.1 if layout.measure else 0.5) * SQUARE:
        drawn += _counters(sheet, standing, size)
    drawn += (_area(board, sheet, each, size) for each in marked if each not in objectives)
    for patch in board.patches[:MOST_NAMED]:
        low, high = geometry.bounds([geometry.centre(layout, at) for at in patch.outline])
        places = ((low + high) / 2, complex((low + high).real / 2, high.imag + size))
        drawn.append(_first_free(sheet, places, patch.name, "place", size))
    return tag("g", "", "".join(drawn), font_size=size, stroke_width=size * 0.26)


def _pennant(board: Board, area: Area) -> _Box:
    return _Box(areas.middle(board, area), (14 + 16j) * geometry.coarseness(board))


def _objective(board: Board, sheet: _Sheet, area: Area, size: float) -> str:
    """An objective is named even in a crowd, from as far off as need be."""
    flag, lines = _pennant(board, area), [shortened(area.label, _LONGEST)]
    half = _half(lines, size) + size * (0.35 + 0.15j)
    for gap in range(10):
        if label := _beside(sheet, flag, -1j, half, lines, (0.2 + 1.2 * gap) * size):
            sheet.take(label.box)
            corner = label.box.middle - half
            plate = {"x": corner.real, "y": corner.imag, "rx": size / 5}
            plaque = tag("rect", width=2 * half.real, height=2 * half.imag, **plate)
            return _written(label, f"objective {counters.side_class(area.side)}", size, plaque)
    return ""


def _area(board: Board, sheet: _Sheet, area: Area, size: float) -> str:
    if not areas.is_labelled(area):
        return ""
    at, lift = areas.label_place(board, area)
    places = (at - 1j * size * (lift + step) for step in (0, 1.3, -1.3, 2.6, -2.6))
    return _first_free(sheet, places, area.label, counters.side_class(area.side), size)


def _first_free(
    sheet: _Sheet, places: Iterable[complex], words: str, classes: str, size: float
) -> str:
    lines = [shortened(words, _LONGEST)]
    for box in (_Box(at, _half(lines, size)) for at in places if words):
        if sheet.has_room(box):
            sheet.take(box)
            return _written(_Label(box, lines), classes, size)
    return ""


def _counters(sheet: _Sheet, standing: dict[Counter, complex], size: float) -> Iterator[str]:
    """Every counter gets its shortest label before any gets a longer one."""
    among_stands = any(each.base and each.base[1] for each in standing)
    placed: dict[Counter, _Label] = {}
    for rank in range(3 if size <= _CLOSE else 2):
        for counter, at in standing.items():
            if not counter.name.strip() or (rank and counter not in placed):
                continue
            if rank:
                sheet.give_up(placed[counter].box)
            offset, half = counters.reach(counter)
            own, behind = _Box(at + offset, half), counters.behind(counter)
            for lines in _wordings(counter, among_stands)[rank]:
                if label := _beside(sheet, own, behind, _half(lines, size), lines, size * 0.12):
                    placed[counter] = label
                    break
            if counter in placed:
                sheet.take(placed[counter].box)
    for counter, label in placed.items():
        stance = counters.stance(counter)
        yield _written(label, counters.side_class(counter.side), size, "", stance, counter.id)


def _wordings(counter: Counter, among_stands: bool) -> list[list[list[str]]]:
    """Three ranks of labels, from the shortest. A table's counters go by id, as in the log."""
    name = shortened(
        counter.name.removesuffix(f" {counter.id}") if counter.base else counter.name, _LONGEST
    )
    folded = wrap(name, max(len(name) * 2 // 3, 6), break_long_words=False)
    least, more = [[name], folded], list[list[str]]()
    if counter.base and (counter.base[1] or not among_stands):
        least = [[counter.id]]
        in_squad = counter.group and not counter.base[1]
        more = [] if in_squad else [[f"{name} ({counter.id})"], [name, f"({counter.id})"]]
    stance = counters.stance(counter)
    return [least, more, [[*lines, stance] for lines in more or least if stance]]


def _beside(
    sheet: _Sheet, own: _Box, best: complex, half: complex, lines: Sequence[str], gap: float
) -> _Label | None:
    best = rect(1, round(phase(best) / tau * 4) * tau / 4)
    for way in (best * turn for turn in _WAYS):
        across, down = round(way.real), round(way.imag)
        reach = own.half + half + gap * (1 + 1j)
        box = _Box(own.middle + complex(across * reach.real, down * reach.imag), half)
        if sheet.has_room(box):
            towards = box.middle - own.middle
            plain = not (across and down) and gap < half.imag
            return _Label(box, lines, None if plain else own.edge(towards) - towards / abs(towards))
    return None


def _written(
    label: _Label,
    classes: str,
    size: float,
    under: str = "",
    stance: str = "",
    of: str | None = None,
) -> str:
    middle, lines = label.box.middle, label.lines
    if label.points_at is not None:
        line = f"M{pair(label.points_at)}L{pair(label.box.edge(label.points_at - middle))}"
        under = tag("path", d=line, stroke_width=size / 9) + under
    written = (
        tag(
            "text",
            "stance" if number and line == stance else "",
            text(line),
            x=middle.real,
            y=middle.imag + size * (_LINE * (number - (len(lines) - 1) / 2) + 0.35),
            textLength=_width(line) * size * (0.9 if number and line == stance else 1),
            lengthAdjust="spacingAndGlyphs",
        )
        for number, line in enumerate(lines)
    )
    return tag("g", f"name {classes}", under + "".join(written), data_of=of)


def _half(lines: Sequence[str], size: float) -> complex:
    widest = max(map(_width, lines), default=0)
    return complex(widest + 0.3, _LINE * len(lines) + 0.08) * size / 2


def _width(line: str) -> float:
    """About its width in bold type, in heights of its letters."""
    return ceil(sum(map(_letter, line)) * 10) / 10


def _letter(letter: str) -> float:
    if combining(letter):
        return 0
    if east_asian_width(letter) in "WF":
        return 1
    if letter in "mwMW":
        return 0.85
    if letter in " iljtfrI'.,:;-()":
        return 0.31
    return 0.7 if letter.isupper() else 0.57
