"""Who plays each seat, and the links that admit them."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.library.store import EVERY_BATTLE
from warroom.web.access import GM, BattleId
from warroom.web.api.replies import gives, reply
from warroom.web.control import Control
from warroom.web.hall import Hall

router = APIRouter(prefix="/api", tags=["seats"])


class Invitation(Struct, frozen=True):
    token: str
    link: str


class Seating(Struct, frozen=True):
    control: Control
    invitations: dict[Seat, Invitation]
    """For the audience, and for each side in `control.links`."""


def seating(hall: Hall, battle: int, request: Request) -> Seating:
    control, origin = hall.room(battle).control, hall.lan_origin or _origin(request)
    tokens = {seat: hall.token(battle, seat) for seat in (*control.links, Seat.AUDIENCE)}
    invitations = {
        seat: Invitation(token, f"{origin}/battles/{battle}/{seat}?token={token}")
        for seat, token in tokens.items()
    }
    return Seating(control, invitations)


def _origin(request: Request) -> str:
    """Behind a proxy, only the Origin is sure to be the address in the browser."""
    return request.headers.get("origin") or str(request.base_url).rstrip("/")


@router.get("/battles/{battle}/seats", responses=gives(Seating))
def show_seats(hall: GM, battle: BattleId, request: Request) -> Response:
    return reply(seating(hall, battle, request))


@router.put("/battles/{battle}/seats", responses=gives(Seating))
def seat_players(hall: GM, battle: BattleId, control: Control, request: Request) -> Response:
    """A side that is no longer played from a link has its link revoked."""
    room = hall.room(battle)
    dropped = set(room.control.links) - set(control.links)
    room.seat_players(control)
    for seat in dropped:
        hall.token(battle, seat, renew=True)
    return reply(seating(hall, battle, request))


@router.post("/battles/{battle}/seats/{seat}/revoke", responses=gives(Seating))
def revoke_link(hall: GM, battle: BattleId, seat: Seat, request: Request) -> Response:
    """Shuts out whoever holds the seat's link, and makes a new one."""
    if seat is Seat.GM:
        raise WarroomError("The GM's link opens every battle. Revoke it at /api/revoke.")
    hall.token(hall.room(battle).number, seat, renew=True)
    return reply(seating(hall, battle, request))


@router.post("/revoke", responses=gives(Invitation))
def revoke_gm_link(hall: GM, request: Request) -> Response:
    """Shuts out whoever holds the GM's link, and makes a new one."""
    token = hall.token(EVERY_BATTLE, Seat.GM, renew=True)
    return reply(Invitation(token, f"{_origin(request)}/?token={token}"))
