"""Command checks, and the general."""

from typing import NamedTuple

from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Bonuses, Fray, total
from warroom.rules.grid.book.state import General, Trait, Unit
from warroom.rules.grid.interface import wording

D20 = dice("d20")


class Check(NamedTuple):
    kind: str
    """The rule that calls for it."""
    occasion: str
    """Such as "to rally"."""
    bonuses: Bonuses = ()
    failing: str = " and fled"
    passing: str = ""
    number: int = 0
    """Tells apart several of one kind."""


def at_hand(fray: Fray, general: General, unit: Unit) -> bool:
    """The general counts for any unit that sees or hears him."""
    if (post := fray.units[general.unit].at) is None:
        return False
    heard = fray.lattice.distance(unit.cell, post) <= fray.options.general_heard
    return heard or fray.sees(unit.cell, post)


def command(fray: Fray, unit: Unit) -> Bonuses:
    """A unit uses its leader's Command, or the general's if better; else it adds nothing."""
    stats, general = fray.stats(unit), fray.battle.generals[unit.side]
    own, given = stats.command if stats.led else 0, fray.modifiers(unit, Trait.COMMAND)
    if general and general.command > own and at_hand(fray, general, unit):
        return ((general.command, f"Command of {general.name}"), *given)
    return ((own, "Command"), *given)


def passes(fray: Fray, unit: Unit, check: Check, table: Table) -> bool:
    """A Command check is d20 + Command, and needs 10."""
    bonuses, target = (*command(fray, unit), *check.bonuses), fray.options.command_target
    key, needed = f"{unit.id}/{check.kind}{check.number or ''}", target - total(bonuses)

    def prompt() -> str:
        return f"{fray.name(unit)}: Command check {check.occasion}, needing {needed} on the die"

    def event() -> Event:
        roll = table.thrown(key)
        verb, result = ("passed", check.passing) if passed else ("failed", check.failing)
        sums = f"{wording.added(roll, bonuses, reasons=False)}, needed {target}"
        text = f"{fray.name(unit)} {verb} a Command check {check.occasion} ({sums}){result}."
        working = (wording.added(roll, bonuses),)
        return wording.worded(check.kind, text, (unit,), working, {"passed": int(passed)})

    passed = table.check(key, D20, range(needed, 21), unit.side, prompt)
    table.tell(event)
    return passed
