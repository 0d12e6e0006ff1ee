"""Editing a campaign, and making one up."""

from collections.abc import Mapping
from secrets import randbelow

from fastapi import APIRouter, Response

from warroom.campaign.generating import Recipe
from warroom.campaign.quick import QuickCampaign
from warroom.engine.models import validate
from warroom.engine.scenario import CAMPAIGN
from warroom.web.access import GM
from warroom.web.api.replies import reply
from warroom.web.armies import pictures
from warroom.web.editor import drafts
from warroom.web.editor.campaign_drafts import campaign_shape, in_a_new_region
from warroom.web.editor.campaign_review import review_campaign
from warroom.web.editor.offers import every_offer
from warroom.web.editor.request_bodies import DraftAsSent, SentDraft
from warroom.web.templating import embedded, page

router = APIRouter(prefix="/editor/campaign")


def campaign_page(
    draft: drafts.Draft, kept: Mapping[str, int] | None = None, warning: str = ""
) -> Response:
    """`kept` has the draft's id and revision, if it is in the library."""
    start = embedded(
        shape=campaign_shape(),
        offers=every_offer(),
        draft=draft,
        tokens=pictures.tokens(None),
        **(kept or {}),
    )
    return page("editor/campaign.html", start=start, warning=warning)


@router.get("")
def new_campaign(_: GM) -> Response:
    quick = QuickCampaign(factions=drafts.SIDE_NAMES)
    return campaign_page(quick.stated() | {CAMPAIGN: "A new campaign"})


@router.post("/quick")
def quick_draft(keys: DraftAsSent) -> Response:
    return reply(drafts.tidied(validate(QuickCampaign, keys).stated()))


@router.post("/review")
def review_draft(draft: SentDraft, drawn: str = "") -> Response:
    return reply(review_campaign({CAMPAIGN: None} | draft, drawn))


@router.post("/region")
def make_up_region(draft: DraftAsSent, width: str, height: str) -> Response:
    recipe = validate(Recipe, {"seed": randbelow(10**9), "width": width, "height": height})
    return reply(in_a_new_region(draft, recipe))
