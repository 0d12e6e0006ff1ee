"""Every page of the editor. All of them are the GM's alone."""

from fastapi import APIRouter

from warroom.web.editor import (
    calculator_pages,
    campaign_pages,
    house_rule_pages,
    kept_drafts,
    map_pages,
    roster_pages,
    scenario_pages,
)

router = APIRouter()
for pages in (
    scenario_pages,
    campaign_pages,
    house_rule_pages,
    kept_drafts,
    map_pages,
    roster_pages,
    calculator_pages,
):
    router.include_router(pages.router)
