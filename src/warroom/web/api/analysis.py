"""Odds during a battle, and its review. Each reply waits for a worker process."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.analysis.odds import Odds, Worth
from warroom.analysis.review import has_quick_odds
from warroom.engine import views
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.web.access import Seated, Sitting
from warroom.web.api.replies import gives, reply
from warroom.web.oracle import Oracle
from warroom.web.reckoning import Review

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["analysis"])


async def _oracle(request: Request) -> Oracle:
    oracle: Oracle = request.app.state.hall.oracle
    return oracle


def _looking_back(at: Seated) -> Sitting:
    """Even the number of moments could betray a secret act, so a side waits for the end."""
    with at.reading() as battle:
        if views.eyes(battle.record, at.seat) is not Seat.GM:
            raise NotOpen("The replay opens when the battle is over.")
    return at


Consulted = Annotated[Oracle, Depends(_oracle)]
LookingBack = Annotated[Sitting, Depends(_looking_back)]


def _quick(at: Sitting) -> bool:
    with at.reading() as battle:
        return has_quick_odds(battle)


async def current_odds(at: Sitting, oracle: Oracle) -> Odds:
    quick = await run_in_threadpool(_quick, at)
    live = (await oracle.prospects(at.room, at.seat)).odds if quick else None
    return live or await oracle.long_odds(at.room, at.seat)


async def current_worths(at: Sitting, oracle: Oracle) -> list[Worth]:
    return await oracle.worths(at.room, at.seat) if await run_in_threadpool(_quick, at) else []


@router.get("/odds", responses=gives(Odds))
async def show_odds(at: Seated, oracle: Consulted) -> Response:
    """On what the seat knows. On a map they take up to a minute."""
    return reply(await current_odds(at, oracle))


@router.delete("/odds", status_code=204)
async def cancel_odds(at: Seated, oracle: Consulted) -> None:
    """Cuts a map's odds short: the waiting request gets those of the battles fought so far."""
    oracle.cancel(at.room, at.seat)


@router.get("/worths", responses=gives(list[Worth]))
async def show_worths(at: Seated, oracle: Consulted) -> Response:
    """What each modifier adds to its side's chance of winning. Empty on a map."""
    return reply(await current_worths(at, oracle))


@router.get("/review", responses=gives(Review))
async def show_review(at: LookingBack, oracle: Consulted) -> Response:
    """The course of the odds, the turning points and each side's luck."""
    return reply(await oracle.look_back(at.room, at.seat))
