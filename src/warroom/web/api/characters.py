"""What a player sees before committing to an exploit. The exploit itself is an act."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.analysis.exploits import ExploitOdds
from warroom.analysis.review import has_quick_odds
from warroom.app.odds_service import OddsService
from warroom.armies.characters.chances import RiskChances
from warroom.armies.characters.hooks import Aim
from warroom.engine.acts import ActKind
from warroom.engine.errors import NotOpen
from warroom.play.views import Offer
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.analysis import OddsJobs
from warroom.web.api.replies import gives, reply
from warroom.web.waiting import waiting

router = APIRouter(prefix="/api/battles/{battle}/{seat}/exploits/{character}", tags=["characters"])


class OpenExploit(NamedTuple):
    act: Offer
    chances: list[RiskChances]
    has_odds: bool


def open_exploit(at: SeatAccess, character: str) -> OpenExploit:
    """The refusal is the same for a character who is hidden as for one who does not exist."""
    with at.reading() as battle:
        offers = (each for each in at.role.offers(battle) if each.kind is ActKind.EXPLOIT)
        if not (act := next((each for each in offers if each.character == character), None)):
            raise NotOpen("That exploit is not open to this seat now. Look at the table again.")
        return OpenExploit(act, battle.chances(at.role.actor, character), has_quick_odds(battle))


async def odds_of(
    at: SeatAccess, character: str, aim: Aim | None, service: OddsService
) -> ExploitOdds:
    if not (await run_in_threadpool(open_exploit, at, character)).has_odds:
        raise NotOpen("An exploit's odds are worked out only where the battle has live odds.")
    return await service.exploit_odds(at.live, at.seat, character, aim)


@router.get("", responses=gives(list[RiskChances]))
def show_chances(at: Seated, character: str) -> Response:
    """For each risk: the chances of success and of harm, and what success gives for each aim."""
    return reply(open_exploit(at, character).chances)


@router.get("/odds", responses=gives(ExploitOdds))
async def show_exploit_odds(
    request: Request, at: Seated, character: str, service: OddsJobs, aim: Aim | None = None
) -> Response:
    """The side's chance of winning, now and after success, on what the seat knows. Not on a map."""
    async with waiting(request):
        return reply(await odds_of(at, character, aim, service))
