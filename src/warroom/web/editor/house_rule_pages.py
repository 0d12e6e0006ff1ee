"""Editing a set of house rules, keeping one in the library, and taking it into a scenario."""

from contextlib import suppress
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec.structs import replace

from warroom.app import kept_house_rules
from warroom.engine.errors import BadInput
from warroom.files import documents, house_rules
from warroom.files.house_rules import RuleFile
from warroom.files.scenarios import without_defaults
from warroom.play import registry
from warroom.web.access import GM
from warroom.web.api.replies import FileName, reply
from warroom.web.editor.kept_drafts import for_script
from warroom.web.editor.offers import every_offer
from warroom.web.editor.request_bodies import DraftAsSent, Sent
from warroom.web.editor.review import MOST_PROBLEMS
from warroom.web.editor.shapes import Control, Shape, shape_of
from warroom.web.templating import embedded, page

router = APIRouter(prefix="/editor/house-rules")


@cache
def _shape() -> Shape:
    titles = {each: registry.rule_set(each).title for each in every_offer()}
    choice = {"control": Control.CHOICE, "format": "titled", "choices": (*titles,)}
    shape = shape_of(RuleFile)
    fields = (
        replace(each, label="Written for", suggestions=titles, **choice)
        if each.key == "rules"
        else each
        for each in shape.fields
    )
    return replace(shape, fields=(*fields,))


@router.get("")
def open_set(services: GM, number: Annotated[int | None, Query(alias="set")] = None) -> Response:
    new = {"draft": {"name": kept_house_rules.UNTITLED}}
    kept = for_script(services.library.house_rules, number) if number else new
    start = embedded(shape=_shape(), offers=every_offer(), **kept)
    return page("editor/house_rules.html", start=start)


@router.get("/kept")
def kept_sets(services: GM) -> Response:
    listed = sorted(services.library.house_rules.listed(), key=lambda each: each.title.casefold())
    return reply([{"id": each.id, "title": each.title, **each.about} for each in listed])


@router.post("/kept")
def keep_set(services: GM, draft: DraftAsSent) -> Response:
    return reply({"id": kept_house_rules.keep(services.library, draft).id})


@router.post("/upload")
def upload(services: GM, body: Sent, name: FileName = "The file") -> Response:
    stated = house_rules.as_a_set(body, name, lambda _: None, kept_house_rules.checked)
    return reply({"id": kept_house_rules.keep(services.library, stated).id})


@router.get("/{number}/rules")
def rules_of_a_set(services: GM, number: int) -> Response:
    rules = kept_house_rules.rules_of(services.library, number)
    return reply({"name": services.library.house_rules.listing(number).title, "house_rules": rules})


@router.post("/review")
def review(draft: DraftAsSent) -> Response:
    try:
        kept_house_rules.checked(draft)
    except BadInput as error:
        return reply(error.problems[:MOST_PROBLEMS])
    return reply([])


@router.post("/yaml")
def as_yaml(draft: DraftAsSent) -> Response:
    """A sound set is tidied. Any other is written as it was typed."""
    with suppress(BadInput):
        draft = without_defaults(kept_house_rules.checked(draft))
    return Response(
        documents.to_yaml({**draft, house_rules.KEY: draft.get(house_rules.KEY, [])}),
        media_type="application/yaml",
    )
