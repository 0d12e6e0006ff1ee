"""The values that the GM may change."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, edit
from warroom.engine.forms import Field, Filled, Flag, Number, Option, Several, Text
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.rules.fudge.book import hunger
from warroom.rules.fudge.book.ability import edge
from warroom.rules.fudge.book.combat import report
from warroom.rules.fudge.book.morale import BROKEN
from warroom.rules.fudge.book.setup import on_the_ladder
from warroom.rules.fudge.book.state import Army, Battle, Leader, Modifier, Siege, Unit
from warroom.rules.fudge.scenario.model import GREATEST_SCALE, Contingents, Scenario
from warroom.rules.ladder import TERRIBLE, pick_level, read_level
from warroom.rules.sieges import LONGEST_SIEGE
from warroom.text.wording import signed

_BROKEN = Option("Broken", "Broken")
_NO_LEADER = Option("No leader", "No leader")


def edits(battle: Battle, scenario: Scenario) -> Iterator[Act[Battle]]:
    for army in battle.armies:
        yield _reported(_army(battle, army, scenario), army)
        if len(army.units) > 1:
            yield from (_reported(_unit(battle, army, unit, scenario), army) for unit in army.units)
    if battle.siege:
        yield _siege(battle, battle.siege)


def _reported(act: Act[Battle], army: Army) -> Act[Battle]:
    """A unit that the GM breaks or destroys is told of as if the enemy had done it."""

    def apply(filled: Filled, table: Table) -> Battle:
        after = act.apply(filled, table)
        assert isinstance(after, Battle)
        if len(after.armies[army.side].standing) < len(army.standing):
            report(army, after.armies[army.side], table)
        return after

    return dataclasses.replace(act, apply=apply)


def _levels(unit: Unit, bonus: int) -> list[Field]:
    morale = unit.morale if unit.morale >= TERRIBLE else None
    return [
        pick_level("morale", "Morale", morale, _BROKEN),
        pick_level("ability", "Fighting Ability", unit.skill + bonus),
    ]


def _numbers(unit: Unit, scenario: Scenario) -> list[Field]:
    troops = Number("troops", "Troops", 0, TROOPS_LIMIT, unit.troops)
    scale = Number("scale", "Scale", -GREATEST_SCALE, GREATEST_SCALE, unit.scale)
    return [
        *([] if unit.troops is None else [troops]),
        *([scale] if scenario.options.casualties else []),
        Text("characters", "Characters", ", ".join(unit.characters), limit=2000),
    ]


def _with_levels(unit: Unit, model: Unit, bonus: int, changed: Filled) -> Unit:
    """The unit moves by as many levels as take `model` to the chosen ones."""
    if "morale" in changed:
        word, morale = changed.word("morale"), BROKEN
        if word != _BROKEN.value:
            morale = on_the_ladder(unit.morale + read_level(word) - model.morale)
        unit = replace(unit, morale=morale)
    if "ability" in changed:
        shift = read_level(changed.word("ability")) - bonus - model.skill
        unit = replace(unit, skill=unit.skill + shift)
    return unit


def _with_numbers(unit: Unit, changed: Filled) -> Unit:
    if "troops" in changed:
        troops = changed.number("troops")
        unit = replace(unit, troops=troops, full_troops=max(troops, unit.full_troops or 0))
    if "scale" in changed:
        scale = changed.number("scale")
        unit = replace(unit, scale=scale, damage_scale=unit.damage_scale + scale - unit.scale)
    if "characters" in changed:
        names = (name.strip() for name in changed.word("characters").split(","))
        unit = replace(unit, characters=tuple(name for name in names if name))
    return unit


def _army(battle: Battle, army: Army, scenario: Scenario) -> Act[Battle]:
    bonus, lead, single = edge(battle, army.side, scenario), army.lead, len(army.units) == 1
    merged = scenario.options.contingents is Contingents.MERGED
    tactics = army.leader.tactics if army.leader else None
    form = [*_levels(lead, bonus), *(_numbers(lead, scenario) if single else [])]
    form.append(pick_level("tactics", "Leader's Tactics", tactics, _NO_LEADER))
    held: dict[str, Modifier] = {}
    for number, each in enumerate(army.modifiers, 1):
        held[f"{each.name} #{number}" if each.name in held else each.name] = each
    if held:
        offered = (Option(key, f"{each.name} {signed(each.levels)}") for key, each in held.items())
        form.append(Several("remove", "Modifiers removed", tuple(offered)))

    def change(changed: Filled) -> Battle:
        units = (
            _with_numbers(_with_levels(unit, lead, bonus, changed), changed)
            if unit.stands or merged
            else unit
            for unit in army.units
        )
        after = replace(army, units=tuple(units))
        if "tactics" in changed:
            word, name = changed.word("tactics"), army.leader.name if army.leader else None
            leader = None if word == _NO_LEADER.value else Leader(name, read_level(word))
            after = replace(after, leader=leader, withdrawing=army.withdrawing and bool(leader))
        if "remove" in changed:
            kept = (each for key, each in held.items() if key not in changed.words("remove"))
            after = replace(after, modifiers=tuple(kept))
        return battle.having(after)

    return edit(f"side{army.side + 1}", army.name, form, change, Seen.ALL, army.side)


def _unit(battle: Battle, army: Army, unit: Unit, scenario: Scenario) -> Act[Battle]:
    bonus = edge(battle, army.side, scenario)
    separate = scenario.options.contingents is Contingents.SEPARATE
    form = [*(_levels(unit, bonus) if separate else []), *_numbers(unit, scenario)]

    def change(changed: Filled) -> Battle:
        edited = _with_numbers(_with_levels(unit, unit, bonus, changed), changed)
        if not separate:
            edited = replace(edited, morale=army.lead.morale)
        units = tuple(edited if each is unit else each for each in army.units)
        return battle.having(replace(army, units=units))

    return edit(unit.id, f"{unit.name} of {army.name}", form, change, Seen.ALL, army.side)


def _siege(battle: Battle, siege: Siege) -> Act[Battle]:
    form: list[Field] = [
        Flag("supply_line", "Supply line", siege.supply_line),
        Number("stores", "Days of stores", 0, LONGEST_SIEGE, siege.stores),
        pick_level("difficulty", "Difficulty of the next roll", siege.difficulty),
        Number("relief", "Day of relief", siege.day + 1, 2 * LONGEST_SIEGE, siege.relief),
    ]

    def change(changed: Filled) -> Battle:
        values: dict[str, object] = dict(changed.values)
        if "difficulty" in changed:
            values["difficulty"] = read_level(changed.word("difficulty"))
        after = replace(siege, **values)
        garrison = battle.armies[siege.garrison]
        resupplied = hunger.supplied(after)
        return replace(battle.having(hunger.fed(garrison) if resupplied else garrison), siege=after)

    return edit("siege", "the siege", form, change, Seen.ALL)
