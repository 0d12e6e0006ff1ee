"""Finds rule sets and calculators through their entry points, importing each when used."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from warroom.armies import fielding, house_rules
from warroom.armies.battles import ArmyBattle
from warroom.engine.calculators import Calculator
from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.house_rules.checking import within
from warroom.engine.house_rules.declaration import Declaration
from warroom.engine.models import validate
from warroom.engine.ruleset import AnyRules, QuickSide
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.events.model import events_of
from warroom.events.rules import bound
from warroom.text.parsing import look_up, plain
from warroom.text.wording import listed, quoted


@cache
def _installed(group: str = "warroom.rules") -> Mapping[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=group))}


_WAR = EntryPoint(CAMPAIGN, "warroom.campaign.ruleset:WarRules", "")
"""It is played through the same hooks, but is no rule set that a battle could choose."""


def _load(point: EntryPoint) -> Any:
    try:
        return point.load()
    except (ImportError, AttributeError) as error:
        fault = f"{quoted(point.name)} is installed but does not load ({error})."
        raise WarroomError(f"{fault} Reinstall or remove its package.") from error


def calculator_ids() -> list[str]:
    return list(_installed("warroom.calculators"))


def calculator(name: str) -> Calculator[Any]:
    found: Calculator[Any] = _load(_installed("warroom.calculators")[name])
    return found


def rule_set_ids() -> list[str]:
    return list(_installed())


def _entry_point(rules: object) -> EntryPoint:
    try:
        return look_up(rules, _installed(), "an installed rule set")
    except ValueError as error:
        raise BadInput([Problem(str(error), ("rules",))]) from None


def rule_set_id(typed: str) -> str:
    return _entry_point(typed).name


def rule_set(rules: str) -> type[AnyRules]:
    found: type[AnyRules] = _load(_WAR if rules == CAMPAIGN else _entry_point(rules))
    return found


def checked(scenario: object) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise TypeError("Give a scenario, such as warroom.load('ford')")
    return scenario


def rules_for(scenario: Scenario) -> AnyRules:
    return bound(rule_set(checked(scenario).played_under), scenario)


def examples_folder(rules: str) -> Traversable:
    """A rule set keeps its examples in a folder beside the module that it registers."""
    point = _WAR if rules == CAMPAIGN else _entry_point(rules)
    return files(point.module.rpartition(".")[0]) / "examples"


def package_folder(rules: str) -> Traversable | None:
    """That of the module that a rule set registers; None if it cannot be imported."""
    try:
        return files(_entry_point(rules).module.rpartition(".")[0])
    except ImportError:
        return None


def read_scenario(data: object) -> Scenario:
    """Validates plain data against the rule set that it names, which fields any armies in it."""
    stated = read_as_stated(data)
    return field_armies(stated, stated.rules) if isinstance(stated, ArmyBattle) else stated


def field_armies(battle: ArmyBattle, rules: str) -> Scenario:
    _check_house_rules(battle, rules)
    return _with_sound_events(fielding.field(battle, _entry_point(rules).name, rule_set(rules)))


def _with_sound_events(scenario: Scenario) -> Scenario:
    """Setting a battle up finds any name in its events that it lacks."""
    return rules_for(scenario).stated if events_of(scenario) else scenario


def declared_by(rules: str) -> Declaration:
    """What a rule set offers to house rules."""
    return rule_set(rules).scenario_model.declared or Declaration()


def declarations() -> Iterator[Declaration]:
    for rules in rule_set_ids():
        with suppress(WarroomError):
            yield declared_by(rules)


def is_shipped_set(name: str, likeliest: object = None) -> bool:
    """Under any rule set. The one that `likeliest` names is tried first, to load no other."""
    with suppress(WarroomError):
        if likeliest and declared_by(str(likeliest)).shipped(name):
            return True
    return any(declared.shipped(name) for declared in declarations())


def _check_house_rules(armies: Scenario, rules: str) -> None:
    """A rule that some installed rule set can play is sound. Any other is a slip."""
    problems = []
    for index, rule in enumerate(armies.house_rules):
        found = [*house_rules.faults(armies, declared_by(rules), rule)]
        if found and all(any(house_rules.faults(armies, d, rule)) for d in declarations()):
            problems += within(("house_rules", index), found)
    if problems:
        raise BadInput(problems)


def quick_in_own_units(rules: str, first: QuickSide, second: QuickSide) -> dict[str, Any]:
    """A quick battle's keys in the rule set's own units, with no memory of being armies."""
    keys = rule_set(rules).quick(first, second)
    if not fielding.has_armies(keys):
        return keys
    fielded = read_scenario({"rules": rules, **keys})
    return fielded.model_dump(mode="json", exclude={"fielding"}, exclude_defaults=True)


def read_as_stated(data: object) -> Scenario:
    """A scenario whose sides are armies is given as an `ArmyBattle`, not yet fielded."""
    example = f"`rules: {listed(rule_set_ids(), 'or')}`"
    if not isinstance(data, Mapping):
        message = f"A scenario is keys with values, not {quoted(data)}. Start with {example}."
        raise BadInput([Problem(message)])
    key = next((key for key in data if plain(key) == "rules"), None)
    if any(plain(each) == CAMPAIGN for each in data):
        return _read_campaign({**data, key: _entry_point(data[key]).name} if key else data)
    if key is None:
        raise BadInput([Problem(f"The scenario does not name its rules. Add {example}.")])
    rules = _entry_point(data[key]).name
    if fielding.has_armies(data):
        return fielding.read_battle({**data, key: rules}, rule_set_ids())
    return _with_sound_events(validate(rule_set(rules).scenario_model, {**data, key: rules}))


def _read_campaign(data: Mapping[Any, Any]) -> Scenario:
    """Setting it up finds any first order that cannot be carried out."""
    scenario = rules_for(validate(rule_set(CAMPAIGN).scenario_model, data)).stated
    _check_house_rules(scenario, scenario.rules)
    return scenario
