"""A scenario's house rules in words: for `check`, the rules aid and a unit's card."""

from collections.abc import Iterable, Iterator

from warroom.engine.house_rules.checking import named_by
from warroom.engine.house_rules.declaration import UNIT, Declaration, Labels, labels
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.picture import Fact, Sheet
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seen
from warroom.text.wording import listed, signed

TITLE = "House rules"


def effect(rule: HouseRule) -> str:
    """Such as "+2 attack, damage x1.5"."""
    added = (f"{signed(amount)} {value}" for value, amount in rule.add.items())
    times = (f"{value} \N{MULTIPLICATION SIGN}{by:g}" for value, by in rule.multiply.items())
    return ", ".join((*added, *times)) or "a shipped set"


def for_unit(rules: Iterable[HouseRule]) -> Fact:
    """The rules that name a unit, as one line of its figures."""
    rules = [*rules]
    working = (
        f"{rule.name}: {effect(rule)}" + f" ({listed(rule.when)})" * bool(rule.when)
        for rule in rules
    )
    return Fact(TITLE, listed(rule.name for rule in rules), Seen.ALL, (*working,))


def table(rules: Iterable[HouseRule], note: str, seen_by: Seen) -> Sheet:
    rows = tuple(
        (
            rule.name,
            listed(rule.whom, "or") or "everyone",
            listed(rule.when) or "always",
            effect(rule),
        )
        for rule in rules
    )
    return Sheet(TITLE, note, seen_by, ("Rule", "For", "When", "Effect"), rows)


def sheets(scenario: Scenario) -> Iterator[Sheet]:
    """The rules in force, and what their situations and values mean; none if there are none."""
    if not (rules := scenario.house_rules):
        return
    yield table(rules, "In force", Seen.ALL)
    if declared := scenario.declared:
        used = {each.situation.name for rule in rules for each in declared.conditions(rule)}
        changed = {value for rule in rules for value in (*rule.add, *rule.multiply)}
        meanings = (
            *((each.name, each.description) for each in declared.situations if each.name in used),
            *((each.name, each.description) for each in declared.values if each.name in changed),
        )
        yield Sheet("Their words", "In the house rules", Seen.ALL, ("Word", "Meaning"), meanings)


def units_in(rule: HouseRule, scenario: Scenario) -> Labels:
    """The words by which one rule names a side or a unit."""
    return words_for_units(scenario.model_copy(update={"house_rules": (rule,)}))


def words_for_units(scenario: Scenario, declared: Declaration | None = None) -> Labels:
    """Every word by which its house rules name a side or a unit."""
    declared = declared or scenario.declared or Declaration()
    named = (each for rule in scenario.house_rules for each in named_by(declared, rule))
    return labels(*(word for _, blank, word in named if blank == UNIT))
