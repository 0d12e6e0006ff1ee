"""Choosing a scenario to edit, editing it, and starting its battle."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from urllib.parse import quote, unquote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.app import kept_house_rules
from warroom.armies.fielding import has_armies
from warroom.engine.errors import BadInput
from warroom.engine.scenario import CAMPAIGN
from warroom.engine.seats import Seat
from warroom.files import documents, examples
from warroom.files.armies import fielded
from warroom.files.house_rules import Sets
from warroom.play import registry
from warroom.web import sequels
from warroom.web.access import GM, BattleId, seated
from warroom.web.api.catalogue import installed_rules
from warroom.web.api.replies import FileName, reply
from warroom.web.armies.battles import battle_page
from warroom.web.editor import drafts
from warroom.web.editor.backdrops import draft_for_page, for_page
from warroom.web.editor.campaign_drafts import is_campaign
from warroom.web.editor.campaign_pages import campaign_page
from warroom.web.editor.kept_drafts import for_script
from warroom.web.editor.offers import offer
from warroom.web.editor.request_bodies import SameSides, SentDraft
from warroom.web.editor.review import review
from warroom.web.templating import embedded, page
from warroom.web.waiting import waiting

router = APIRouter(prefix="/editor")

_UPLOAD_WARNING = "warroom_upload_warning"
"""A cookie that carries what an upload was warned of to the page that then opens it."""


@router.get("")
def open_editor(
    request: Request,
    services: GM,
    rules: str = "",
    example: str = "",
    battle: BattleId | None = None,
    after: BattleId | None = None,
    army: int | None = None,
    scenario: int | None = None,
) -> Response:
    kept = None
    if scenario:
        kept = for_script(services.library.scenarios, scenario)
        draft = kept.pop("draft")
        if has_armies(draft):
            return battle_page(services, draft, after, kept=kept)
        if not is_campaign(draft):
            draft["rules"] = drafts.rules_of(draft)
    elif example:
        draft = drafts.example_draft(examples.example(example).name)
        if has_armies(draft):
            return battle_page(services, draft)
    elif battle:
        with seated(request, battle, Seat.GM).reading() as played:
            began = played.scenario
        draft = draft_for_page(services, began)
    elif rules:
        rules = drafts.rules_of({"rules": rules})
        draft = drafts.blank(rules)
        if saved := next(
            (each for each in services.library.armies(rules) if each.id == army), None
        ):
            draft["sides"][0] = fielded(rules, saved.side, draft["sides"][0])
    else:
        return page(
            "editor/start.html",
            rule_sets=installed_rules(),
            campaigns={
                e.name: drafts.example_draft(e.name)[CAMPAIGN] for e in examples.campaigns()
            },
            scenarios=services.library.scenarios.listed(),
            deleted=services.library.scenarios.listed(deleted=True),
            sets=services.library.house_rules.listed(),
            deleted_sets=services.library.house_rules.listed(deleted=True),
        )
    warning = unquote(request.cookies.get(_UPLOAD_WARNING, ""))
    if is_campaign(draft):
        response = campaign_page(draft, kept, warning)
    else:
        response = editor_page(draft, after, [warning] if warning else [], kept)
    if warning:
        response.delete_cookie(_UPLOAD_WARNING, router.prefix)
    return response


def editor_page(
    draft: drafts.Draft,
    after: int | None,
    notes: Sequence[str] = (),
    kept: Mapping[str, int] | None = None,
) -> Response:
    """`after` is the battle that this one follows, and `notes` what could not be carried over.

    `kept` has the draft's id and revision, if it is in the library.
    """
    shape = drafts.scenario_shape(draft["rules"])
    return page(
        "editor/scenario.html",
        rule_set=registry.rule_set(draft["rules"]),
        ground=shape.map_field,
        after=after,
        notes=notes,
        start=embedded(
            shape=shape,
            offers={draft["rules"]: offer(draft["rules"])},
            draft=draft,
            after=after,
            **(kept or {}),
        ),
    )


@router.post("/upload")
async def upload(request: Request, services: GM, name: FileName = "The file") -> Response:
    """With a backdrop in it, the file may be larger than a draft."""
    body, warnings = await request.body(), list[str]()
    sets = Sets(kept=partial(kept_house_rules.rules_named, services.library))
    draft = await run_in_threadpool(drafts.scenario_draft, body, name, warnings.append, sets)
    response = reply(await run_in_threadpool(for_page, services, draft))
    for warning in warnings:
        response.set_cookie(_UPLOAD_WARNING, quote(warning), 60, path=router.prefix, httponly=True)
    return response


@router.post("/review")
def review_draft(draft: SentDraft, drawn: str = "") -> Response:
    rules = drafts.rules_of(draft)
    return reply(review(rules, draft | {"rules": rules}, drawn))


@router.post("/odds")
async def live_odds(request: Request, services: GM, draft: SentDraft) -> Response:
    """The page hangs up when the draft changes again, and odds nobody waits for are dropped."""
    scenario = await run_in_threadpool(registry.read_scenario, draft)
    async with waiting(request):
        return page("editor/odds.html", odds=await services.odds.scenario_odds(scenario))


@router.post("/yaml")
def as_yaml(draft: SentDraft) -> Response:
    """A sound scenario is tidied. Any other draft is written as it was typed."""
    with suppress(BadInput):
        draft = drafts.tidied(draft)
    return Response(documents.to_yaml(draft), media_type="application/yaml")


@router.get("/held-sides/{battle}")
def held_sides(services: GM, battle: BattleId) -> Response:
    return reply(sequels.held_sides(services, battle))


@router.post("/start")
def start_battle(
    services: GM, draft: SentDraft, same: SameSides, after: BattleId | None = None
) -> Response:
    return reply({"url": sequels.start(services, registry.read_scenario(draft), after, same)})
