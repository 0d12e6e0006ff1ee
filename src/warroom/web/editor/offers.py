"""What each rule set offers to house rules and events, for the editor's controls."""

from contextlib import suppress
from functools import cache
from typing import Any

from warroom.engine.errors import WarroomError
from warroom.engine.house_rules.declaration import ShippedSet
from warroom.events.hooks import ATTACK, EventHooks, HasEvents
from warroom.files.scenarios import without_defaults
from warroom.play import registry

Offer = dict[str, Any]


def _shipped(each: ShippedSet) -> Offer:
    rules = [without_defaults(rule.model_copy(update={"source": None})) for rule in each.rules]
    return {"name": each.name, "description": each.description, "rules": rules}


@cache
def offer(rules: str, shared: bool = False) -> Offer:
    """With `shared`, the first value of a modifier has the name that serves under any rules."""
    declared, rule_set = registry.declared_by(rules), registry.rule_set(rules)
    hooks = rule_set.events_use if issubclass(rule_set, HasEvents) else EventHooks
    modifiers = [*hooks.values]
    modifiers[:1] = [ATTACK] if shared and modifiers else modifiers[:1]
    return {
        "values": [
            {"name": each.name, "description": each.description, "multiplies": each.multiplies}
            for each in declared.values
        ],
        "situations": [
            {"name": each.name, "description": each.description, "blank": each.blank}
            for each in declared.situations
        ],
        "sets": [*map(_shipped, declared.sets)],
        "words": {blank: [*words] for blank, words in declared.words.items()},
        "modifiers": [{"name": name} for name in modifiers],
        "modifies_units": hooks.modifies_units,
        "period": rule_set.round_name,
    }


def every_offer() -> dict[str, Offer]:
    offers = {}
    for rules in registry.rule_set_ids():
        with suppress(WarroomError):
            offers[rules] = offer(rules, shared=True)
    return offers
