"""One battle leads to the next, and its players come along without scanning a new link."""

from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec import Struct

from warroom.app.live_battle import LiveBattle
from warroom.app.seating import players_carried_over
from warroom.app.wars import awaited_battles
from warroom.engine.errors import NotOpen, WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES, Seat
from warroom.library.store import Missing
from warroom.play.battle import Battle
from warroom.web.access import SeatAccess
from warroom.web.services import Services

_NOTE = "sequel"


class _Sequel(Struct, frozen=True):
    battle: int
    tokens: dict[str, str]
    """As they were when it began, so that one revoked later is not handed out afresh."""


def start(
    services: Services, scenario: Scenario, after: int | None, same: Collection[int] = ()
) -> str:
    """Starts a battle, which may follow an earlier one, and gives its address.

    `same` are the sides that the GM says are the earlier ones, whatever they are now called.
    After a war, it is one of the battles that the war awaits.
    """
    if after and (war := _war(services, after)):
        return f"/battles/{_open_in_the_war(war, scenario)}"
    number = services.library.add(Battle(scenario))
    if after:
        with suppress(WarroomError):  # The earlier battle may have been deleted meanwhile.
            _carry_seats(services, after, number, same)
    return f"/battles/{number}"


def _war(services: Services, number: int) -> LiveBattle | None:
    with suppress(WarroomError):
        if (live := services.live_battle(number)).is_war:
            return live
    return None


def _open_in_the_war(live: LiveBattle, scenario: Scenario) -> int:
    with live.reading() as war:
        awaited = next((each for each in awaited_battles(war) if each.is_fought_in(scenario)), None)
        if awaited is None:
            raise NotOpen("The war no longer waits for this battle. Look at the war again.")
        number = awaited.open(live.library, live.number, live.control, scenario)
    live.announce()
    return number


def held_sides(services: Services, battle: int) -> list[dict[str, object]]:
    """The sides that have a link or a bot to lose."""
    with suppress(Missing):
        if (live := services.live_battle(battle)).is_war:
            return []
        held = dict.fromkeys(live.control.bots, "bot") | dict.fromkeys(live.control.links, "player")
        return [
            {"side": side, "name": live.sides[side], "held_by": held[Seat.of(side)]}
            for side in SIDES
            if Seat.of(side) in held
        ]
    return []


def _carry_seats(services: Services, earlier: int, later: int, same: Collection[int]) -> None:
    """Only a side that is the same, or keeps its name and its place, keeps its link or its bot."""
    old, new = services.live_battle(earlier), services.live_battle(later)
    kept = [Seat.of(side) for side in SIDES if side in same or old.sides[side] == new.sides[side]]
    with old.reading() as battle:
        before = battle.view().picture
    with new.reading() as battle:
        players = players_carried_over(old.control.players, before, battle)
    with suppress(WarroomError):  # The GM then plays both sides, as in any new battle.
        new.seat_players(old.control.keeping(kept, players))
    tokens = {seat: services.token(later, seat) for seat in new.control.linked}
    services.library.set_note(earlier, _NOTE, _Sequel(later, tokens))
    old.announce()


def next_battle_url(at: SeatAccess) -> str | None:
    """Where this seat joins the next battle, if the GM has begun one with a place for it."""
    library = at.live.library
    try:
        sequel = msgspec.convert(library.note(at.live.number, _NOTE), _Sequel)
    except (ValueError, msgspec.ValidationError):  # There is none, or its note is damaged.
        return None
    if library.listing(sequel.battle).deleted:
        return None
    if at.host and at.seat is not Seat.AUDIENCE:
        return f"/battles/{sequel.battle}"
    token = sequel.tokens.get(at.name)
    return f"/battles/{sequel.battle}/{at.name}?token={token}" if token else None
