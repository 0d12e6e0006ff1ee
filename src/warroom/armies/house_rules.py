"""House rules in a battle of armies or a campaign, which any rule set may come to fight."""

from collections.abc import Iterable, Iterator, Sequence

from warroom.armies.model import Regiment
from warroom.engine.errors import Problem
from warroom.engine.house_rules.checking import unknown_in, unknown_to
from warroom.engine.house_rules.declaration import UNIT, Declaration, Labels
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.scenario import Scenario
from warroom.text.parsing import plain
from warroom.text.wording import quoted


def words_of(regiment: Regiment) -> tuple[str, ...]:
    """What a house rule may call it, besides its side."""
    mounted = ("cavalry",) if regiment.kind.mounted else ()
    return regiment.name, regiment.kind.value, *mounted, *regiment.tags


def tags_for(regiment: Regiment, named: Labels) -> list[str]:
    """For its units: its own tags, and its name and kind if house rules have them `named`."""
    return [each for each in words_of(regiment) if each in regiment.tags or plain(each) in named]


def left_out(declared: Declaration, rules: Iterable[HouseRule]) -> list[HouseRule]:
    """The rules that name a set, situation or value which a rule set lacks. Each goes whole."""
    return [rule for rule in rules if any(unknown_to(declared, rule))]


def why_left_out(declared: Declaration, rule: HouseRule, rules: str) -> str:
    if rule.names_a_set:
        return f"{quoted(rule.name)} are not shipped for {rules}, and do not count there."
    key, place = next(unknown_to(declared, rule)).path
    word = rule.when[place] if isinstance(place, int) else place
    lacks = f"cannot multiply {quoted(word)}" if key == "multiply" else f"has no {quoted(word)}"
    return f"The house rule {quoted(rule.name)} does not count under {rules}, which {lacks}."


def faults(scenario: Scenario, declared: Declaration, rule: HouseRule) -> Iterator[Problem]:
    """What keeps a rule from counting in these armies' battles under one rule set."""
    yield from unknown_to(declared, rule)
    if not rule.source:
        yield from unknown_in(scenario.vocabulary(), declared, rule, only=UNIT)


def as_stated(declared: Declaration, rules: Sequence[HouseRule]) -> list[HouseRule]:
    """With each whole shipped set as its name again, so that other rules can give their own."""
    names = {plain(rule.name) for rule in rules}
    whole = [each for each in declared.sets if all(plain(r.name) in names for r in each.rules)]
    stated: list[HouseRule] = []
    for rule in rules:
        shipped = next((each for each in whole if each.name == rule.source), None)
        if shipped and (bare := HouseRule(name=shipped.name)) not in stated:
            stated.append(bare)
        if not (shipped and rule in shipped.rules):
            stated.append(rule.model_copy(update={"source": None}) if shipped else rule)
    return stated


def carried(rules: Iterable[HouseRule], before: Scenario, after: Scenario) -> list[HouseRule]:
    """The next battle's rules. One that names a unit which is gone stays, and `check` warns."""
    declared, vocabulary = before.declared or Declaration(), after.vocabulary()
    return [
        rule.model_copy(update={"source": before.name})
        if not rule.source and any(unknown_in(vocabulary, declared, rule, only=UNIT))
        else rule
        for rule in rules
    ]
