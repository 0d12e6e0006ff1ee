"""The same scenario with some of its values changed.

A key is an option's name, or a path with dots through names and keys: `criticals`, `Red.troops`,
`Red.Spearmen.attack`, `Spearmen.weapon.damage`. A unit's name or type finds it on both sides.
A house rule's name and one of its values reach the amount: `Downhill charge.attack`.
In a battle of armies a key reaches the armies first, which are then fielded afresh.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations, product
from math import prod
from typing import Any

from msgspec import Struct

from warroom.analysis.playtests.findings import Value
from warroom.armies.fielding import armies_of
from warroom.armies.fields import BattleField
from warroom.armies.model import Quality, Regiment
from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.scenario import Scenario
from warroom.play.registry import field_armies, read_scenario, rules_for
from warroom.text.parsing import look_up, plain, suggest, tidy
from warroom.text.wording import NAME_LIMIT, printable, quoted

MOST_CELLS = 400
DUEL = ("unit", "against")
"""What a duel varies."""
COMPARED = "compared"
"""What a comparison varies."""

Axis = tuple[str, Sequence[Value]]
"""A key, and the values to try."""

_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d{1,2})?", re.ASCII)
_RUN = re.compile(r"([+-]?\d{1,12})\.\.([+-]?\d{1,12})(?::([1-9]\d{0,11}))?", re.ASCII)
_GROUPED = r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)"
_IN_THOUSANDS = re.compile(rf"{_GROUPED}(\.\d\d?| ?\.\. ?{_GROUPED}(:{_GROUPED})?)?", re.ASCII)
_PADDED = re.compile(r"\d,0\d\d\b")
_SHORT_THEN_THREE = re.compile(r"\b([1-9]\d?),\d{3}\b(?!,\d{3})")


class Variant(Struct, frozen=True):
    vary: dict[str, Value]
    scenario: Scenario


def read_axis(typed: str) -> Axis:
    """Reads "KEY=a,b,c", "KEY=1..5" or "KEY=100..500:100"."""
    key, _, listed = (part.strip() for part in typed.rpartition("="))
    if not key or not (values := read_values(listed)):
        raise WarroomError(f"{quoted(typed)} gives no values. Write KEY=1,2,3 or KEY=100..500:100.")
    return key, values


def read_values(listed: str) -> list[Value]:
    """A value that is given twice counts once."""
    values: list[Value] = []
    for word in filter(None, _words(tidy(listed).strip(", "))):
        if run := _RUN.fullmatch(word.replace(" ", "")):
            low, high = sorted((int(run[1]), int(run[2])))
            values += range(low, high + 1, int(run[3] or 1))[: MOST_CELLS + 1]
        elif number := _NUMBER.fullmatch(word):
            values.append(float(word) if number[1] else int(word))
        else:
            values.append({"true": True, "false": False}.get(word.casefold(), printable(word)))
    return [*{str(value).casefold(): value for value in values}.values()]


def _words(listed: str) -> list[str]:
    """A comma parts two values, unless it plainly groups thousands. A doubtful one is refused."""
    spaced = [*map(tidy, listed.split(", "))]
    numbers = [int(each) for each in re.findall(r"[0-9]{1,12}", listed)]
    in_order = sorted(numbers) in (numbers, numbers[::-1])
    padded = _PADDED.search(listed)
    grouped = all(_IN_THOUSANDS.fullmatch(each) for each in spaced if "," in each)
    if grouped and (padded or (len(spaced) > 1 and not in_order)):
        return [each.replace(",", "") for each in spaced]
    heads = _SHORT_THEN_THREE.findall(listed)  # 50,100 is a usual list. 3,500 is not.
    if padded or len(heads) > 1 or any(len(head) == 1 for head in heads):
        raise WarroomError(
            f"The commas in {quoted(listed)} may part values or group thousands. Put a space "
            "after each comma between values, and no comma in a number: 3500, 4500."
        )
    return [*map(tidy, listed.split(","))]


def variants(scenario: Scenario, axes: Sequence[Axis]) -> list[Variant]:
    """One for every combination, the last axis running fastest; without axes, the scenario."""
    keys = [key for key, _ in axes]
    if len(axes) > 2 or len({*map(plain, keys)}) < len(keys):
        raise WarroomError("Vary one key, or two different ones.")
    if prod(len(values) for _, values in axes) > MOST_CELLS:
        raise WarroomError(f"The limit is {MOST_CELLS} combinations. Vary fewer values.")
    combinations = product(*(values for _, values in axes))
    return [varied(scenario, dict(zip(keys, each, strict=True))) for each in combinations]


def varied(scenario: Scenario, vary: Mapping[str, Value]) -> Variant:
    try:
        return Variant(dict(vary), _with_values(scenario, vary))
    except BadInput as error:
        place = ", ".join(f"{key}={value}" for key, value in vary.items())
        raise BadInput(Problem(each.message, each.path, place) for each in error.problems) from None


def _with_values(scenario: Scenario, vary: Mapping[str, Value]) -> Scenario:
    armies = unedited_armies(scenario) or {}
    of_armies = {key: places for key in vary if (places := _army_places(armies, key))}
    for key, places in of_armies.items():
        for holder, name in places:
            holder[name] = vary[key]
            if name == "hp":  # The worth that is there came from the old hit points.
                holder.pop("worth", None)
    scenario = read_scenario(armies) if of_armies else scenario
    data = _without_fielding(scenario)
    for key in (key for key in vary if key not in of_armies):
        for holder, name in [*_places(data, key)]:
            holder[name] = vary[key]
    data |= scenario.model_dump(mode="json", exclude_none=True, include={"fielding"})
    with suppress(BadInput):
        return read_scenario(data)
    if rules_for(scenario).prices():  # A stronger unit is not to be refused for costing more.
        for holder in (data, *data["sides"]):
            holder.pop("points", None)
    return read_scenario(data)


def _without_fielding(scenario: Scenario, mode: str = "json") -> dict[str, Any]:
    return scenario.model_dump(mode=mode, exclude_none=True, exclude={"fielding"})


def unedited_armies(scenario: Scenario) -> dict[str, Any] | None:
    """The battle of armies that gives just this scenario. One that was edited since has none."""
    if stated := armies_of(scenario):
        with suppress(BadInput):
            if field_armies(stated, stated.rules).model_dump() == scenario.model_dump():
                return stated.model_dump(mode="json", exclude_none=True)
    return None


def _army_places(armies: dict[str, Any], key: str) -> list[tuple[dict[str, Any], str]]:
    """Where a key such as `Red.Lancers.quality` leads; nowhere if it is the rule set's own."""
    if not armies:
        return []
    reached = [("", armies, {"scale"}), ("field.", armies["field"], {*BattleField.model_fields})]
    for side in armies["sides"]:
        army, name = side["army"], side["name"]
        reached += [
            (f"{name}.", army, {"stores"}),
            (f"{name}.general.", army["general"], {"skill"}),
        ]
        for each, start in product(army["regiments"], ("", f"{name}.")):
            reached.append((f"{start}{each['name']}.", each, {*Regiment.model_fields}))
    return [
        (holder, last)
        for start, holder, keys in reached
        for last in keys
        if plain(start + last) == plain(key)
    ]


def present_value(scenario: Scenario, key: str, mode: str = "json") -> object:
    places = _army_places(unedited_armies(scenario) or {}, key)
    holder, name = places[0] if places else next(_places(_without_fielding(scenario, mode), key))
    if places and mode == "python" and name in ("quality", "skill"):
        return Quality(holder[name]).level
    return holder.get(name)


def present_number(scenario: Scenario, key: str) -> int | None:
    """The key's value as a whole number, where it has one: a level counts from Fair."""
    for mode in ("json", "python"):
        value = present_value(scenario, key, mode)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return round(value)
    return None


def both(before: Scenario, after: Scenario) -> tuple[Variant, Variant]:
    """Two scenarios to compare, each called by its name."""
    names = before.name, after.name
    if plain(before.name) == plain(after.name):
        names = "the first scenario", "the second scenario"
    return Variant({COMPARED: names[0]}, before), Variant({COMPARED: names[1]}, after)


def duels(scenario: Scenario, points: int, kinds: Sequence[str] = ()) -> list[Variant]:
    """Each of these kinds of unit, or of the scenario's, against every other at equal points."""
    return [duel(scenario, *pair, points) for pair in permutations(duellists(scenario, kinds), 2)]


def _prices(scenario: Scenario) -> Mapping[str, int]:
    rules = rules_for(scenario)
    if not (prices := rules.prices()):
        raise WarroomError(f"{rules.title} has no points costs. Vary a unit's values instead.")
    return prices


def kind_named(scenario: Scenario, typed: str) -> str:
    try:
        return look_up(typed, {kind: kind for kind in _prices(scenario)}, "a kind of unit")
    except ValueError as error:
        raise WarroomError(str(error)) from None


def duellists(scenario: Scenario, typed: Sequence[str]) -> list[str]:
    """The kinds of unit that are named, or else all of the scenario's."""
    kinds = [*dict.fromkeys([kind_named(scenario, each) for each in typed] or _prices(scenario))]
    if len(kinds) == 1:
        raise WarroomError("There is only one kind of unit to pit against another. Add a second.")
    if len(kinds) ** 2 > MOST_CELLS:
        raise WarroomError(f"The limit is {MOST_CELLS} combinations. Use fewer kinds of unit.")
    return kinds


def duel(
    scenario: Scenario,
    first: str,
    second: str,
    points: int,
    prices: Mapping[str, int] | None = None,
) -> Variant:
    """Each side is called after its kind. `prices` stand in for the listed ones."""
    data: dict[str, Any] = rules_for(scenario).duel(first, second, points, prices)
    for side, kind in zip(data["sides"], (first, second), strict=True):
        side["name"] = kind
    data |= {"rules": scenario.rules, "name": f"{first} against {second}"[:NAME_LIMIT]}
    return Variant(dict(zip(DUEL, (first, second), strict=True)), read_scenario(data))


def _places(data: dict[str, Any], key: str) -> Iterator[tuple[dict[str, Any], str]]:
    *steps, last = key.split(".")
    if _key(data.get("options", {}), (*steps, last)[0]) or not (steps or _key(data, last)):
        steps.insert(0, "options")
    holders, walked = [data], ""
    for step in steps:
        walked += step
        if found := [each for holder in holders for each in _within(holder, walked)]:
            holders, walked = found, ""
        else:
            walked += "."  # The dot may belong to a name.
    if walked:
        names = [name for holder in holders for name in _names(holder)]
        lost = walked.removesuffix(".")
        raise WarroomError(f"{key}: nothing is called {quoted(lost)}. {suggest(lost, names)}")
    rules = [each for each in holders if any(each is rule for rule in data.get("house_rules", ()))]
    holders = [each for each in holders if each not in rules] or [_amounts(r, last) for r in rules]
    return ((holder, _key(holder, last) or last) for holder in holders)


def _amounts(rule: dict[str, Any], word: str) -> dict[str, Any]:
    """Where a house rule keeps a value: `Charge.attack` is what it adds, unless it multiplies."""
    if _key(rule, word):
        return rule
    multiplies = _key(rule["multiply"], word) and not _key(rule["add"], word)
    amounts: dict[str, Any] = rule["multiply" if multiplies else "add"]
    return amounts


def _key(holder: Mapping[str, object], word: str) -> str | None:
    return next((key for key in holder if plain(key) == plain(word)), None)


def _members(holder: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The named things in a group's lists, and in theirs."""
    for value in holder.values():
        for member in value if isinstance(value, list | tuple) else ():
            if isinstance(member, dict):
                yield member
                yield from _members(member)


def _within(holder: dict[str, Any], word: str) -> list[dict[str, Any]]:
    if (key := _key(holder, word)) and isinstance(holder[key], dict):
        return [holder[key]]
    for label in ("name", "type"):
        if named := [each for each in _members(holder) if plain(each.get(label)) == plain(word)]:
            return named
    return []


def _names(holder: dict[str, Any]) -> list[str]:
    groups = [key for key, value in holder.items() if isinstance(value, dict)]
    return groups + [str(each["name"]) for each in _members(holder) if "name" in each]
