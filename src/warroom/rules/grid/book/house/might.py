"""What a unit is good for, and about how good. It decides where one stands in a line."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import fsum

from warroom.engine.dice import dice
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import Stats, Weapon

# This and the shape of `might_at` follow a logistic fit to who won drill's mirrored battles.
_FLEEING = 0.85
"""What a fleeing unit keeps of its might. Most of them rally."""


@lru_cache(256)
def best_of(thrown: str, rolls: int) -> Mapping[int, float]:
    """The chance of each total, keeping the best of so many rolls."""
    once = dice(thrown).chances
    at_most = [0.0, *(chance**rolls for chance in accumulate(once.values()))]
    return {value: at_most[place + 1] - at_most[place] for place, value in enumerate(once)}


@lru_cache(256)
def _mean(thrown: str, rolls: int = 1) -> float:
    return fsum(max(0, value) * chance for value, chance in best_of(thrown, rolls).items())


def _damage(stats: Stats, weapon: Weapon | None, rolls: int = 1) -> float:
    return _mean(stats.damage(weapon), rolls) if weapon else 0


@lru_cache(4096)
def shoots(stats: Stats) -> bool:
    """It does better to shoot than to close."""
    return stats.ranged is not None and _damage(stats, stats.ranged) >= _damage(stats, stats.weapon)


@lru_cache(4096)
def quality(stats: Stats) -> float:
    """How hard one fighter hits, times how long it lasts."""
    rolls = stats.weapon.reach or 1
    melee = _damage(stats, stats.weapon, min(rolls, 2)) + (_mean("d20", rolls) - 10.5) / 2
    blow = max(melee, _damage(stats, stats.ranged))
    return max(1, blow + stats.attack / 2) * (4 + stats.armour + stats.shield)


def might_at(stats: Stats, strength: float, full: int) -> float:
    """Each loss costs the rest some of their Numbers, and brings them nearer to breaking."""
    return strength * quality(stats) * (0.4 + 0.3 * strength / 100 + 0.3 * strength / full)


def might(field: Battlefield, unit: Unit) -> float:
    """A unit's worth. A shield wall is left out, or a searching bot would stay in one."""
    if unit.fate:
        return 0
    return might_at(field.stats(unit), unit.strength, unit.full) * (_FLEEING if unit.fleeing else 1)
