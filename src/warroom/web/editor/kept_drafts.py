"""The editors' drafts in the library, and renaming, copying, deleting and restoring them."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Response

from warroom.app import kept_house_rules
from warroom.armies.fielding import has_armies
from warroom.engine.scenario import CAMPAIGN
from warroom.engine.seats import MOST_SIDES
from warroom.library.documents import Document, Documents
from warroom.library.store import Missing, Stale
from warroom.text.wording import NAME_LIMIT, printable
from warroom.web.access import GM
from warroom.web.api.battles import Change
from warroom.web.api.replies import reply
from warroom.web.editor import backdrops
from warroom.web.editor.campaign_drafts import groups
from warroom.web.editor.drafts import Draft
from warroom.web.editor.request_bodies import DraftAsSent

router = APIRouter(prefix="/library")

_UNTITLED = {
    "scenario": "A battle",
    "army draft": "A new army",
    "set of house rules": kept_house_rules.UNTITLED,
}


def _drafts(services: GM, kind: Literal["scenarios", "army-drafts", "house-rules"]) -> Documents:
    library = services.library
    others = {"army-drafts": library.army_drafts, "house-rules": library.house_rules}
    return others.get(kind, library.scenarios)


Drafts = Annotated[Documents, Depends(_drafts)]


def _title_key(draft: Draft) -> str:
    return CAMPAIGN if CAMPAIGN in draft else "name"


def _title(drafts: Documents, draft: Draft) -> str:
    untitled = "A campaign" if CAMPAIGN in draft else _UNTITLED[drafts.kind]
    return _words(draft.get(_title_key(draft))) or untitled


def _words(value: object) -> str:
    """A draft need not be sound, so any of its values may be of any type."""
    return " ".join(printable(str(value or "")[:NAME_LIMIT]).split())[:NAME_LIMIT]


def _about(drafts: Documents, draft: Draft) -> dict[str, object]:
    if drafts.kind == "set of house rules":
        return kept_house_rules.about(draft)
    if CAMPAIGN in draft:
        factions = [*groups(draft, "factions").values()][:MOST_SIDES]
        return {CAMPAIGN: True, "sides": [_words(each.get("name")) or "?" for each in factions]}
    sides = stated if isinstance(stated := draft.get("sides"), list) else []
    names = [_words(side.get("name")) or "?" for side in sides[:2] if isinstance(side, dict)]
    return {"rules": _words(draft.get("rules")), "sides": names, "armies": has_armies(draft)}


def for_script(drafts: Documents, number: int) -> dict[str, Any]:
    document, draft = drafts.read(number)
    return {"id": number, "revision": document.revision, "draft": draft}


def _saved(document: Document, **more: object) -> Response:
    return reply({"id": document.id, "revision": document.revision, **more})


def _add_copy(drafts: Documents, draft: Draft, title: str) -> Document:
    title = drafts.copy_title(title)
    return drafts.add(title, draft | {_title_key(draft): title}, _about(drafts, draft))


@router.post("/{kind}")
def add_draft(services: GM, drafts: Drafts, draft: DraftAsSent) -> Response:
    saved = drafts.add(_title(drafts, draft), draft, _about(drafts, draft))
    backdrops.from_page(services, draft)  # A picture from an earlier release joins the library.
    return _saved(saved)


@router.get("/{kind}/{number}")
def read_draft(drafts: Drafts, number: int) -> Response:
    return reply(for_script(drafts, number))


@router.put("/{kind}/{number}")
def write_draft(drafts: Drafts, number: int, revision: int, draft: DraftAsSent) -> Response:
    """If another window has changed or deleted it since `revision`, this is kept as a copy."""
    title = _title(drafts, draft)
    try:
        return _saved(
            drafts.write(number, draft, _about(drafts, draft), title=title, revision=revision)
        )
    except Missing:
        why = "The draft has been finished in another window."
    except Stale as error:
        why = str(error)
        if not drafts.listing(number).deleted and (found := drafts.read(number))[1] == draft:
            return _saved(found[0])
    copy = _add_copy(drafts, draft, title)
    return _saved(copy, copy=copy.title, why=why)


@router.patch("/{kind}/{number}")
def change_draft(drafts: Drafts, number: int, change: Change) -> Response:
    """A draft's title is one of its keys, so renaming is an edit."""
    if change.name:
        document, draft = drafts.read(number)
        renamed = draft | {_title_key(draft): change.name}
        drafts.write(number, renamed, title=change.name, revision=document.revision)
    if change.deleted is not None:
        (drafts.delete if change.deleted else drafts.restore)(number)
    return _saved(drafts.listing(number))


@router.post("/{kind}/{number}/copy")
def copy_draft(drafts: Drafts, number: int) -> Response:
    """The copy of an army's draft is a new army, not a second change to the old one."""
    document, draft = drafts.read(number)
    draft.pop("changes", None)
    return _saved(_add_copy(drafts, draft, document.title))
