"""How many fighters each unit had, and what became of them."""

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.engine.seats import Side
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.state import Fate, Unit

_DEFEATS = (Reason.BROKE, Reason.BOTH_BROKE, Reason.DESTROYED, Reason.WITHDREW)


def began(fray: Fray, unit: Unit) -> int:
    """Reinforcements began with nobody."""
    mustered = fray.setting.start.units
    return mustered[unit.index].strength if unit.index < len(mustered) else 0


def greatest_strength(fray: Fray, unit: Unit) -> int:
    return max(began(fray, unit), unit.greatest or unit.full)


def army_fate(fray: Fray, side: Side) -> str:
    """Empty unless the battle ended with this side destroyed, broken or withdrawing."""
    outcome = fray.battle.outcome
    if not outcome or outcome.winner == side or outcome.reason not in _DEFEATS:
        return ""
    if outcome.reason is Reason.WITHDREW:
        return outcome.reason.value
    alive = any(unit.strength for unit in fray.units if unit.side == side)
    return (Fate.FLED if alive else Fate.DESTROYED).value


def unit_fate(unit: Unit, army: str) -> str:
    """A unit that is on the field when its army leaves goes with it. `army` is that army's fate."""
    if unit.fate:
        return unit.fate.value
    if unit.fleeing:
        return Fate.FLED.value if army else "fleeing"
    return army


def account(fray: Fray, unit: Unit, army: str) -> Account:
    first, greatest = began(fray, unit), greatest_strength(fray, unit)
    standing = unit.strength if unit.steady and army != Fate.FLED else 0
    return Account(
        began=first,
        joined=greatest - first,
        standing=standing,
        fled=unit.strength - standing,
        dead=greatest - unit.strength,
    )
