"""The example campaigns, for the home page and the API."""

from functools import cache

from fastapi import APIRouter, Response
from msgspec import Struct

from warroom.campaign.scenario.model import Campaign
from warroom.engine.seats import Seat
from warroom.files import scenarios
from warroom.files.drawing import Theme
from warroom.files.drawing.regions import draw_region
from warroom.files.examples import campaigns, example
from warroom.play.battle import Battle
from warroom.web.access import GM
from warroom.web.api.replies import gives, reply
from warroom.web.pages.example_pictures import example_picture

router = APIRouter(tags=["campaigns"])


class CampaignCard(Struct, frozen=True):
    name: str
    title: str
    notes: str
    sides: tuple[str, ...]
    days: int


@cache
def example_campaigns() -> list[CampaignCard]:
    """The shortest first."""
    cards = (
        CampaignCard(each.name, war.name, war.notes, war.side_names, war.days)
        for each in campaigns()
        if isinstance(war := scenarios.parse(each.text, each.name), Campaign)
    )
    return sorted(cards, key=lambda card: card.days)


@router.get("/api/campaigns", responses=gives(list[CampaignCard]))
def list_campaigns(services: GM) -> Response:
    """The example campaigns. Start one as any example, at /api/battles."""
    return reply(example_campaigns())


@cache
def _map(name: str, theme: Theme) -> str:
    if not isinstance(campaign := scenarios.parse(example(name).text, name), Campaign):
        return ""
    return draw_region(campaign, Battle(campaign).view(Seat.AUDIENCE).picture, theme)


@router.get("/examples/{name}/region.svg", include_in_schema=False)
def example_map(services: GM, name: str, theme: Theme = Theme.LIGHT) -> Response:
    return example_picture(_map(example(name).name, theme))
