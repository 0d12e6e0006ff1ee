"""What the GM may do to one unit: move it, and change any of its values."""

import dataclasses
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Placement, edit
from warroom.engine.errors import BadInput, Illegal, Malformed
from warroom.engine.events import Outcome
from warroom.engine.forms import Field, Filled, Flag, Number, Pick, Spot, Text, Values, options
from warroom.engine.models import validate
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.rules.grid.book import accounts
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.state import Fate, General, State, Unit
from warroom.rules.grid.book.stats import Stats, Weapon, weapon_of
from warroom.rules.grid.interface import fields, wording
from warroom.rules.grid.scenario import units
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL
from warroom.rules.grid.scenario.units import (
    FULL_UNIT,
    LARGEST_BONUS,
    MOST_ATTACKS,
    NO_LEADER,
    Kind,
)
from warroom.text.parsing import plain
from warroom.text.wording import quoted

W = TypeVar("W", units.Weapon, units.Ranged)

_BONUSES = ("attack", "dexterity", "command")
_POINTS = ("move", "armour", "shield")
_STANCES = {
    "fleeing": "Fleeing",
    "braced": "Braced",
    "wall": "In a shield wall",
    "covered": "Has taken cover",
    "double_time": "At double time",
}


def edits(fray: Fray, unit: Unit) -> Iterator[Act[State]]:
    yield _move(fray, unit)
    yield _edit(fray, unit)
    if not unit.fate:
        yield _general(fray, unit)


def _move(fray: Fray, unit: Unit) -> Act[State]:
    """It also brings back a unit that has fled or been destroyed."""

    def move(filled: Filled, table: Table) -> State:
        if (at := fields.read_cell(fray, filled, "at")) is None:
            raise Illegal("Say where it goes, such as F7.", "at")
        fields.check_free(fray, at, "at", unit)
        after, facing = fray.fork(), fields.read_facing(fray.lattice, filled)
        facing = unit.facing if facing is None else facing
        after.change(unit, at=at, facing=facing)
        if unit.fate:
            after.change(unit, fate=None, fleeing=False, strength=unit.strength or 1)
        text = f"The GM puts {{0}} at {fray.land.spot(at)}, facing {fray.lattice.compass[facing]}."
        table.tell(lambda: wording.told(fray, "edit", text, unit))
        return after.state()

    form = Spot("at", "To"), fields.pick_facing(fray.lattice)
    return Act(
        "move",
        ActKind.EDIT,
        f"Move {fray.name(unit)}",
        form,
        move,
        Seen.ALL,
        unit.side,
        Placement("at"),
    )


def _bonus(name: str, value: int, low: int = -LARGEST_BONUS) -> Number:
    return Number(name, name.capitalize(), low, LARGEST_BONUS, value)


def _fields(unit: Unit, stats: Stats) -> Iterator[Field]:
    yield Number("strength", "Strength", 0, FULL_UNIT, unit.strength, help="0 removes it.")
    yield Number("full", "Starting strength", 1, FULL_UNIT, unit.full)
    yield Text("name", "Name", stats.name)
    yield from (_bonus(name, getattr(stats, name)) for name in _BONUSES)
    yield from (_bonus(name, getattr(stats, name), 0) for name in _POINTS)
    yield Text("weapon", "Weapon", str(stats.weapon), help='Such as "d6, reach 2".')
    ranged = str(stats.ranged or "none")
    yield Text("ranged", "Ranged", ranged, help='Such as "d8, 150 m, reload half", or "none".')
    yield Flag("cavalry", "Cavalry", stats.cavalry)
    talents = "2 with Swift Attack, 3 with Lightning Attack."
    yield Number("attacks", "Attacks", 1, MOST_ATTACKS, stats.attacks, help=talents)
    yield Pick("kind", "Kind", options(Kind), stats.kind.value)
    leader = stats.leader if stats.led else NO_LEADER
    yield Text("leader", "Leader", leader, help='"none" leaves it without one.')
    yield Text("characters", "Characters", ", ".join(stats.characters), limit=2000)
    yield from (Flag(name, label, getattr(unit, name)) for name, label in _STANCES.items())
    if stats.ranged:
        yield Flag("unloaded", "Must reload", bool(unit.unloaded))
    if unit.initiative is not None:
        far = 20 + 3 * LARGEST_BONUS
        low, high = min(-far, unit.initiative), max(far, unit.initiative)
        yield Number("initiative", "Initiative", low, high, unit.initiative, help="From next turn.")


def _weapon(model: type[W], changed: Filled, field: str) -> Weapon:
    try:
        return weapon_of(validate(model, changed.word(field)))
    except BadInput as error:
        raise Malformed(f"{field.capitalize()}: {error}", field) from None


def _restated(stats: Stats, changed: Filled) -> Stats:
    for name in ("name", "weapon"):
        if name in changed and not changed.word(name):
            raise Illegal(f"A unit needs a {name}.", name)
    stats = replace(stats, **_among(changed, "name", *_BONUSES, *_POINTS, "cavalry", "attacks"))
    if "weapon" in changed:
        stats = replace(stats, weapon=_weapon(units.Weapon, changed, "weapon"))
    if "ranged" in changed:
        armed = plain(changed.word("ranged")) not in ("", "none")
        stats = replace(stats, ranged=_weapon(units.Ranged, changed, "ranged") if armed else None)
    if "kind" in changed:
        stats = replace(stats, kind=Kind(changed.word("kind")))
    if "leader" in changed:
        led = plain(changed.word("leader")) != NO_LEADER
        stats = replace(stats, led=led, leader=changed.word("leader") if led else "")
    if "characters" in changed:
        stats = replace(stats, characters=fields.names(changed.word("characters")))
    return stats


def _among(changed: Filled, *names: str) -> Values:
    return {name: changed.values[name] for name in names if name in changed}


def _edit(fray: Fray, unit: Unit) -> Act[State]:
    stats = fray.stats(unit)

    def change(changed: Filled) -> State:
        if unit.fate is Fate.DESTROYED and "strength" in changed:
            raise Illegal("It is destroyed. Move it back onto the field first.", "strength")
        after, restated = fray.fork(), _restated(stats, changed)
        if "name" in changed and plain(restated.name) in fields.taken(fray, but=unit):
            raise Illegal(f"Another unit is called {quoted(restated.name)}. Rename one.", "name")
        edited = after.change(unit, **_among(changed, "strength", "full", "initiative", *_STANCES))
        reload = restated.ranged.reload if restated.ranged else 0
        unloaded = min(unit.unloaded, reload)
        if "unloaded" in changed:
            unloaded = reload if changed.flag("unloaded") else 0
        full = max(edited.full, edited.strength)
        greatest = max(accounts.greatest_strength(fray, unit), edited.strength)
        after.change(
            unit,
            full=full,
            greatest=0 if greatest == full else greatest,
            unloaded=unloaded,
            stats=unit.stats if restated == stats else restated,
        )
        if not edited.strength:
            after.change(unit, at=None, fate=Fate.DESTROYED, order=None, goal=None)
        return after.state()

    act = edit("unit", stats.name, list(_fields(unit, stats)), change, Seen.ALL, unit.side)

    def apply(filled: Filled, table: Table) -> State | Outcome:
        edited = act.apply(filled, table)
        if unit.strength and not filled.number("strength") and fray.named_in(unit):
            table.tell(lambda: wording.fate(fray, unit, Fate.DESTROYED.value, "is no more"))
        return edited

    return dataclasses.replace(act, apply=apply)


def _general(fray: Fray, unit: Unit) -> Act[State]:
    old = fray.battle.generals[unit.side] or General(UNNAMED_GENERAL, 0, unit.index)

    def join(filled: Filled, table: Table) -> State:
        new = General(filled.word("name") or old.name, filled.number("command"), unit.index)
        text = f"The GM has {new.name} (Command {new.command:+}) ride with {fray.name(unit)}."
        table.tell(lambda: wording.worded("edit", text, (unit,)))
        first, second = fray.battle.generals
        return fray.state(generals=(first, new) if unit.side else (new, second))

    form = Text("name", "Name", old.name), _bonus("command", old.command)
    title = f"Put the general with {fray.name(unit)}"
    return Act("general", ActKind.EDIT, title, form, join, Seen.ALL, unit.side)
