"""Which blow to strike, and which enemy to charge. Worths are in casualties."""

from collections.abc import Callable, Sequence
from math import inf, sqrt

from msgspec.structs import replace

from warroom.rules.grid.book import combat, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.house.might import quality
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do
from warroom.rules.grid.tactics.appraisal import line_breaks, trade
from warroom.rules.grid.tactics.manoeuvres import way_out

_ROUT = 8
_GANGING_UP = 2
_SHAKEN = 1.5
"""Each casualty that a unit below half strength takes may rout it."""
_OUTMATCHED = -0.5
"""A unit whose best blow is worth less than this would rather give ground."""


def _worth(field: Battlefield, exchange: Exchange) -> float:
    """Casualties dealt less those taken, counting the better troops' for a little more."""
    unit, enemy = exchange.attacker.unit, exchange.defender.unit
    dealt, taken = trade(field, exchange)
    dearer = sqrt(sqrt(quality(field.stats(enemy)) / quality(field.stats(unit))))
    return dealt * dearer * (_SHAKEN if enemy.below_half and enemy.steady else 1) - taken / dearer


def best_blow(field: Battlefield, unit: Unit, enemies: Sequence[Unit]) -> tuple[float, Action]:
    best, do, target = -inf, Do.ATTACK, enemies[0]
    for enemy in enemies:
        attack = combat.melee(field, unit, enemy)
        if (worth := _worth(field, attack)) > best:
            best, do, target = worth, Do.ATTACK, enemy
        if enemy.steady:
            breach = Exchange(Do.BREAK, attack.attacker, attack.defender, attack.lead)
            if (worth := _worth(field, breach) + _ROUT * line_breaks(field, breach)) > best:
                best, do, target = worth, Do.BREAK, enemy
    return best, Action.striking(field, do, unit, target)


def in_melee(field: Battlefield, unit: Unit, enemies: Sequence[Unit], stays: bool) -> Action:
    """An attack gives the enemy a blow too, so the weaker unit gives ground unless it `stays`."""
    if unit.covered:
        return Action.in_place(Do.MOVE, unit)
    worth, blow = best_blow(field, unit, enemies)
    if worth >= 0:
        return blow
    if worth < _OUTMATCHED and not stays and (back := way_out(field, unit)):
        return back
    if field.stats(unit).shield and not unit.wall:
        return Action.in_place(Do.WALL, unit)
    return blow if worth > -1 else Action.in_place(Do.BRACE, unit)


def ranked_charges(
    field: Battlefield, unit: Unit, wanted: Callable[[Unit], bool] | None = None
) -> list[tuple[float, Action]]:
    """The best first. An engaged enemy is worth more, and a place among several enemies less."""
    ranked = []
    for charge in targets.charges(field, unit):
        assert charge.target is not None
        enemy = field.units[charge.target]
        if wanted is None or wanted(enemy):
            arrived = replace(unit, at=charge.to, facing=charge.facing)
            worth = _worth(field, combat.melee(field, arrived, enemy, Do.CHARGE))
            exposed = len(field.beside(charge.to, enemy.side)) - 1
            ranked.append((worth + _GANGING_UP * field.engaged(enemy) - exposed, charge))
    return sorted(ranked, key=lambda pair: -pair[0])
