"""The values that the GM may change."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.acts import Act
from warroom.engine.forms import Filled
from warroom.engine.ladder import TERRIBLE
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.table import Table
from warroom.mechanics import editing
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudge.book.ability import net_modifier
from warroom.rules.fudge.book.morale import BROKEN, on_the_ladder, report
from warroom.rules.fudge.book.siege import fed
from warroom.rules.fudge.book.state import Army, Leader, Siege, State, Unit
from warroom.rules.fudge.scenario.model import GREATEST_SCALE, Scenario
from warroom.rules.sieges import LONGEST_SIEGE
from warroom.text.wording import signed


class _Shown(Struct, frozen=True):
    """An army or a unit as the GM sees it, with the modifiers in its Fighting Ability."""

    unit: Unit
    morale: int | None
    ability: int
    tactics: int | None
    modifiers: tuple[Modifier, ...]


_LEVELS = (
    editing.level("morale", "Morale", "Broken"),
    editing.level("ability", "Fighting Ability"),
)
_TROOPS = editing.number("unit.troops", 0, TROOPS_LIMIT)
_SCALE = editing.number("unit.scale", -GREATEST_SCALE, GREATEST_SCALE)
_CHARACTERS = editing.names("unit.characters")
_OF_THE_ARMY = (
    editing.level("tactics", "Leader's Tactics", "No leader"),
    editing.removal("modifiers", lambda each: f"{each.name} {signed(each.amount)}", by_name=True),
)


def edits(state: State, scenario: Scenario) -> Iterator[Act[State]]:
    for army in state.armies:
        for unit in (None, *army.present) if len(army.units) > 1 else (None,):
            yield _edit(state, army, unit, scenario)
    if state.siege:
        yield _siege(state, state.siege)


def _edit(state: State, army: Army, only: Unit | None, scenario: Scenario) -> Act[State]:
    """Of one unit or, without `only`, of the whole army, which its lead unit stands for."""
    model, options = only or army.lead, scenario.options
    morale = model.morale if model.morale >= TERRIBLE else None
    ability = model.skill + net_modifier(state, army.side, scenario)
    shown = _Shown(
        model, morale, ability, army.leader.tactics if army.leader else None, army.modifiers
    )
    values = [*_LEVELS] if options.separate or not only else []
    if only or len(army.units) == 1:
        values += [_TROOPS, *[_SCALE] * options.casualties, _CHARACTERS]

    def edited(unit: Unit, new: _Shown, changed: Filled) -> Unit:
        if unit is model:
            unit = _renumbered(model, new.unit)
            unit = unit if options.separate else replace(unit, morale=army.lead.morale)
        elif only or (options.separate and not unit.stands):
            return unit
        if "morale" in changed and new.morale is None:
            unit = replace(unit, morale=BROKEN)
        elif "morale" in changed and new.morale is not None:
            unit = replace(unit, morale=on_the_ladder(unit.morale + new.morale - model.morale))
        return replace(unit, skill=unit.skill + new.ability - ability)

    def finish(new: _Shown, changed: Filled, table: Table) -> State:
        units, name = (edited(unit, new, changed) for unit in army.units), army.leader_name
        leader = None if new.tactics is None else Leader(name, new.tactics)
        after = replace(army, units=tuple(units), leader=leader, modifiers=new.modifiers)
        if len(after.standing) < len(army.standing):
            report(army, after, table)
        return state.with_army(replace(after, withdrawing=army.withdrawing and bool(leader)))

    if only:
        return editing.edit(
            only.id, f"{only.name} of {army.name}", shown, values, finish, side=army.side
        )
    values += _OF_THE_ARMY
    return editing.edit(f"side{army.side + 1}", army.name, shown, values, finish, side=army.side)


def _renumbered(old: Unit, new: Unit) -> Unit:
    """Troops past its full number have joined it, and its Damage Scale moves with its Scale."""
    full = None if new.troops is None else max(new.troops, old.full_troops or 0)
    return replace(new, full_troops=full, damage_scale=old.damage_scale + new.scale - old.scale)


def _siege(state: State, siege: Siege) -> Act[State]:
    values = (
        editing.flag("supply_line"),
        editing.number("stores", 0, LONGEST_SIEGE, "Days of stores"),
        editing.level("difficulty", "Difficulty of the next roll"),
        editing.number("relief", siege.day + 1, 2 * LONGEST_SIEGE, "Day of relief"),
    )

    def finish(after: Siege, changed: Filled, table: Table) -> State:
        garrison = state.armies[siege.garrison]
        return replace(state.with_army(fed(garrison) if after.supplied else garrison), siege=after)

    return editing.edit("siege", "the siege", siege, values, finish)
