"""Quick estimates for rules of thumb. The exact ones in `outlook` are far slower."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import fsum, sqrt

from msgspec.structs import replace

from warroom.engine.seats import SIDES
from warroom.mechanics.sums import total
from warroom.rules.grid.book import morale
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange, Harm, degrees
from warroom.rules.grid.book.house.might import best_of, might, might_at
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, begin_action, exchange_of
from warroom.rules.grid.scenario.units import FULL_UNIT

Roll = tuple[int, int, int, int]
"""An opposed roll, as `degree_chances` takes it."""

_DECISIVE = 0.07
"""A lead of this share of both armies' might wins about six of drill's battles in seven."""


@lru_cache(4096)
def degree_chances(lead: int, ours: int, theirs: int, size: int) -> Mapping[int, float]:
    """The degrees won with a lead in bonuses, keeping the best of so many d20 a side."""
    won: defaultdict[int, float] = defaultdict(float)
    rolls = best_of("d20", ours).items(), best_of("d20", theirs).items()
    for (first, p), (second, q) in product(*rolls):
        won[degrees(lead + first - second, size)] += p * q
    return won


@lru_cache(16384)
def _mean(roll: Roll, sign: int, damage: str, rolls: int, net: int) -> float:
    return fsum(
        p * q * max(0, thrown + net + sign * won)
        for won, p in degree_chances(*roll).items()
        for thrown, q in best_of(damage, rolls).items()
    )


@lru_cache(16384)
def _changed_mean(roll: Roll, sign: int, harm: Harm) -> float:
    return fsum(
        p * q * harm.casualties(thrown, sign * won)
        for won, p in degree_chances(*roll).items()
        for thrown, q in best_of(harm.damage, harm.rolls).items()
    )


def _expected(roll: Roll, sign: int, harm: Harm | None) -> float:
    if harm is None:
        return 0
    if harm.changes:
        return min(_changed_mean(roll, sign, replace(harm, most=FULL_UNIT)), harm.most)
    net = total(harm.bonuses) - harm.armour if harm.bonuses else -harm.armour
    mean = _mean(roll, sign, harm.damage, harm.rolls, net) * (2 if harm.doubled else 1)
    return mean if mean <= harm.most else harm.most


def _roll(field: Battlefield, exchange: Exchange) -> Roll:
    return exchange.lead, exchange.attacker.rolls, exchange.defender.rolls, field.options.degree


def trade(field: Battlefield, exchange: Exchange) -> tuple[float, float]:
    """About how many casualties the attacker deals, and takes."""
    roll, first, second = _roll(field, exchange), exchange.attacker, exchange.defender
    return _expected(roll, not exchange.breaking, first.harm), _expected(roll, -1, second.harm)


def mean_casualties(field: Battlefield, unit: Unit, action: Action) -> dict[str, float]:
    """What an action costs its target and the unit itself, by the keys of those results."""
    if action.target is None:
        return {}
    field = Battlefield(field.setting, field.state)
    exchange = exchange_of(field, begin_action(field, unit, action), action)
    assert exchange
    dealt, taken = trade(field, exchange)
    return {f"{exchange.defender.unit.id}/casualties": dealt, f"{unit.id}/casualties": taken}


@lru_cache(4096)
def _fails(roll: Roll, needed: int) -> float:
    odds = degree_chances(*roll).items()
    return fsum(p * min(1, max(0, (needed + won - 1) / 20)) for won, p in odds if won > 0)


def line_breaks(field: Battlefield, exchange: Exchange) -> float:
    """About how likely breaking the line is to rout the defender."""
    unit, options = exchange.defender.unit, field.options
    steadied = morale.numbers(unit.strength) * (options.numbers_steady and not unit.below_half)
    needed = options.command_target - field.stats(unit).command - steadied
    return 0 if unit.fleeing else _fails(_roll(field, exchange), needed)


def advantage(field: Battlefield) -> float:
    """The lead in might, giving way to that in objectives as the turn limit nears."""
    state = field.state
    if outcome := state.outcome:
        return outcome.advantage
    first, second = (fsum(might(field, u) for u in field.units if u.side == side) for side in SIDES)
    mustered = fsum(might_at(field.stats(unit), unit.full, unit.full) for unit in field.units)
    lead = (first - second) / (_DECISIVE * mustered)
    ours, theirs = field.setting.points(state.holders)
    late = min(1, state.turn / field.options.turn_limit) ** 3 / 2
    held = (ours > theirs) - (ours < theirs)
    return (1 - late) * lead / sqrt(1 + lead**2) + late * held
