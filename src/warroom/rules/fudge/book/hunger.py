"""What a day without supplies does to a garrison."""

from msgspec.structs import replace

from warroom.rules.fudge.book.state import Army, Siege, Unit
from warroom.rules.ladder import LEGENDARY


def supplied(siege: Siege) -> bool:
    return siege.supply_line or siege.stores > 0


def endures(morale: int, roll: int, difficulty: int) -> bool:
    """The garrison rolls its present Morale against the day's difficulty."""
    return morale + roll >= difficulty


def starved(army: Army, roll: int, difficulty: int) -> Army:
    """Each unit that fails loses a Morale level until it is supplied again.

    When hunger breaks the last of a garrison, they surrender (a ruling).
    """

    def after(unit: Unit) -> Unit:
        if not unit.stands or endures(unit.morale, roll, difficulty):
            return unit
        return replace(unit, morale=unit.morale - 1, hunger=unit.hunger + 1)

    units = [*map(after, army.units)]
    if not any(unit.stands for unit in units):
        pairs = zip(army.units, units, strict=True)
        units = [replace(new, surrendered=old.stands) for old, new in pairs]
    return replace(army, units=tuple(units))


def fed(army: Army) -> Army:
    """Supply restores what hunger took."""

    def after(unit: Unit) -> Unit:
        if not unit.stands:
            return unit
        return replace(unit, morale=min(unit.morale + unit.hunger, LEGENDARY), hunger=0)

    return replace(army, units=tuple(map(after, army.units)))


def next_difficulty(difficulty: int, hungry_days: int, rises_every: int) -> int:
    """The difficulty rises a level after every so many days of hunger."""
    return difficulty + (rises_every > 0 and hungry_days % rises_every == 0)
