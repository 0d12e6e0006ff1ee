"""Command checks, and the general."""

from msgspec import Struct

from warroom.engine.dice import dice
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.house.roles import NO_FIGHT, RALLYING, Role
from warroom.rules.grid.book.state import GENERALS_COMMAND, General, Trait, Unit

D20 = dice("d20")


class Check(Struct, frozen=True):
    kind: str
    """The rule that calls for it."""
    occasion: str
    """For whoever is asked to roll, such as "to rally"."""
    bonuses: Terms = ()
    number: int = 0
    """Tells apart several of one kind."""
    enemy: Unit | None = None
    """For house rules: whose blow forced it, and the `role` of the unit that checks."""
    role: Role = NO_FIGHT


class Checked(UnitFact):
    check: Check
    roll: int
    bonuses: Terms
    passed: bool

    @property
    def kind(self) -> str:
        return self.check.kind


def at_hand(field: Battlefield, general: General, unit: Unit) -> bool:
    """Source (Miscellany): the general counts for any unit that sees or hears him."""
    if (post := field.units[general.unit].at) is None or general.out:
        return False
    heard = field.lattice.distance(unit.cell, post) <= field.options.general_heard
    return heard or field.sees(unit.cell, post)


def command(field: Battlefield, unit: Unit) -> Terms:
    """Source (Morale, Miscellany): a unit uses its leader's Command, or the general's."""
    stats, general = field.stats(unit), field.state.generals[unit.side]
    own, given = stats.command if stats.led else 0, field.modifiers(unit, Trait.COMMAND)
    if general:
        challenged = field.modifiers(field.units[general.unit], GENERALS_COMMAND)
        if general.command + total(challenged) > own and at_hand(field, general, unit):
            return ((f"Command of {general.name}", general.command), *challenged, *given)
    return (("Command", own), *given)


def house_bonuses(field: Battlefield, unit: Unit, check: Check) -> Terms:
    """Rules for `command` count in every check, and those for `morale` in all but restraint."""
    role = RALLYING if check.kind == "rally" else check.role
    terms = field.house_terms("command", unit, check.enemy, role)
    if check.kind == "restraint":
        return terms
    return terms + field.house_terms("morale", unit, check.enemy, role)


def passes(field: Battlefield, unit: Unit, check: Check, table: Table) -> bool:
    """House: a Command check is d20 + Command, and needs `command_target`."""
    bonuses, target = (*command(field, unit), *check.bonuses), field.options.command_target
    if field.setting.house:
        table.applied(added := house_bonuses(field, unit, check))
        bonuses += added
    key, needed = f"{unit.id}/{check.kind}{check.number or ''}", target - total(bonuses)

    def prompt() -> str:
        return f"{field.name(unit)}: Command check {check.occasion}, needing {needed} on the die"

    passed = table.check(key, D20, range(needed, 21), unit.side, prompt)
    table.tell(Checked(field, unit, check, table.thrown(key), bonuses, passed))
    return passed
