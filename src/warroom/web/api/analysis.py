"""Odds during a battle, and its review. Each reply waits for a worker process."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.analysis.odds import Odds, Worth
from warroom.analysis.review import has_quick_odds
from warroom.app.jobs.odds_tasks import Review
from warroom.app.odds_service import OddsService
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play import views
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.replies import gives, reply
from warroom.web.waiting import waiting

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["analysis"])


async def _odds_service(request: Request) -> OddsService:
    service: OddsService = request.app.state.services.odds
    return service


def _reviewing(at: Seated) -> SeatAccess:
    """Even the number of moments could betray a secret act, so a side waits for the end."""
    with at.reading() as battle:
        if views.viewing_seat(battle.record, at.seat) is not Seat.GM:
            raise NotOpen("The replay opens when the battle is over.")
    return at


OddsJobs = Annotated[OddsService, Depends(_odds_service)]
Reviewing = Annotated[SeatAccess, Depends(_reviewing)]


def _quick(at: SeatAccess) -> bool:
    with at.reading() as battle:
        return has_quick_odds(battle)


async def current_odds(at: SeatAccess, service: OddsService) -> Odds:
    quick = await run_in_threadpool(_quick, at)
    now = (await service.prospects(at.live, at.seat)).odds if quick else None
    return now or await service.long_odds(at.live, at.seat)


async def current_worths(at: SeatAccess, service: OddsService) -> list[Worth]:
    return await service.worths(at.live, at.seat) if await run_in_threadpool(_quick, at) else []


@router.get("/odds", responses=gives(Odds))
async def show_odds(request: Request, at: Seated, service: OddsJobs) -> Response:
    """On what the seat knows. On a map they take up to a minute."""
    async with waiting(request):
        return reply(await current_odds(at, service))


@router.delete("/odds", status_code=204)
async def cancel_odds(at: Seated, service: OddsJobs) -> None:
    """Cuts a map's odds short: the waiting request gets those of the battles fought so far."""
    service.stop(at.live, at.seat)


@router.get("/worths", responses=gives(list[Worth]))
async def show_worths(request: Request, at: Seated, service: OddsJobs) -> Response:
    """What each modifier adds to its side's chance of winning. Empty on a map."""
    async with waiting(request):
        return reply(await current_worths(at, service))


@router.get("/review", responses=gives(Review))
async def show_review(request: Request, at: Reviewing, service: OddsJobs) -> Response:
    """The course of the odds, the turning points and each side's luck."""
    async with waiting(request):
        return reply(await service.review_battle(at.live, at.seat))
