"""Who is asking. A route takes `GM` or `Seated`, and is not reached without the right token."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse
from pydantic import Field

from warroom.app.live_battle import LiveBattle
from warroom.app.roles import Role
from warroom.app.seating import ANY_SIDE, PLAYER_ID
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.web.limits import Allowance
from warroom.web.services import Services

_SEATS = (Seat.GM, Seat.AUDIENCE, *ANY_SIDE)

BattleId = Annotated[int, Field(ge=1, lt=2**63)]
SeatName = Annotated[str, Field(pattern=f"^({'|'.join(_SEATS)}|{PLAYER_ID})$")]
"""A seat's name, or a player's id."""

_COOKIE_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class SeatAccess:
    live: LiveBattle
    seat: Seat
    """Whose view applies. Pass it to every method of the battle that shows something."""
    host: bool
    """The asker holds the GM's token, which may sit in any seat."""
    player: str = ""
    """Their id, if the seat is a player's."""

    @property
    def name(self) -> str:
        """The seat as links and routes name it."""
        return self.player or self.seat

    @property
    def role(self) -> Role:
        if self.player:
            return Role.of_player(self.seat, self.player)
        if self.host and self.seat is Seat.AUDIENCE and self.live.has_common_screen:
            return Role.at_one_screen(self.live.control)
        return Role.in_seat(self.live.control, self.seat, host=self.host)

    @property
    def gm(self) -> bool:
        return self.role.gm

    @property
    def url(self) -> str:
        return f"/battles/{self.live.number}/{self.name}"

    @property
    def api(self) -> str:
        return f"/api{self.url}"

    def reading(self) -> AbstractContextManager[Battle]:
        """The battle under its lock. Use it in a plain `def` route, off the event loop."""
        return self.live.reading()


class PeekNeeded(HTTPException):
    """A solo player asked for the view of a seat other than their own."""

    def __init__(self, own_url: str) -> None:
        super().__init__(403, "That would show the bot's secrets. Peek first; peeking is logged.")
        self.own_url = own_url


def _cookie(connection: HTTPConnection, whose: str) -> str:
    """Browsers share cookies between ports, so the name keeps two servers apart."""
    return f"warroom-{whose}-{connection.url.port}"


def _tokens(connection: HTTPConnection) -> Iterator[str]:
    """A token that is stated outranks the cookies, so that a revoked link fails for everyone."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    stated = connection.query_params.get("token") or (scheme.casefold() == "bearer" and bearer)
    if stated:
        yield stated
        return
    for whose in ("gm", "seat"):
        if token := connection.cookies.get(_cookie(connection, whose)):
            yield token


def _refusal(connection: HTTPConnection, advice: str) -> HTTPException:
    if any(_tokens(connection)):
        return HTTPException(403, f"This link does not open this page, or not any more. {advice}")
    return HTTPException(401, f"A link with a token is needed here. {advice}")


def holds_gms_token(connection: HTTPConnection) -> bool:
    return any(map(connection.app.state.services.admits, _tokens(connection)))


def allowance(connection: HTTPConnection) -> Allowance:
    """That of the token by which the asker was let in."""
    admitted: Allowance = connection.state.allowance
    return admitted


def _count(connection: HTTPConnection, allowed: Allowance) -> None:
    """A request counts once, however many of its dependencies check its token."""
    if not hasattr(connection.state, "allowance"):
        connection.state.allowance = allowed
        allowed.count_request()


async def gm(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    if not holds_gms_token(connection):
        raise _refusal(connection, "The GM's link is printed in the terminal where warroom runs.")
    _count(connection, services.allowance())
    return services


def holder(connection: HTTPConnection, battle: int, seat: str) -> str | None:
    """Whose token the asker holds, of those that admit to this seat: the GM's or its own."""
    services: Services = connection.app.state.services
    if holds_gms_token(connection):
        return Seat.GM
    tokens = _tokens(connection)
    own = seat != Seat.GM and any(services.admits(token, battle, seat) for token in tokens)
    return seat if own else None


def seated(connection: HTTPConnection, battle: BattleId, seat: SeatName) -> SeatAccess:
    services: Services = connection.app.state.services
    if (held := holder(connection, battle, seat)) is None:
        raise _refusal(connection, "Ask the GM for your seat's link.")
    host = held is Seat.GM
    _count(connection, services.allowance() if host else services.allowance(battle, seat))
    live = services.live_battle(battle)
    if player := live.control.players.get(seat):
        return SeatAccess(live, player.seat, host, seat)
    if seat not in _SEATS[: 2 + len(live.sides)]:
        raise _refusal(connection, "The battle has no such player now.")
    if host and (solo := live.control.solo) and live.needs_peek(Seat(seat)):
        raise PeekNeeded(SeatAccess(live, solo, host).url)
    return SeatAccess(live, Seat(seat), host)


GM = Annotated[Services, Depends(gm)]
Seated = Annotated[SeatAccess, Depends(seated)]
"""For a route whose path starts with /battles/{battle}/{seat} or /api/battles/{battle}/{seat}."""


def admit(connection: HTTPConnection, token: str, at: SeatAccess | None = None) -> RedirectResponse:
    """Moves a link's token into a cookie, out of the address bar and off the television."""
    response = RedirectResponse(connection.url.path, 303)
    if at is None or at.host:
        name, paths = _cookie(connection, "gm"), ["/"]
    else:
        name, paths = _cookie(connection, "seat"), [at.url, at.api]
    secure = connection.url.scheme == "https"
    for path in paths:
        response.set_cookie(
            name, token, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="lax"
        )
    return response
