"""The library's armies."""

from fastapi import APIRouter, Response

from warroom.files.armies import fielded, unplaced
from warroom.web.access import GM
from warroom.web.api.catalogue import installed_rules
from warroom.web.api.replies import reply
from warroom.web.editor import drafts
from warroom.web.editor.request_bodies import SentDraft
from warroom.web.templating import page

router = APIRouter(prefix="/armies")


@router.get("")
def all_armies(services: GM) -> Response:
    by_rules = [(rules.title, services.library.armies(rules.id)) for rules in installed_rules()]
    return page("editor/armies.html", by_rules=by_rules)


@router.post("/{rules}/offers")
def armies_for_a_side(services: GM, rules: str, side: SentDraft) -> Response:
    """Each army as it would stand in place of this side."""
    rules = drafts.rules_of({"rules": rules})
    armies = services.library.armies(rules)
    return reply([{"name": each.name, "side": fielded(rules, each.side, side)} for each in armies])


@router.put("/{rules}")
def save_army(services: GM, rules: str, name: str, side: SentDraft) -> Response:
    rules = drafts.rules_of({"rules": rules})
    services.library.save_army(rules, name, unplaced(rules, side))
    return reply({})


@router.delete("/{number}")
def delete_army(services: GM, number: int) -> Response:
    services.library.delete_army(number)
    return reply({})
