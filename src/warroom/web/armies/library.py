"""The library's armies: regiments for any rule set, and sides of one rule set's own units."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Response

from warroom.armies.model import Army
from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.files import scenarios
from warroom.files.armies import fielded, unplaced
from warroom.library import store
from warroom.library.store import ANY_RULES, Missing, Stale
from warroom.text.wording import counted
from warroom.web.access import GM
from warroom.web.api.battles import Change
from warroom.web.api.catalogue import installed_rules
from warroom.web.api.replies import FileName, reply
from warroom.web.armies import pictures
from warroom.web.editor import drafts
from warroom.web.editor.army_drafts import army_shape, sound_army
from warroom.web.editor.kept_drafts import for_script
from warroom.web.editor.request_bodies import Sent, SentDraft
from warroom.web.templating import embedded, page

router = APIRouter(prefix="/armies")


def totals(army: Army) -> str:
    """Such as "1,800 troops in 3 regiments, worth 2,100 soldiers"."""
    worth = f", worth {round(army.soldiers):,} soldiers" * (round(army.soldiers) != army.troops)
    return f"{army.troops:,} troops in {counted(len(army.regiments), 'regiment')}{worth}"


@router.get("")
def all_armies(services: GM) -> Response:
    kept = services.library.armies(ANY_RULES)
    return page(
        "armies/library.html",
        armies=[(each, sound_army(each.side.get("army"))) for each in kept],
        by_rules=[(rules, services.library.armies(rules.id)) for rules in installed_rules()],
        tokens=pictures.tokens(0),
        totals=totals,
        deleted=services.library.saved_armies.listed(deleted=True),
        drafts=services.library.army_drafts.listed(),
        deleted_drafts=services.library.army_drafts.listed(deleted=True),
    )


@router.get("/edit")
def edit_army(services: GM, army: int | None = None, draft: int | None = None) -> Response:
    """With neither, a new army. A draft's `changes` is the army that it will be written over."""
    library = services.library
    opened: dict[str, Any] = {"draft": {"army": {"regiments": [{"name": "Foot", "troops": 1000}]}}}
    if draft:
        opened = for_script(library.army_drafts, draft)
    elif army:
        chosen, side = library.saved_armies.read(army)
        changes = {"was": army, "revision": chosen.revision}
        opened = {"draft": {"name": chosen.title, "army": side.get("army"), "changes": changes}}
    start = embedded(
        shape=army_shape(),
        armies={name: each.id for name, each in library.saved_armies.under(ANY_RULES).items()},
        tokens=[pictures.tokens(0)],
        **opened,
    )
    return page("armies/army.html", start=start)


@router.post("/review")
def review(draft: SentDraft) -> Response:
    try:
        return reply({"problems": [], "totals": totals(validate(Army, draft))})
    except BadInput as error:
        return reply({"problems": error.problems, "totals": None})


@router.post("/upload")
def upload(file: Sent, name: FileName = "The file") -> Response:
    """An army's own file, or a roster, as a draft; and what was ignored in it."""
    warnings: list[str] = []
    army = scenarios.without_defaults(scenarios.read_army(file, name, warnings.append))
    return reply({"army": army, "warnings": warnings})


@router.post("/any/offers")
def armies_of_regiments(services: GM, side: SentDraft) -> Response:
    """Each army in place of this side's. A side that has not been named takes the army's name."""

    def offer(kept: store.Army) -> dict[str, object]:
        named = side.get("name") not in (None, *drafts.SIDE_NAMES)
        name = {"name": side["name"]} if named else {}
        return {"name": kept.name, "side": side | kept.side | name}

    return reply([*map(offer, services.library.armies(ANY_RULES))])


@router.put("/any")
def save_regiments(
    services: GM,
    name: str,
    side: SentDraft,
    was: int | None = None,
    revision: int | None = None,
    draft: int | None = None,
) -> Response:
    """`was` is the army to write over, as it was at `revision`. Its `draft` is then done with."""
    army = scenarios.without_defaults(validate(Army, side.get("army") or {}))
    own = side.get("name") not in (None, name, *drafts.SIDE_NAMES)
    called = side["name"] if own else name.partition(", after ")[0]
    armies, side = services.library.saved_armies, {"name": called, "army": army}
    try:
        saved = armies.save(ANY_RULES, name, side, was, revision)
    except Stale as error:
        if (namesake := armies.under(ANY_RULES).get(name.strip())) and namesake.id == was:
            raise Stale(f"{error} Give this one another name, to keep both.") from None
        saved = armies.save(ANY_RULES, name, side)
    with suppress(Missing):
        services.library.army_drafts.discard(draft or 0)
    return reply({"id": saved.id})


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


@router.patch("/{number}")
def change_army(services: GM, number: int, change: Change) -> Response:
    armies = services.library.saved_armies
    if change.name:
        armies.rename(number, change.name)
    if change.deleted is not None:
        (armies.delete if change.deleted else armies.restore)(number)
    return reply({})


@router.post("/{number}/copy")
def copy_army(services: GM, number: int) -> Response:
    return reply({"id": services.library.saved_armies.copy(number).id})
