"""A scenario without some house rules and with them, to be compared."""

from collections.abc import Sequence
from typing import Any

from warroom.analysis.playtests.variation import COMPARED, Variant
from warroom.engine.errors import WarroomError
from warroom.engine.house_rules.declaration import ShippedSet
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.scenario import Scenario
from warroom.play.registry import read_scenario
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted


def titles(rules: Sequence[HouseRule]) -> list[str]:
    """Those from one set or file go by its name."""
    return [*dict.fromkeys(each.source or each.name for each in rules)]


def on_offer(scenario: Scenario) -> tuple[list[str], list[str]]:
    """The names that can be compared: those that it has, and the shipped ones that it lacks."""
    own = scenario.house_rules
    held = [*dict.fromkeys([*titles(own), *(each.name for each in own)])]
    shipped = (
        name for one in _sets(scenario) for name in (one.name, *(each.name for each in one.rules))
    )
    return held, [name for name in shipped if plain(name) not in map(plain, held)]


def without_and_with(scenario: Scenario, asked: Sequence[HouseRule]) -> tuple[Variant, Variant]:
    """A name alone is that of a rule, a set or a file which the scenario has, or of a shipped one.

    A rule that is stated in full is added, in the place of any that has its name.
    """
    held, shipped = on_offer(scenario)
    names = {plain(name): name for name in (*shipped, *held)}
    added: list[HouseRule] = []
    for rule in asked:
        if rule.source or not rule.names_a_set:
            added.append(rule)
        elif plain(rule.name) not in names:
            hint = suggest(rule.name, names.values()) if names else "Give a file of house rules."
            where = "a house rule of this scenario, or one that its rules ship"
            raise WarroomError(f"{quoted(rule.name)} is not {where}. {hint}")
        elif names[plain(rule.name)] in shipped:
            added.append(_shipped(scenario, rule))
    tested = {plain(title): names.get(plain(title), title) for title in titles(asked)}
    before = [each for each in scenario.house_rules if not _among(each, [*tested])]
    after = [each for each in scenario.house_rules if not _among(each, titles(added))]
    what = listed(tested.values())
    return (
        Variant({COMPARED: f"without {what}"}, _under(scenario, before)),
        Variant({COMPARED: f"with {what}"}, _under(scenario, [*after, *added])),
    )


def _sets(scenario: Scenario) -> Sequence[ShippedSet]:
    return scenario.declared.sets if scenario.declared else ()


def _shipped(scenario: Scenario, named: HouseRule) -> HouseRule:
    """One rule of a shipped set, or else the name of the whole set."""
    rules = (rule for one in _sets(scenario) for rule in one.rules)
    return next((each for each in rules if plain(each.name) == plain(named.name)), named)


def _among(rule: HouseRule, names: Sequence[str]) -> bool:
    return not {plain(rule.name), plain(rule.source or rule.name)}.isdisjoint(map(plain, names))


def _under(scenario: Scenario, rules: Sequence[HouseRule]) -> Scenario:
    data: dict[str, Any] = scenario.model_dump(mode="json", exclude_none=True)
    stated = [each.model_dump(mode="json", exclude_none=True) for each in rules]
    return read_scenario(data | {"house_rules": stated})
