"""One battle leads to the next, and its players come along without scanning a new link."""

from contextlib import suppress
from dataclasses import replace

from warroom.engine.errors import WarroomError
from warroom.engine.seats import SIDES, Seat
from warroom.web.access import Sitting
from warroom.web.hall import Hall

_NOTE = "sequel"


def carry_seats(hall: Hall, earlier: int, later: int) -> None:
    """Only a side that keeps its name and its place keeps its player or its bot."""
    old, new = hall.room(earlier), hall.room(later)
    kept = [Seat.of(side) for side in SIDES if old.sides[side] == new.sides[side]]
    control = replace(
        old.control,
        bots={seat: bot for seat, bot in old.control.bots.items() if seat in kept},
        links=tuple(seat for seat in old.control.links if seat in kept),
    )
    with suppress(WarroomError):  # The GM then plays both sides, as in any new battle.
        new.seat_players(control if control.bots else replace(control, solo=None))
    # The links are noted as they are now, so that one revoked later is not handed out afresh.
    links = {
        seat: f"/battles/{later}/{seat}?token={hall.token(later, seat)}"
        for seat in (*new.control.links, Seat.AUDIENCE)
    }
    hall.library.set_note(earlier, _NOTE, {**links, Seat.GM: f"/battles/{later}"})
    old.announce()


def way_on(at: Sitting) -> str | None:
    """Where this sitting joins the next battle, if the GM has begun one with a place for it."""
    links: dict[str, str] = at.room.library.note(at.room.number, _NOTE) or {}
    return links.get(Seat.GM if at.host and at.seat is not Seat.AUDIENCE else at.seat)
