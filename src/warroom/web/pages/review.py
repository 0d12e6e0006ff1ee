"""After the battle: the replay, the turning points, each side's luck, and the secrets."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play import views
from warroom.play.battle import Battle
from warroom.play.views import Moment
from warroom.web.api.analysis import OddsJobs, Reviewing
from warroom.web.pages.log import STRETCH, secret_lines
from warroom.web.templating import page
from warroom.web.waiting import waiting

router = APIRouter(prefix="/battles/{battle}/{seat}")


@router.get("/review")
def review(at: Reviewing, moment: int = 0) -> Response:
    if at.live.is_war:
        return RedirectResponse(f"{at.url}/war/replay", 303)
    with at.reading() as battle:
        last, outcome, log = battle.record.moment(), battle.outcome, battle.log(at.seat)
        shown = _moment(battle, at.seat, min(max(moment, 0), last))
    return page(
        "battle/review.html",
        at=at,
        api=at.api,
        board=battle.board,
        watching=True,
        moment=shown.number,
        shown=shown,
        last=last,
        outcome=outcome,
        notes=battle.rules.scenario.notes,
        log=log,
        secrets=secret_lines(log),
        stretch=STRETCH,
    )


@router.get("/review/{moment:int}")
def step(at: Reviewing, moment: int) -> Response:
    with at.reading() as battle:
        shown = _moment(battle, at.seat, moment)
    return page("battle/moment.html", shown=shown, notes=battle.rules.scenario.notes)


@router.get("/review/findings")
async def findings(request: Request, at: Reviewing, service: OddsJobs) -> Response:
    async with waiting(request):
        return page(
            "battle/findings.html", review=await service.review_battle(at.live, at.seat), at=at
        )


def _moment(battle: Battle, seat: Seat, number: int) -> Moment:
    moment = next(views.moments(battle.record, seat, number), None)
    if moment is None:
        raise NotOpen(f"The battle has no moment {number}.")
    return moment
