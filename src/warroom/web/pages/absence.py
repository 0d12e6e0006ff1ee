"""For a player who is not watching the page: whose turn it is, and what they have missed."""

from collections.abc import Sequence
from zlib import crc32

from fastapi import APIRouter, Response

from warroom.play.views import Line
from warroom.web.access import SeatAccess, Seated
from warroom.web.seat_state import State
from warroom.web.templating import page

router = APIRouter(prefix="/battles/{battle}/{seat}")

MOST_LINES = 40


def is_awaited(at: SeatAccess, state: State) -> bool:
    """Whether play waits for the person in this seat, and not for a bot or a fellow player."""
    if state.held and at.player in state.awaited_players:
        return True
    return any(
        (each.seat, each.player) == (at.seat, at.player) and not state.control.answers(each)
        for each in state.view.questions
    )


def bookmark(log: Sequence[Line]) -> str:
    """Where a reader of the whole log has got to: its length, and a digest of its last line."""
    return f"{len(log)}-{_digest(log[-1]) if log else ''}"


def _digest(line: Line) -> str:
    return str(crc32(f"{line.clock} {line.event.text}".encode(errors="replace")))


def _lines_read(log: Sequence[Line], mark: str, over: bool) -> int | None:
    """None if the line has been undone. The end of a battle adds secrets above it."""
    length, _, digest = mark.partition("-")
    if not (digest and length.isdecimal() and len(length) < 10 and int(length)):
        return 0
    places = range(int(length) - 1, len(log))
    return next(
        (n + 1 for n in (places if over else places[:1]) if _digest(log[n]) == digest), None
    )


@router.get("/since")
def since(at: Seated, mark: str = "") -> Response:
    """What has happened since a `bookmark`. The page is empty if nothing has."""
    with at.reading() as battle:
        log, over = battle.log(at.seat), bool(battle.outcome)
    read = _lines_read(log, mark, over)
    first = max(len(log) - 5, 0) if read is None else read
    shown = max(first, len(log) - MOST_LINES)
    return page(
        "battle/since.html",
        at=at,
        undone=read is None and not over,
        first=first,
        shown=shown,
        log=log[shown:],
    )
