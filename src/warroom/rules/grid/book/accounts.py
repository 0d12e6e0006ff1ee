"""How many fighters each unit had, and what became of them."""

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.engine.seats import Side
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Fate, Unit

_DEFEATS = (Reason.BROKE, Reason.BOTH_BROKE, Reason.DESTROYED, Reason.WITHDREW)


def began(field: Battlefield, unit: Unit) -> int:
    """Reinforcements began with nobody."""
    mustered = field.setting.start.units
    return mustered[unit.index].strength if unit.index < len(mustered) else 0


def greatest_strength(field: Battlefield, unit: Unit) -> int:
    return max(began(field, unit), unit.greatest or unit.full)


def army_fate(field: Battlefield, side: Side) -> str:
    """Empty unless the battle ended with this side destroyed, broken or withdrawing."""
    outcome = field.state.outcome
    if not outcome or outcome.winner == side or outcome.reason not in _DEFEATS:
        return ""
    if outcome.reason is Reason.WITHDREW:
        return outcome.reason.value
    alive = any(unit.survivors for unit in field.units if unit.side == side)
    return (Fate.FLED if alive else Fate.DESTROYED).value


def unit_fate(unit: Unit, army: str) -> str:
    """A unit that is on the field when its army leaves goes with it. `army` is that army's fate."""
    if unit.fate:
        return unit.fate.value
    if unit.fleeing:
        return Fate.FLED.value if army else "fleeing"
    return army


def account(field: Battlefield, unit: Unit, army: str) -> Account:
    first, greatest = began(field, unit), greatest_strength(field, unit)
    standing = unit.strength if unit.steady and army != Fate.FLED else 0
    fled, dead = unit.survivors - standing, greatest - unit.strength
    left = unit.strength - unit.survivors
    return Account(first, greatest - first, standing, fled, dead, left=left)
