"""Morale, and the critical results that bear on it."""

from msgspec.structs import replace

from warroom.rules.fudge.book.state import Army
from warroom.rules.fudge.scenario.model import Options
from warroom.rules.ladder import FAIR, LEGENDARY, TERRIBLE

BROKEN = TERRIBLE - 1


def morale_lost(result: int) -> int:
    """A Fair result costs the enemy one Morale level, and one more for every three above."""
    return 0 if result < FAIR else 1 + result // 3


def triumph(roll: int, options: Options) -> bool:
    """A roll of +4 raises the roller's Morale by a level."""
    return roll == 4 and options.criticals


def setback(roll: int, options: Options) -> bool:
    """A roll of -4 lowers the roller's Fighting Ability by a level for the rest of the battle."""
    return roll == -4 and options.criticals


def morale_after(morale: int, lost: int, heartened: bool) -> int:
    """A triumph is netted with the round's loss, and lifts Morale no higher than Legendary."""
    return min(morale - lost + heartened, LEGENDARY)


def shaken(army: Army, lost: int, heartened: bool) -> Army:
    """Every unit on the field loses every level; one that falls below Terrible flees."""
    if not lost and not heartened:
        return army
    units = [
        replace(unit, morale=morale_after(unit.morale, lost, heartened)) if unit.stands else unit
        for unit in army.units
    ]
    return replace(army, units=tuple(units))


def levels_lost(army: Army) -> int:
    """How far its steadiest unit's Morale has fallen, down to broken."""
    now = max(BROKEN, *(unit.morale for unit in army.units))
    return max(0, max(unit.full_morale for unit in army.units) - now)
