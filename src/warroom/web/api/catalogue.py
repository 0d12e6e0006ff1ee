"""What is installed: rule sets, their examples, and bots."""

from contextlib import suppress
from functools import cache

from fastapi import APIRouter, Depends, Request, Response
from msgspec import Struct

from warroom.armies.hooks import FieldsArmies
from warroom.bots.opponents import BOTS, DRILL, GENERAL
from warroom.engine.display.liveries import Liveries
from warroom.engine.errors import WarroomError
from warroom.engine.ruleset import AnyRules
from warroom.files import scenarios
from warroom.files.examples import Example, examples
from warroom.play.planning import Planner
from warroom.play.registry import declared_by, rule_set, rule_set_ids, rules_for
from warroom.web.access import gm
from warroom.web.api.replies import describe, gives, reply

router = APIRouter(prefix="/api", tags=["catalogue"], dependencies=[Depends(gm)])


class ExampleCard(Struct, frozen=True):
    name: str
    title: str
    notes: str
    sides: tuple[str, str]
    needs_people: str
    """Why bots cannot play it; empty if they can."""
    liveries: Liveries
    has_opponent: bool = False
    """All the same, a bot can play one side against a person."""


class RulesCard(Struct, frozen=True):
    id: str
    title: str
    credit: str
    qualities: tuple[str, ...]
    """The words that a quick battle takes, worst first; empty if these rules offer none."""
    examples: tuple[ExampleCard, ...]
    fields_armies: bool
    """A scenario under these rules may give each side an `army` of regiments."""
    wish: str
    """What somebody who should choose these rules is after."""
    about: str
    minutes: tuple[int, int] | None
    """Roughly how long people take over a short battle, and over a long one."""
    first_example: str
    """The one to begin with; empty if there are none."""
    house_rules: dict[str, str]
    """The sets that it ships, each with what it does."""


class BotCard(Struct, frozen=True):
    name: str
    about: str
    usual: bool
    """It is the one offered first."""


@cache
def installed_rules() -> list[RulesCard]:
    """One that does not load is left out, so that it does not take the others with it."""
    cards = []
    for name in rule_set_ids():
        with suppress(WarroomError):
            cards.append(_rules_card(name))
    return cards


def _rules_card(name: str) -> RulesCard:
    rules = rule_set(name)
    guide, shown = rules.guide, tuple(_card(each) for each in examples() if each.rules == name)
    return RulesCard(
        name,
        rules.title,
        rules.credit,
        rules.qualities,
        shown,
        issubclass(rules, FieldsArmies),
        guide.wish,
        guide.about,
        guide.minutes,
        guide.first_example or (shown[0].name if shown else ""),
        {each.name: each.description for each in declared_by(name).sets},
    )


def _card(example: Example) -> ExampleCard:
    story = scenarios.parse(example.text, example.name)
    rules, told = rules_for(story), (example.name, story.name, story.notes, story.side_names)
    return ExampleCard(*told, rules.needs_people, story.liveries, rules.has_opponent)


def bots_for(rules: AnyRules, for_a_war: bool) -> list[BotCard]:
    """Those that can be given a side. Without a map they all play alike, so one is offered."""
    if rules.has_opponent:
        return [BotCard(DRILL.name, "Asks what it cannot see, and gives orders in words.", True)]
    return [] if rules.needs_people else installed_bots(for_a_war)


def installed_bots(for_a_war: bool = False) -> list[BotCard]:
    """The weakest first."""
    able = {k: bot for k, bot in BOTS.items() if not (for_a_war and isinstance(bot, Planner))}
    usual = DRILL if for_a_war else GENERAL
    return [BotCard(name, bot.about, bot is usual) for name, bot in able.items()]


@router.get("/rules", responses=gives(list[RulesCard]))
def list_rules() -> Response:
    """The rule sets, each with its examples."""
    return reply(installed_rules())


@router.get("/rules/{rules}/schema", responses=gives(dict))
def scenario_schema(rules: str) -> Response:
    """The JSON Schema of a rule set's scenarios."""
    return reply(rule_set(rules).scenario_model.model_json_schema())


@router.get("/bots", responses=gives(list[BotCard]))
def list_bots() -> Response:
    return reply(installed_bots())


@router.get("/openapi.json", include_in_schema=False)
def openapi(request: Request) -> Response:
    return reply(describe(request.app))
