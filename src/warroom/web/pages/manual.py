"""The rules and the rest of the manual. A seat reads them under its own address, which is as far
as its cookie goes, and has the aid for its own battle."""

from collections.abc import Sequence
from functools import cache

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from warroom.engine.display.guide import Guide
from warroom.engine.picture import Fact, Sheet
from warroom.engine.ruleset import AnyRules
from warroom.engine.scenario import CAMPAIGN
from warroom.files import manual, scenarios
from warroom.files.examples import example
from warroom.play.aid import aid_for
from warroom.play.registry import rules_for
from warroom.web.access import GM, SeatAccess, Seated
from warroom.web.api.catalogue import RulesCard, installed_rules
from warroom.web.templating import page

router = APIRouter()

_OF_A_WAR = Guide(topics={"Sieges": ("siege",), "Battles": ("battle",)})
_OF_CHARACTERS = Guide(
    topics={
        "Exploits": ("exploit", "unharmed", "wounded"),
        "Fate": ("peril", "fate", "captured", "carried off"),
    }
)


@router.get("/rules")
def first_rules(services: GM) -> Response:
    return RedirectResponse(f"/manual/rules/{quickest_first()[0].id}", 303)


@router.get("/manual/{name:path}")
def gms_page(services: GM, name: str) -> Response:
    card = _card(name)
    rules = _first_example(card.first_example) if card and card.first_example else None
    return _page(name, None, rules, rules.whole_aid() if rules else ())


@router.get("/battles/{battle}/{seat}/rules")
def rule_about(at: Seated, about: str = "") -> Response:
    """Leads to the rule behind a kind of event, or behind a question's key."""
    with at.reading() as battle:
        rules = battle.rules
    if (game := rules.scenario.played_under) == CAMPAIGN:
        name, topic = "campaign", _OF_A_WAR.topic_of(about.partition("/")[0]) or "A day"
    elif topic := rules.guide.topic_of(about) or "":
        name = f"rules/{game}"
    else:
        topic = _OF_CHARACTERS.topic_of(about) or ""
        name = "characters" if topic else f"rules/{game}"
    place = f"#{manual.anchor(topic)}" if topic else ""
    return RedirectResponse(f"{at.url}/manual/{name}{place}", 303)


@router.get("/battles/{battle}/{seat}/manual/{name:path}")
def seats_page(at: Seated, name: str) -> Response:
    with at.reading() as battle:
        rules, aid = battle.rules, aid_for(battle, at.seat)
    if name == f"rules/{rules.scenario.played_under}":
        return _page(name, at, rules, aid)
    return _page(name, at, None, ())


def quickest_first() -> list[RulesCard]:
    return sorted(installed_rules(), key=lambda card: (not card.minutes, card.minutes or ()))


def _card(name: str) -> RulesCard | None:
    return next((each for each in installed_rules() if name == f"rules/{each.id}"), None)


@cache
def _first_example(name: str) -> AnyRules:
    return rules_for(scenarios.parse(example(name).text, name))


def _page(
    name: str, at: SeatAccess | None, rules: AnyRules | None, aid: Sequence[Fact | Sheet]
) -> Response:
    text, card = manual.page(name), _card(name)
    if not (text or card):
        raise HTTPException(404)
    return page(
        "manual/page.html",
        at=at,
        text=text,
        card=card,
        rule_sets=[] if at else quickest_first(),
        aid=aid,
        aid_for=rules.scenario.name if rules else "",
    )
