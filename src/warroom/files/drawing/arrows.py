"""Broad arrows that show who went where between two pictures."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.board import Board
from warroom.engine.picture import Picture
from warroom.engine.seats import Side
from warroom.files.drawing import geometry
from warroom.files.drawing.counters import reach, side_class
from warroom.files.drawing.geometry import SQUARE
from warroom.files.drawing.markup import pair, tag

_TOGETHER = 2.3 * SQUARE
"""Counters that start and end within this of another of their side share its arrow."""


class _Move(NamedTuple):
    side: Side | None
    start: complex
    end: complex
    clearance: float


class Arrow(NamedTuple):
    svg: str
    head: tuple[complex, float]
    """The middle and the radius of its head, which no name should hide."""


def arrows_between(board: Board, before: Picture, after: Picture) -> list[Arrow]:
    scale = geometry.coarseness(board)
    near = max(_TOGETHER * scale, abs(geometry.extent(board.layout, board.size)) / 25)
    parties: list[list[_Move]] = []
    for move in _moves(board, before, after):
        for party in parties:
            lead = party[0]
            apart = max(abs(lead.start - move.start), abs(lead.end - move.end))
            if lead.side == move.side and apart <= near:
                party.append(move)
                break
        else:
            parties.append([move])
    return [arrow for party in parties if (arrow := _arrow(party, scale))]


def _moves(board: Board, before: Picture, after: Picture) -> Iterator[_Move]:
    stood = {each.id: each.at for each in before.counters}
    for counter in after.counters:
        if counter.at and (was := stood.get(counter.id)):
            start, end = (geometry.centre(board.layout, at) for at in (was, counter.at))
            if abs(end - start) >= SQUARE * 0.9:
                _, half = reach(counter)
                yield _Move(counter.side, start, end, min(half.real, half.imag) + 4)


def _arrow(party: list[_Move], scale: float) -> Arrow | None:
    """It widens from its tail, bends a little, and stops short of where they stand."""
    start = sum(each.start for each in party) / len(party)
    end = sum(each.end for each in party) / len(party)
    length = abs(end - start) - party[0].clearance
    if length <= 0:
        return None
    ahead = (end - start) / abs(end - start)
    half = min(5.5 * scale * len(party) ** 0.4, length / 5)
    neck, bend = length - 3.2 * half, length * 0.06j

    def at(along: float, across: float, bent: complex = 0) -> str:
        return pair(start + ahead * (complex(along, across) + bent))

    outline = (
        f"M{at(0, -half / 3)}Q{at(neck / 2, -half * 0.7, bend)} {at(neck, -half)}"
        f"L{at(neck, -2.2 * half)}L{at(length, 0)}L{at(neck, 2.2 * half)}L{at(neck, half)}"
        f"Q{at(neck / 2, half * 0.7, bend)} {at(0, half / 3)}z"
    )
    drawn = tag("path", f"arrow {side_class(party[0].side)}", d=outline, stroke_width=1.2 * scale)
    return Arrow(drawn, (start + ahead * (length - 2 * half), 1.5 * half))
