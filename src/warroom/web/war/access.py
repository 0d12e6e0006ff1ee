"""A war as one seat knows it, and the ways from a war into its battles and back."""

from typing import Annotated

from fastapi import Depends
from msgspec import Struct

from warroom.app.wars import FACTIONS_NOTE, WAR_NOTE, AwaitedBattle, awaited_battles, known_war
from warroom.engine.board import Point
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play import views
from warroom.play.battle import Battle
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.play import WithGmPowers
from warroom.web.services import Services

DAYS_MARKED = 3
"""For which a battle stays on the map."""


async def _at_war(at: Seated) -> SeatAccess:
    if not at.live.is_war:
        raise NotOpen("This is a single battle, and not a campaign.")
    return at


AtWar = Annotated[SeatAccess, Depends(_at_war)]


async def _as_gm(at: AtWar, _: WithGmPowers) -> SeatAccess:
    return at


AsGm = Annotated[SeatAccess, Depends(_as_gm)]


def known_battles(at: SeatAccess, war: Battle) -> list[AwaitedBattle]:
    """Those that wait for people, and that the seat has a part in.

    The audience knows of a battle only if every faction that people play is in it.
    """
    control = at.live.control
    playing = known_war(war, at.seat).factions
    people = [seat for seat in control.people(war.sides) if not playing[seat.side or 0].out]
    knowers = {Seat.GM: [], Seat.AUDIENCE: people}.get(at.seat, [at.seat])
    return [
        each
        for each in awaited_battles(war)
        if not control.is_between_bots(each.question)
        and all(seat in each.question.concerns for seat in knowers)
    ]


def find_battle(at: SeatAccess, war: Battle, question: str) -> AwaitedBattle:
    for each in known_battles(at, war):
        if each.question.id == question:
            return each
    raise NotOpen("The war does not wait for that battle. Look at the table again.")


def in_fog(war: Battle, seat: Seat) -> bool:
    return views.viewing_seat(war.record, seat).side is not None


def battle_sites(at: SeatAccess, war: Battle) -> list[Point]:
    """Where the seat knows that there is fighting, or was lately."""
    known = known_war(war, at.seat)
    lately = {each.at for each in known.state.fought if each.day >= known.day - DAYS_MARKED}
    return sorted(lately | {each.choice.encounter.at for each in known_battles(at, war)})


def way_in(services: Services, at: SeatAccess, awaited: AwaitedBattle, number: int) -> str:
    """The seat's address in one of `known_battles`. Whoever has no seat there watches."""
    if at.gm:
        return f"/battles/{number}"
    control = services.live_battle(number).control
    seat = at.player or awaited.battle_seats.get(at.seat, Seat.AUDIENCE)
    seat = seat if seat in control.linked else Seat.AUDIENCE
    return f"/battles/{number}/{seat}?token={services.lend(at.live.number, at.name, number, seat)}"


class WayBack(Struct, frozen=True):
    url: str
    name: str


def way_back(at: SeatAccess) -> WayBack | None:
    """From a battle to the war that it belongs to. The browser still holds the war's token."""
    library = at.live.library
    if not (war := library.note(at.live.number, WAR_NOTE)):
        return None
    if (listing := library.listing(war)).deleted:
        return None
    factions = library.note(at.live.number, FACTIONS_NOTE)
    own = at.player or (at.seat if at.seat.side is None else factions[at.seat.side])
    return WayBack(f"/battles/{war}" + f"/{own}" * (not at.gm), listing.name)
