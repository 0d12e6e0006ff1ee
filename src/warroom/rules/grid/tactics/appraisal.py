"""Quick estimates for rules of thumb: the exact ones in `outlook` take a hundred times as long."""

from functools import lru_cache
from math import fsum, sqrt

from warroom.engine.seats import SIDES
from warroom.rules.grid.book import morale
from warroom.rules.grid.book.battlefield import Fray, total
from warroom.rules.grid.book.combat import Exchange, Harm
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import Stats
from warroom.rules.grid.book.unit_action import Action, exchange_of, take_up
from warroom.rules.grid.interface.outlook import best_of, degree_chances, lead_of

Roll = tuple[int, int, int, int]
"""An opposed roll, as `degree_chances` takes it."""

# These two and the shape of `_might` follow a logistic fit to who won drill's mirrored battles.
_FLEEING = 0.85
"""What a fleeing unit keeps of its worth. Most of them rally."""
_DECISIVE = 0.07
"""A lead of this share of both armies' might wins about six battles in seven."""


@lru_cache(16384)
def _mean(roll: Roll, sign: int, damage: str, rolls: int, net: int) -> float:
    return fsum(
        p * q * max(0, thrown + net + sign * won)
        for won, p in degree_chances(*roll).items()
        for thrown, q in best_of(damage, rolls).items()
    )


def _expected(roll: Roll, sign: int, harm: Harm | None) -> float:
    if harm is None:
        return 0
    mean = _mean(roll, sign, harm.damage, harm.rolls, total(harm.bonuses) - harm.armour)
    return min(2 * mean if harm.doubled else mean, harm.most)


def _roll(fray: Fray, exchange: Exchange) -> Roll:
    return lead_of(exchange), exchange.attacker.rolls, exchange.defender.rolls, fray.options.degree


def trade(fray: Fray, exchange: Exchange) -> tuple[float, float]:
    """About how many casualties the attacker deals, and takes."""
    roll, first, second = _roll(fray, exchange), exchange.attacker, exchange.defender
    return _expected(roll, not exchange.breaking, first.harm), _expected(roll, -1, second.harm)


def mean_casualties(fray: Fray, unit: Unit, action: Action) -> dict[str, float]:
    """What an action costs its target and the unit itself, by the keys of `combat.ruled`."""
    if action.target is None:
        return {}
    fray = Fray(fray.setting, fray.battle)
    exchange = exchange_of(fray, take_up(fray, unit, action), action)
    assert exchange
    dealt, taken = trade(fray, exchange)
    return {f"{exchange.defender.unit.id}/casualties": dealt, f"{unit.id}/casualties": taken}


@lru_cache(4096)
def _fails(roll: Roll, needed: int) -> float:
    odds = degree_chances(*roll).items()
    return fsum(p * min(1, max(0, (needed + won - 1) / 20)) for won, p in odds if won > 0)


def line_breaks(fray: Fray, exchange: Exchange) -> float:
    """About how likely breaking the line is to rout the defender."""
    unit, options = exchange.defender.unit, fray.options
    steadied = morale.numbers(unit.strength) * (options.numbers_steady and not unit.below_half)
    needed = options.command_target - fray.stats(unit).command - steadied
    return 0 if unit.fleeing else _fails(_roll(fray, exchange), needed)


def mean_damage(stats: Stats, ranged: bool = False) -> float:
    weapon = stats.ranged if ranged else stats.weapon
    return _mean((0, 1, 1, 40), 0, stats.damage(weapon), 1, 0) if weapon else 0


def shoots(stats: Stats) -> bool:
    """It does better to shoot than to close."""
    return stats.ranged is not None and mean_damage(stats, ranged=True) >= mean_damage(stats)


@lru_cache(4096)
def quality(stats: Stats) -> float:
    """How hard one fighter hits, times how long it lasts."""
    rolls = stats.weapon.reach or 1
    best_roll = fsum(face * p for face, p in best_of("d20", rolls).items())
    melee = _mean((0, 1, 1, 40), 0, stats.damage(stats.weapon), min(rolls, 2), 0)
    blow = max(melee + (best_roll - 10.5) / 2, mean_damage(stats, ranged=True))
    return max(1, blow + stats.attack / 2) * (4 + stats.armour + stats.shield)


def _might(stats: Stats, strength: int, full: int) -> float:
    """Each loss costs the rest some of their Numbers, and brings them nearer to breaking."""
    return strength * quality(stats) * (0.4 + 0.3 * strength / 100 + 0.3 * strength / full)


def might(fray: Fray, unit: Unit) -> float:
    """A unit's worth. A shield wall adds nothing to it, or a searching bot would sit in one."""
    if unit.fate:
        return 0
    return _might(fray.stats(unit), unit.strength, unit.full) * (_FLEEING if unit.fleeing else 1)


def advantage(fray: Fray) -> float:
    """The lead in might, giving way to that in objectives as the turn limit nears."""
    battle = fray.battle
    if outcome := battle.outcome:
        return outcome.advantage
    first, second = (fsum(might(fray, u) for u in fray.units if u.side == side) for side in SIDES)
    mustered = fsum(_might(fray.stats(unit), unit.full, unit.full) for unit in fray.units)
    lead = (first - second) / (_DECISIVE * mustered)
    ours, theirs = fray.setting.points(battle.holders)
    late = min(1, battle.turn / fray.options.turn_limit) ** 3 / 2
    held = (ours > theirs) - (ours < theirs)
    return (1 - late) * lead / sqrt(1 + lead**2) + late * held
