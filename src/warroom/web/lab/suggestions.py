"""A scenario's keys, each with its present value and some values worth trying."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warroom.analysis.playtests.rule_changes import on_offer
from warroom.analysis.playtests.variation import unedited_armies
from warroom.analysis.playtests.wording import as_typed
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.play.registry import rules_for
from warroom.text.parsing import plain
from warroom.web.editor.army_drafts import battle_shape
from warroom.web.editor.drafts import scenario_shape
from warroom.web.editor.shapes import Control, Shape

MOST_GROUPS = 400
"""The keys of any further units can be typed."""
_NO_VALUES = ("rules", "name", "notes")
_MEASURE = re.compile(r"(\d+(?:\.\d+)?)(\D*)", re.ASCII)


class Suggestion(Struct, frozen=True):
    key: str
    label: str
    help: str
    present: str
    """Empty where the scenario leaves it to the rules."""
    values: str
    """Some to try, as `vary` takes them."""
    between: str | None
    """What to give `balance` as its values; null if the key is no number."""


class KeyGroup(Struct, frozen=True):
    title: str
    """The options, a side or a unit."""
    within: str
    """The side that it is part of, or another heading."""
    keys: tuple[Suggestion, ...]


class Survey(Struct, frozen=True):
    name: str
    rules: str
    sides: tuple[str, str]
    needs_people: str
    """Why bots cannot play it; empty if they can."""
    games: int
    """A number for each cell that suits the pace of these rules."""
    prices: dict[str, int]
    """The points cost of each kind of unit; empty where the rules have none."""
    groups: tuple[KeyGroup, ...]
    duel_groups: tuple[KeyGroup, ...]
    """What can be varied in duels: each kind of unit, and the options."""
    house_rules: tuple[str, ...]
    """What `compare` can name: its house rules, and the sets and files that they came from."""
    shipped_rules: tuple[str, ...]
    """The shipped sets and rules that it lacks, which `compare` can add."""
    kept_rules: tuple[str, ...]
    """The library's sets that it lacks, likewise."""


class _Part(Struct, frozen=True):
    """A part of the scenario: as a file states it, and as the rules hold it."""

    shape: Shape
    stated: Mapping[str, Any]
    held: Mapping[str, Any]

    def groups(self) -> Iterator[tuple[Shape, "_Part"]]:
        for each in self.shape.fields:
            if each.control is Control.GROUP and isinstance(self.stated.get(each.key), Mapping):
                yield each, _Part(each, self.stated[each.key], self.held[each.key])

    def members(self, sides: bool = False) -> dict[str, "_Part"]:
        """The first of each name or type in its lists, as a key reaches all of them."""
        found: dict[str, tuple[str, _Part]] = {}
        for each in self.shape.fields:
            if each.control is not Control.LIST or (each.key == "sides") != sides:
                continue
            pairs = zip(self.stated.get(each.key, ()), self.held.get(each.key, ()), strict=True)
            for stated, held in pairs:
                name = isinstance(stated, Mapping) and (stated.get("name") or stated.get("type"))
                if name and each.entry:
                    found.setdefault(plain(name), (name, _Part(each.entry, stated, held)))
        return dict(found.values())


def survey(scenario: Scenario, kept: Iterable[str] = ()) -> Survey:
    if scenario.played_under == CAMPAIGN:
        raise WarroomError("The lab asks about battles. Try a campaign with `warroom playtest`.")
    rules = rules_for(scenario)
    stated = scenario.model_dump(mode="json", exclude_none=True)
    held = scenario.model_dump(exclude_none=True)
    own = [*_groups(_Part(scenario_shape(scenario.rules), stated, held))]
    armies = unedited_armies(scenario)
    groups = _with_armies(_Part(battle_shape(), armies, armies), own) if armies else own
    present, shipped = on_offer(scenario)
    return Survey(
        name=scenario.name,
        rules=rules.title,
        sides=scenario.side_names,
        needs_people=rules.needs_people,
        games=min(rules.trials, 1000),
        prices=dict(rules.prices()),
        groups=tuple(islice((each for each in groups if each.keys), MOST_GROUPS)),
        duel_groups=tuple(_duel_groups(own, rules.prices())) if rules.prices() else (),
        house_rules=tuple(present),
        shipped_rules=tuple(shipped),
        kept_rules=tuple(name for name in kept if name not in present),
    )


def _duel_groups(groups: list[KeyGroup], kinds: Iterable[str]) -> Iterator[KeyGroup]:
    """A duel's points settle the size of its units, so that is not offered."""
    units = {plain(each.title): each for each in reversed(groups)}
    for kind in kinds:
        if unit := units.get(plain(kind)):
            ends = {
                each.key.removeprefix(f"{unit.within}.{unit.title}."): each for each in unit.keys
            }
            keys = (
                replace(each, key=f"{kind}.{end}")
                for end, each in ends.items()
                if end not in ("type", "stands", "count")
            )
            yield KeyGroup(kind, "Kinds of unit", tuple(keys))
    yield from (each for each in groups if each.title == "Options")


def _with_armies(battle: _Part, own: Iterable[KeyGroup]) -> Iterator[KeyGroup]:
    """The armies' keys, and then those of the rule set's own that reach something else."""
    groups = [KeyGroup("The field", "The battle", tuple(_keys(battle, "")))]
    for name, side in battle.members(sides=True).items():
        ((_, army),) = side.groups()
        keys = (each for each in _keys(army, f"{name}.") if not each.key.endswith("soldier_hp"))
        groups.append(KeyGroup(f"{name}: the army", name, tuple(keys)))
        for title, regiment in islice(army.members().items(), MOST_GROUPS // 3):
            groups.append(KeyGroup(title, name, tuple(_keys(regiment, f"{name}.{title}."))))
    yield from groups
    taken = {plain(each.key) for group in groups for each in group.keys}
    for group in own:
        if group.within != "Both sides":
            left = tuple(each for each in group.keys if plain(each.key) not in taken)
            yield KeyGroup(f"{group.title}, as fielded", group.within, left)


def _groups(whole: _Part) -> Iterator[KeyGroup]:
    for field, part in whole.groups():
        path = "" if field.key == "options" else f"{field.key}."
        yield KeyGroup(field.label, "The battle", tuple(_keys(part, path)))
    yield KeyGroup("Terms", "The battle", tuple(_own_keys(whole, "", "")))
    sides = whole.members(sides=True)
    armies = [side.members() for side in sides.values()]
    for (side, part), units in zip(sides.items(), armies, strict=True):
        yield KeyGroup(f"{side}: the whole side", side, tuple(_keys(part, f"{side}.")))
        for name, unit in islice(units.items(), MOST_GROUPS // 3):
            yield KeyGroup(name, side, tuple(_keys(unit, f"{side}.{name}.")))
    for name, unit in armies[0].items():
        if name in armies[1]:
            yield KeyGroup(f"{name}, on both sides", "Both sides", tuple(_keys(unit, f"{name}.")))
    for name, part in whole.members().items():
        yield KeyGroup(name, "On the field", tuple(_keys(part, f"{name}.")))


def _keys(part: _Part, path: str, heading: str = "") -> Iterator[Suggestion]:
    """Those that have a value come first."""
    keys = [*_own_keys(part, path, heading)]
    for field, inner in part.groups():
        keys += _keys(inner, f"{path}{field.key}.", f"{heading}{field.label}: ")
    yield from sorted(keys, key=lambda each: each.present in ("", "0"))


def _own_keys(part: _Part, path: str, heading: str) -> Iterator[Suggestion]:
    stock: dict[str, Any] = {}
    for field in part.shape.fields:
        if field.stock:
            types = {plain(name): values for name, values in field.stock.items()}
            stock |= types.get(plain(part.stated.get(field.key)), {})
    for field in part.shape.fields:
        key, label = path + field.key, heading + field.label
        present = part.stated.get(field.key)
        held: Any = part.held.get(field.key)
        if field.control is Control.NAMED and field.entry:
            for name, value in (present or {}).items():
                if "." not in name:
                    yield from _suggest(
                        field.entry, f"{key}.{name}", f"{label}: {name}", value, held[name]
                    )
        elif field.key not in _NO_VALUES:
            present = stock.get(field.key) if present is None else present
            yield from _suggest(field, key, label, present, held)


def _suggest(
    field: Shape, key: str, label: str, present: object, held: object
) -> Iterator[Suggestion]:
    if not isinstance(present, str | int | float | None) or not (values := _trials(field, present)):
        return
    between = None
    if isinstance(held, int | float) and not isinstance(held, bool):
        between = ""
    elif field.control is Control.NUMBER:
        between = f"{values[0]}..{values[-1]}"
    now = "" if present is None else as_typed(present)
    yield Suggestion(key, label, field.help, now, ", ".join(values), between)


def _trials(field: Shape, present: str | float | None) -> list[str]:
    """About five values around the present one."""
    if field.control is Control.YES_NO:
        return ["false", "true"]
    if field.control is Control.NUMBER and not isinstance(present, str):
        # Where the lowest is 0, a schema may mean "more than 0".
        unsure = field.low == 0 and (present is None or (present and isinstance(present, float)))
        return [*map(str, _around(present or 0, 1 if unsure else field.low, field.high))]
    if field.control not in (Control.CHOICE, Control.TEXT):
        return []
    if choices := [str(each) for each in field.choices if "," not in str(each)]:
        at = choices.index(str(present)) if str(present) in choices else len(choices) // 2
        first = max(min(at - 2, len(choices) - 5), 0)
        return choices[first : first + 5]
    if field.format == "length" and (measure := _MEASURE.fullmatch(str(present))):
        return [f"{each}{measure[2]}" for each in _around(float(measure[1]), 1, None)]
    return [str(present)] if re.match(r"\d", str(present)) and "," not in str(present) else []


def _around(value: float, low: float | None, high: float | None) -> list[int]:
    middle = round(value if low is None else max(value, low))
    step = max(round(abs(middle) / 4), 1)
    near = range(middle - 2 * step, middle + 2 * step + 1, step)
    return [n for n in near if (low is None or n >= low) and (high is None or n <= high)]
