"""The GM's first page: what to play, battles to resume, a quick battle and the examples."""

from fastapi import APIRouter, Request, Response

from warroom.armies.model import Quality
from warroom.web.access import GM, admit
from warroom.web.api.catalogue import installed_bots
from warroom.web.pages.example_pictures import array
from warroom.web.pages.manual import quickest_first
from warroom.web.templating import page
from warroom.web.war.examples import example_campaigns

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
        rule_sets=quickest_first(),
        array=array,
        campaigns=example_campaigns(),
        army_qualities=[each.value for each in Quality],
        bots=installed_bots(),
    )
