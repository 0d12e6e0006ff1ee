"""Who plays each seat, and the links that admit them."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from warroom.app.seating import Control
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.library.store import EVERY_BATTLE
from warroom.web.access import GM, BattleId, SeatName
from warroom.web.api.replies import gives, reply
from warroom.web.services import Services

router = APIRouter(prefix="/api", tags=["seats"])


class Invitation(Struct, frozen=True):
    token: str
    link: str


class Seating(Struct, frozen=True):
    control: Control
    invitations: dict[str, Invitation]
    """For the audience, each side in `control.links`, and each of `control.players`."""


def seating(services: Services, battle: int, request: Request) -> Seating:
    control, origin = services.live_battle(battle).control, services.lan_origin or _origin(request)
    tokens = {seat: services.token(battle, seat) for seat in control.linked}
    invitations = {
        seat: Invitation(token, f"{origin}/battles/{battle}/{seat}?token={token}")
        for seat, token in tokens.items()
    }
    return Seating(control, invitations)


def _sides_of(control: Control) -> set[tuple[str, Seat]]:
    return {(key, each.seat) for key, each in control.players.items()}


def _origin(request: Request) -> str:
    """Behind a proxy, only the Origin is sure to be the address in the browser."""
    return request.headers.get("origin") or str(request.base_url).rstrip("/")


@router.get("/battles/{battle}/seats", responses=gives(Seating))
def show_seats(services: GM, battle: BattleId, request: Request) -> Response:
    return reply(seating(services, battle, request))


@router.put("/battles/{battle}/seats", responses=gives(Seating))
def seat_players(services: GM, battle: BattleId, control: Control, request: Request) -> Response:
    """It revokes the link of a side that is no longer played from one, or of a player who goes."""
    live = services.live_battle(battle)
    with live.reading():
        before = live.control
        live.seat_players(control)
        # A newcomer gets a new link too, in case the id was once somebody else's.
        changed = {player for player, _ in _sides_of(before) ^ _sides_of(control)}
        for seat in {*before.links} - {*control.links} | changed:
            services.token(battle, seat, renew=True)
    return reply(seating(services, battle, request))


@router.post("/battles/{battle}/seats/{seat}/revoke", responses=gives(Seating))
def revoke_link(services: GM, battle: BattleId, seat: SeatName, request: Request) -> Response:
    """Shuts out whoever holds the seat's link, and makes a new one."""
    if seat == Seat.GM:
        raise WarroomError("The GM's link opens every battle. Revoke it at /api/revoke.")
    services.token(services.live_battle(battle).number, seat, renew=True)
    return reply(seating(services, battle, request))


@router.post("/revoke", responses=gives(Invitation))
def revoke_gm_link(services: GM, request: Request) -> Response:
    """Shuts out whoever holds the GM's link, and makes a new one."""
    token = services.token(EVERY_BATTLE, Seat.GM, renew=True)
    return reply(Invitation(token, f"{_origin(request)}/?token={token}"))
