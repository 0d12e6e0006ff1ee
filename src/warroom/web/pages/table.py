"""A battle's page, for any seat."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from warroom.web.access import GM, BattleId, Seated, admit
from warroom.web.templating import page

router = APIRouter()


@router.get("/battles/{battle}")
def enter(hall: GM, battle: BattleId) -> Response:
    return RedirectResponse(f"/battles/{battle}/gm", 303)


@router.get("/battles/{battle}/{seat}")
def table(request: Request, at: Seated, token: str = "") -> Response:
    if token:
        return admit(request, token, at)
    with at.reading() as battle:
        return page("battle/table.html", at=at, api=at.api, board=battle.board, watching=False)
