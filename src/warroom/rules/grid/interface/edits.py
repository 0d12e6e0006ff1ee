"""What the GM may do to one unit: move it, and change any of its values."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from warroom.engine.acts import Act, ActKind, Placement, check_room
from warroom.engine.errors import BadInput, Illegal
from warroom.engine.forms import Field, Filled, Flag, Number, Spot, Text
from warroom.engine.models import validate
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.mechanics import editing
from warroom.mechanics.editing import Editable
from warroom.mechanics.leaving import leaving
from warroom.rules.grid.book import accounts, morale
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.setup import numbered_name
from warroom.rules.grid.book.state import Fate, General, State, Unit
from warroom.rules.grid.book.stats import Stats, Weapon, weapon_of
from warroom.rules.grid.interface import form_fields, wording
from warroom.rules.grid.scenario import units
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL
from warroom.rules.grid.scenario.units import FULL_UNIT, LARGEST_BONUS, NO_LEADER, Kind
from warroom.text.parsing import plain
from warroom.text.wording import quoted

_STANCES = {
    "fleeing": "Fleeing",
    "braced": "Braced",
    "wall": "In a shield wall",
    "covered": "Has taken cover",
    "double_time": "At double time",
}


def edits(field: Battlefield, unit: Unit) -> Iterator[Act[State]]:
    """A unit that changed sides is edited as what it became."""
    if any(each.came_from == unit.index for each in field.units):
        return
    yield _edit(field, unit)
    yield _move(field, unit)
    if not unit.fate:
        yield _general(field, unit)
        yield leaving_act(field, unit)


def _move(field: Battlefield, unit: Unit) -> Act[State]:
    """It also brings back a unit that has fled or been destroyed."""

    def move(filled: Filled, table: Table) -> State:
        at = form_fields.needed_cell(field, filled)
        field.check_free(at, "at", unit)
        after, facing = field.copy(), form_fields.read_facing(field.lattice, filled)
        facing = unit.facing if facing is None else facing
        after.change(unit, at=at, facing=facing)
        if unit.fate:
            after.change(unit, fate=None, fleeing=False, strength=unit.strength or 1)
        place = f"{field.land.spot(at)}, facing {field.lattice.compass[facing]}"
        table.tell(lambda: wording.about(unit, "edit", f"The GM puts {name} at {place}."))
        return after.frozen()

    form, name = (Spot("at", "To"), form_fields.pick_facing(field.lattice)), field.name(unit)
    title, drag = f"Move {name}", Placement("at")
    return Act("move", ActKind.EDIT, title, form, move, Seen.ALL, unit.side, drag)


def _name(typed: str) -> str:
    if not typed:
        raise ValueError("A unit needs a name.")
    return typed


def _weapon(model: type[units.Weapon | units.Ranged], typed: str) -> Weapon | None:
    if model is units.Ranged and plain(typed) in ("", "none"):
        return None
    try:
        return weapon_of(validate(model, typed))
    except BadInput as error:
        raise ValueError(f"{model.__name__}: {error}") from None


def _values(unit: Unit, stats: Stats) -> Iterator[Editable | Field]:
    yield editing.number("strength", 0, FULL_UNIT, help="0 removes it.")
    yield editing.number("full", 1, FULL_UNIT, "Starting strength")
    yield editing.text("stats.name", parse=_name)
    for name in ("attack", "dexterity", "command"):
        yield editing.number(f"stats.{name}", -LARGEST_BONUS, LARGEST_BONUS)
    for name in ("move", "armour", "shield"):
        yield editing.number(f"stats.{name}", 0, LARGEST_BONUS)
    melee, ranged = partial(_weapon, units.Weapon), partial(_weapon, units.Ranged)
    yield editing.text("stats.weapon", parse=melee, help='Such as "d6, reach 2".')
    bow = 'Such as "d8, 150 m, reload half", or "none".'
    yield editing.text("stats.ranged", show=lambda now: str(now or "none"), parse=ranged, help=bow)
    yield editing.flag("stats.cavalry")
    talents = "2 with Swift Attack, 3 with Lightning Attack."
    yield editing.number("stats.attacks", 1, units.MOST_ATTACKS, help=talents)
    yield editing.pick("stats.kind", editing.each_of(Kind))
    leader = stats.leader if stats.led else NO_LEADER
    yield Text("leader", "Leader", leader, help='"none" leaves it without one.')
    yield editing.names("stats.characters")
    yield from (editing.flag(name, label) for name, label in _STANCES.items())
    if stats.ranged:
        yield Flag("unloaded", "Must reload", bool(unit.unloaded))
    far = 20 + 3 * LARGEST_BONUS
    yield editing.number("initiative", -far, far, help="From next turn.")


def _edit(field: Battlefield, unit: Unit) -> Act[State]:
    old = field.stats(unit)

    def finish(edited: Unit, changed: Filled, table: Table) -> State:
        stats, after = field.stats(edited), field.copy()
        if unit.fate is Fate.DESTROYED and "strength" in changed:
            raise Illegal("It is destroyed. Move it back onto the field first.", "strength")
        if "name" in changed and plain(stats.name) in form_fields.names_taken(field, but=unit):
            raise Illegal(f"Another unit is called {quoted(stats.name)}. Rename one.", "name")
        if "leader" in changed:
            led = plain(changed.word("leader")) != NO_LEADER
            stats = replace(stats, led=led, leader=changed.word("leader") if led else "")
        reload = stats.ranged.reload if stats.ranged else 0
        unloaded = reload * changed.flag("unloaded") if "unloaded" in changed else unit.unloaded
        full = max(edited.full, edited.strength)
        greatest = max(accounts.greatest_strength(field, unit), edited.strength)
        edited = replace(edited, full=full, greatest=0 if greatest == full else greatest)
        edited = replace(edited, stats=unit.stats if stats == old else stats)
        after.change(unit, **asdict(edited) | {"unloaded": min(unloaded, reload)})
        if unit.strength and not edited.strength:
            morale.take_off(after, unit, Fate.DESTROYED)
            if field.named_in(unit):
                gone = morale.MetFate(field, unit, Fate.DESTROYED)
                table.tell(lambda: wording.met_fate(gone, "is no more"))
        return after.frozen()

    whole = replace(unit, stats=old)
    return editing.edit("unit", old.name, whole, _values(unit, old), finish, side=unit.side)


def _general(field: Battlefield, unit: Unit) -> Act[State]:
    old = field.state.generals[unit.side] or General(UNNAMED_GENERAL, 0, unit.index)

    def join(filled: Filled, table: Table) -> State:
        new = General(filled.word("name") or old.name, filled.number("command"), unit.index)
        text = f"The GM has {new.name} (Command {new.command:+}) ride with {field.name(unit)}."
        table.tell(lambda: wording.about(unit, "edit", text))
        first, second = field.state.generals
        return field.frozen(generals=(first, new) if unit.side else (new, second))

    command = Number("command", "Command", -LARGEST_BONUS, LARGEST_BONUS, old.command)
    form = Text("name", "Name", old.name), command
    title = f"Put the general with {field.name(unit)}"
    return Act("general", ActKind.EDIT, title, form, join, Seen.ALL, unit.side)


def leaving_act(field: Battlefield, unit: Unit) -> Act[State]:
    """One that changes sides is a new unit in the same cell, which acts from the next turn."""
    stats, index, sides = field.stats(unit), len(field.units), field.setting.scenario.side_names

    def leave(changes_sides: bool, table: Table) -> State:
        morale.take_off(after := field.copy(), unit, Fate.LEFT)
        if not changes_sides:
            return after.frozen()
        check_room(index, "fighters")
        name = numbered_name(stats.name, index + 1, form_fields.names_taken(field))
        new = Unit(index, 1 - unit.side, unit.strength, unit.full, unit.at, unit.facing)
        new = replace(new, stats=replace(stats, name=name), initiative=unit.initiative)
        new = replace(new, unloaded=unit.unloaded, greatest=unit.strength, came_from=unit.index)
        return replace(field.state, units=(*after.units, new))

    return leaving("leave", stats.name, (unit.id,), unit.side, sides, leave)
