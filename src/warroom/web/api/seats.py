"""Who plays each seat, and the links that admit them."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from warroom.app.seating import Control
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.library.store import EVERY_BATTLE
from warroom.web.access import GM, BattleId
from warroom.web.api.replies import gives, reply
from warroom.web.services import Services

router = APIRouter(prefix="/api", tags=["seats"])


class Invitation(Struct, frozen=True):
    token: str
    link: str


class Seating(Struct, frozen=True):
    control: Control
    invitations: dict[Seat, Invitation]
    """For the audience, and for each side in `control.links`."""


def seating(services: Services, battle: int, request: Request) -> Seating:
    control, origin = services.live_battle(battle).control, services.lan_origin or _origin(request)
    tokens = {seat: services.token(battle, seat) for seat in (*control.links, Seat.AUDIENCE)}
    invitations = {
        seat: Invitation(token, f"{origin}/battles/{battle}/{seat}?token={token}")
        for seat, token in tokens.items()
    }
    return Seating(control, invitations)


def _origin(request: Request) -> str:
    """Behind a proxy, only the Origin is sure to be the address in the browser."""
    return request.headers.get("origin") or str(request.base_url).rstrip("/")


@router.get("/battles/{battle}/seats", responses=gives(Seating))
def show_seats(services: GM, battle: BattleId, request: Request) -> Response:
    return reply(seating(services, battle, request))


@router.put("/battles/{battle}/seats", responses=gives(Seating))
def seat_players(services: GM, battle: BattleId, control: Control, request: Request) -> Response:
    """A side that is no longer played from a link has its link revoked."""
    live = services.live_battle(battle)
    dropped = set(live.control.links) - set(control.links)
    live.seat_players(control)
    for seat in dropped:
        services.token(battle, seat, renew=True)
    return reply(seating(services, battle, request))


@router.post("/battles/{battle}/seats/{seat}/revoke", responses=gives(Seating))
def revoke_link(services: GM, battle: BattleId, seat: Seat, request: Request) -> Response:
    """Shuts out whoever holds the seat's link, and makes a new one."""
    if seat is Seat.GM:
        raise WarroomError("The GM's link opens every battle. Revoke it at /api/revoke.")
    services.token(services.live_battle(battle).number, seat, renew=True)
    return reply(seating(services, battle, request))


@router.post("/revoke", responses=gives(Invitation))
def revoke_gm_link(services: GM, request: Request) -> Response:
    """Shuts out whoever holds the GM's link, and makes a new one."""
    token = services.token(EVERY_BATTLE, Seat.GM, renew=True)
    return reply(Invitation(token, f"{_origin(request)}/?token={token}"))
