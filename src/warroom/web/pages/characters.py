"""The characters' cards on a battle's page, and the forms that they open."""

from collections.abc import Sequence
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.armies.characters.hooks import Aim
from warroom.armies.characters.model import Health
from warroom.engine.errors import NotOpen
from warroom.engine.picture import CharacterCard
from warroom.play.views import Line, Offer
from warroom.web.access import Seated
from warroom.web.api.analysis import OddsJobs
from warroom.web.api.characters import odds_of, open_exploit
from warroom.web.seat_state import State
from warroom.web.templating import page
from warroom.web.waiting import waiting

router = APIRouter(prefix="/battles/{battle}/{seat}")

LATEST_LINES = 4


class ShownCharacter(NamedTuple):
    card: CharacterCard
    own: bool
    """They belong to the player whose page this is."""
    played_by: str
    whereabouts: str
    acts: dict[str, Offer]
    """What the seat may do about them, by the first word of its key: exploit, fate or aim."""
    latest: list[Line]
    """What has just befallen them, if they are the player's own or await the GM's word."""


def shown_characters(
    state: State, offers: Sequence[Offer], log: Sequence[Line]
) -> list[ShownCharacter]:
    holders = {each: key for key, p in state.control.players.items() for each in p.characters}
    acts: dict[str | None, dict[str, Offer]] = {}
    for act in offers:
        acts.setdefault(act.character, {})[act.key.partition("-")[0]] = act

    def shown(card: CharacterCard) -> ShownCharacter:
        holder = holders.get(card.id)
        own, name = holder == state.player, state.control.players[holder].name if holder else ""
        latest = _latest(card, log) if own or card.awaits_gm else []
        where = card.fate or _with_whom(card, state.view.sides[card.side])
        return ShownCharacter(card, own, name, where, acts.get(card.id, {}), latest)

    return [*map(shown, state.view.picture.characters)]


def _with_whom(card: CharacterCard, army: str) -> str:
    gone = card.health in (Health.CAPTURED, Health.DEAD)
    return "" if gone or card.unit == army else f"With {card.unit}"


def _latest(card: CharacterCard, log: Sequence[Line]) -> list[Line]:
    """From their last exploit or peril on."""
    theirs = [each for each in log if card.name in each.event.characters][-LATEST_LINES:]
    starts = (at for at, each in enumerate(theirs) if each.event.kind in ("exploit", "peril"))
    return theirs[max(starts, default=0) :]


@router.get("/exploits/{character}")
async def exploit_form(
    request: Request, at: Seated, character: str, service: OddsJobs, odds_for: Aim | None = None
) -> Response:
    """The page asks again with the chosen aim, so that the form never waits for the odds."""
    async with waiting(request):
        odds = await odds_of(at, character, odds_for, service) if odds_for else None
    exploit = await run_in_threadpool(open_exploit, at, character)
    return page("characters/exploit.html", odds=odds, at=at, **exploit._asdict())


@router.get("/fates/{character}")
def fate_form(at: Seated, character: str) -> Response:
    with at.reading() as battle:
        offers = at.role.offers(battle)
    for act in offers:
        if act.key == f"fate-{character}":
            return page("characters/fate.html", act=act)
    raise NotOpen("That is not on offer any more.")
