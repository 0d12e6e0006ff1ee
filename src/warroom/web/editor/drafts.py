"""A draft is a scenario or a calculator's input as the form holds it: plain data, valid or not."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.fielding import has_armies
from warroom.armies.house_rules import as_stated
from warroom.campaign.scenario.model import Campaign
from warroom.engine.errors import BadInput
from warroom.engine.models import Model, validate
from warroom.engine.ruleset import QuickSide
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.events.model import events_of
from warroom.files import documents, examples
from warroom.files.armies import unplaced
from warroom.files.embedded_pictures import with_backdrop
from warroom.files.house_rules import NO_SETS, Sets
from warroom.files.scenarios import without_defaults
from warroom.files.text import Warn
from warroom.play import registry
from warroom.text.parsing import look_up, plain
from warroom.web.editor.army_drafts import battle_draft
from warroom.web.editor.campaign_drafts import campaign_draft, campaign_shape, is_campaign
from warroom.web.editor.common_fields import with_common_fields
from warroom.web.editor.shapes import Control, Shape, shape_of

Draft = dict[str, Any]

SIDE_NAMES = ("Red", "Blue")
USUAL_TROOPS, TROOPS_ON_A_MAP = 1000, 300


def draft_of(model: Model) -> Draft:
    """The keys of a model that were stated, in the form's own spelling."""
    stated = model.model_dump(mode="json", exclude_none=True, exclude_unset=True)
    if isinstance(model, Scenario) and model.declared and model.house_rules:
        stated["house_rules"] = [
            *map(without_defaults, as_stated(model.declared, model.house_rules))
        ]
    if isinstance(model, Scenario) and "events" in stated:
        del stated["events"]
        stated |= (
            {"events": [*map(without_defaults, events)]} if (events := events_of(model)) else {}
        )
    return with_backdrop(stated, model)


@cache
def example_draft(name: str) -> Draft:
    """An example as a draft. It is cached, so callers must not change it."""
    return scenario_draft(examples.example(name).text, name)


@cache
def scenario_shape(rules: str) -> Shape:
    shipped = [example_draft(each.name) for each in examples.examples() if each.rules == rules]
    shipped = [each for each in shipped if not has_armies(each)]
    return with_common_fields(shape_of(registry.rule_set(rules).scenario_model), shipped)


@cache
def calculator_form(name: str) -> tuple[Shape, Draft]:
    """A calculator's shape and example. Every field that the example uses is common."""
    calculator = registry.calculator(name)
    example = draft_of(validate(calculator.model, documents.parse(calculator.example, name).data))
    return with_common_fields(shape_of(calculator.model), [example], share=0), example


def blank(rules: str) -> Draft:
    """A middling quick battle, or else two empty sides. A map is left for the user to lay out."""
    qualities, ground = registry.rule_set(rules).qualities, scenario_shape(rules).map_field
    draft: Draft = {"rules": rules, "sides": [{"name": name} for name in SIDE_NAMES]}
    if qualities:
        middling = qualities[(len(qualities) - 1) // 2]
        troops = TROOPS_ON_A_MAP if ground else USUAL_TROOPS
        first, second = (QuickSide(name, troops, middling) for name in SIDE_NAMES)
        keys = registry.quick_in_own_units(rules, first, second)
        draft = draft_of(registry.read_scenario({"rules": rules, **keys}))
    if ground:
        draft |= {ground.key: {}, "sides": [unplaced(rules, side) for side in draft["sides"]]}
    return draft


def scenario_draft(
    source: bytes | str, name: str, report: Warn = warnings.warn, sets: Sets = NO_SETS
) -> Draft:
    """Opens a scenario's text, and no file that it names. One with faults opens too, to be mended,
    so long as it is YAML and names its rules or is a campaign."""
    document = documents.parse(source, name, report)
    sets.put_into(document.data)
    with suppress(BadInput):
        return tidied(document.data)
    if is_campaign(document.data):
        return {CAMPAIGN: "", **respelled(campaign_shape(), document.data)}
    rules = document.read(rules_of)
    model = ArmyBattle if has_armies(document.data) else registry.rule_set(rules).scenario_model
    draft: Draft = respelled(shape_of(model), document.data)
    return draft | {"rules": rules}


def tidied(data: object) -> Draft:
    """A sound scenario in the form's own spelling. Armies stay armies. Raises `BadInput`."""
    stated = registry.read_as_stated(data)
    if isinstance(stated, Campaign):
        return campaign_draft(stated)
    return battle_draft(stated) if isinstance(stated, ArmyBattle) else draft_of(stated)


def rules_of(data: object) -> str:
    """The id of the rule set that a draft names, whatever else is wrong with it."""
    installed = {each: each for each in registry.rule_set_ids()}
    for key, value in data.items() if isinstance(data, Mapping) else ():
        if plain(key) == "rules":
            with suppress(ValueError):
                return look_up(value, installed, "a rule set")
    return registry.read_scenario(data).rules  # It raises, in the words that a file would get.


def respelled(shape: Shape, value: Any) -> Any:
    """Unvalidated data with its keys as the form spells them. Nothing is dropped but blanks."""
    if shape.control is Control.GROUP and isinstance(value, Mapping):
        group = {}
        for typed, each in value.items():
            field = shape.field(plain(typed))
            if field is None or field.key in group:
                group[f"{typed} " if typed in group else typed] = each
            elif each is not None:
                group[field.key] = respelled(field, each)
        return group
    if shape.entry and isinstance(value, Mapping) and shape.control is Control.NAMED:
        return {name: respelled(shape.entry, each) for name, each in value.items()}
    if shape.control is Control.CELLS and isinstance(value, str) and not shape.format:
        return value.splitlines()
    if shape.entry and isinstance(value, list):
        return [respelled(shape.entry, each) for each in value]
    return value


def value_at(data: Any, path: tuple[str | int, ...]) -> Any:
    """The value at a path; None where the path leads nowhere."""
    for step in path:
        if isinstance(data, Mapping):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data
