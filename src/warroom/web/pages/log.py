"""A seat's log as a page of its own, one stretch at a time."""

from collections.abc import Iterable

from fastapi import APIRouter, Response

from warroom.play.views import Line
from warroom.web.access import Seated
from warroom.web.templating import page

router = APIRouter(prefix="/battles/{battle}/{seat}")

STRETCH = 200
"""The most lines of a log that any page holds."""


def secret_lines(log: Iterable[Line]) -> list[Line]:
    return [line for line in log if line.tells_a_secret]


@router.get("/log")
def stretch(at: Seated, start: int = 0, secrets: bool = False) -> Response:
    """The stretch that holds line `start`, counting from 0, or else the nearest."""
    with at.reading() as battle:
        log, over = battle.log(at.seat), bool(battle.outcome)
    log = secret_lines(log) if secrets else log
    starts = range(0, len(log), STRETCH)
    start = max(min(start, len(log) - 1), 0) // STRETCH * STRETCH
    return page(
        "battle/stretch.html",
        at=at,
        over=over,
        secrets=secrets,
        shown=log[start : start + STRETCH],
        start=start,
        total=len(log),
        stretch=STRETCH,
        clocks={each: log[each].clock for each in starts},
    )
