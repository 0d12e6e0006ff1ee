"""The GM's first page: battles to resume, a quick battle, the examples and uploads."""

from fastapi import APIRouter, Request, Response

from warroom.armies.model import Quality
from warroom.web.access import GM, admit
from warroom.web.api.catalogue import installed_bots, installed_rules
from warroom.web.templating import page

router = APIRouter()


@router.get("/")
def home(request: Request, services: GM, token: str = "") -> Response:
    if token:
        return admit(request, token)
    return page(
        "home/home.html",
        battles=services.library.battles(),
        liveries_of=services.library.liveries,
        deleted=services.library.battles(deleted=True),
        rule_sets=installed_rules(),
        army_qualities=[each.value for each in Quality],
        bots=installed_bots(),
    )
