"""Finds the house rules that can never apply in their battle."""

from collections.abc import Iterator
from itertools import permutations

from warroom.engine.house_rules.checking import Vocabulary
from warroom.engine.house_rules.declaration import NUMBER, UNIT, Condition, Declaration
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted


def warnings(scenario: Scenario) -> Iterator[str]:
    """Nothing is said of a shipped set or a campaign's rules, which are made for many battles."""
    if not (scenario.house_rules and (declared := scenario.declared)):
        return
    vocabulary = scenario.vocabulary()
    for rule in scenario.house_rules:
        if rule.source and (rule.source == CAMPAIGN or declared.shipped(rule.source)):
            continue
        called = f"The house rule {quoted(rule.name)}"
        if why := next(_reasons(scenario, declared, vocabulary, rule), ""):
            yield f"{called} can never apply: {why}"
            continue
        for value in dict.fromkeys((*rule.add, *rule.multiply)):
            for situation, _, wanted in declared.conditions(rule):
                if wanted and situation.values and value not in situation.values:
                    counts = f"{quoted(situation.name)} counts only for {listed(situation.values)}"
                    yield f"{called} can never apply to {value}: {counts}."
                    break


def _reasons(
    scenario: Scenario, declared: Declaration, vocabulary: Vocabulary, rule: HouseRule
) -> Iterator[str]:
    if not any(rule.add.values()) and all(each == 1 for each in rule.multiply.values()):
        yield "it changes nothing."
    if rule.whom and {*map(plain, rule.whom)}.isdisjoint(map(plain, vocabulary[UNIT])):
        yield _missing(vocabulary, UNIT, rule.whom[0])
    conditions = declared.conditions(rule)
    for one, other in permutations(conditions, 2):
        if _contradicts(one, other):
            yield f"{quoted(_as_typed(one))} and {quoted(_as_typed(other))} never hold together."
    for situation, word, wanted in conditions:
        blank = situation.blank
        if (
            wanted
            and blank not in ("", NUMBER)
            and word not in map(plain, vocabulary.get(blank, ()))
        ):
            yield _missing(vocabulary, blank, word.replace("_", " "))
    yield from scenario.why_idle(rule, [each for each in conditions if each.wanted])


def _contradicts(one: Condition, other: Condition) -> bool:
    if one[:2] == other[:2]:
        return one.wanted != other.wanted
    if not (one.wanted and other.wanted):
        return False
    return other.situation.name in one.situation.excludes


def _as_typed(condition: Condition) -> str:
    words = condition.situation.filled(condition.word.replace("_", " "))
    return words if condition.wanted else f"not {words}"


def _missing(vocabulary: Vocabulary, blank: str, word: str) -> str:
    near = suggest(word, vocabulary.get(blank, ()))
    return f"this battle has no {blank} called {quoted(word)}." + f" {near}" * near.endswith("?")
