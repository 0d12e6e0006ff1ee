"""Rules of thumb that know no plan. Other bots are measured by them, so they do not change."""

from collections.abc import Iterable

from warroom.engine.board import Point
from warroom.rules.grid.book import combat, movement, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.house.might import shoots
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do
from warroom.rules.grid.tactics.appraisal import line_breaks, trade
from warroom.rules.grid.tactics.manoeuvres import (
    horse_coming,
    on_guard,
    opening,
    straight_on,
    way_out,
)
from warroom.rules.grid.tactics.shooting import as_a_shooter, best_shot

_MARCHING_PACE = 6
_ROUT = 6
"""What a rout is worth, in casualties."""
_GANGING_UP = 2


def best_action(field: Battlefield, unit: Unit) -> Action:
    if enemies := field.opponents(unit):
        return _in_melee(field, unit, enemies)
    if not (enemies := field.closest(unit.cell, 1 - unit.side)):
        return Action.in_place(Do.HOLD, unit)
    shooter = shoots(field.stats(unit))
    if shooter and (action := as_a_shooter(field, unit, enemies)):
        return action
    post = _objective(field, unit, enemies[0])
    if post and field.lattice.distance(unit.cell, post) <= 1:
        return on_guard(field, unit, enemies)
    if action := _best_charge(field, unit, enemies[0], shooter):
        return action
    if not (shooter or unit.braced or unit.covered) and horse_coming(field, unit, enemies):
        return Action.in_place(Do.BRACE, unit)
    if not shooter and (action := best_shot(field, unit)):
        return action
    goal = post or straight_on(field, unit, enemies) or opening(field, unit, enemies)
    return march(field, unit, goal, _pace(field, unit, enemies[0]))


def _worth(field: Battlefield, exchange: Exchange) -> float:
    """Casualties dealt less those taken. Each that a shaken unit takes may rout it."""
    (dealt, taken), enemy = trade(field, exchange), exchange.defender.unit
    worth = dealt * (1.5 if enemy.below_half and enemy.steady else 1) - taken
    return worth + _ROUT * line_breaks(field, exchange) if exchange.breaking else worth


def _best_blow(field: Battlefield, unit: Unit, enemies: Iterable[Unit]) -> tuple[float, Action]:
    blows = []
    for enemy in enemies:
        attack = combat.melee(field, unit, enemy)
        breach = Exchange(Do.BREAK, attack.attacker, attack.defender, attack.lead)
        blows.append((_worth(field, attack), Do.ATTACK, enemy))
        blows.append((_worth(field, breach), Do.BREAK, enemy))
    worth, do, enemy = max(blows, key=lambda blow: blow[0])
    return worth, Action.striking(field, do, unit, enemy)


def _in_melee(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Action:
    """Every attack gives the enemy a blow too, so the weaker unit looks to its defence."""
    if unit.covered:
        return Action.in_place(Do.MOVE, unit)
    stats, (worth, blow) = field.stats(unit), _best_blow(field, unit, enemies)
    if worth >= 0:
        return blow
    if (shoots(stats) or (stats.cavalry and worth < -4)) and (back := way_out(field, unit)):
        return back
    if stats.shield and not unit.wall:
        return Action.in_place(Do.WALL, unit)
    outruns = all(field.stats(each).move < stats.move for each in enemies)
    if outruns and worth < -4 and _may_slip_off(field, unit):
        return Action.in_place(Do.FLEE, unit)
    return blow if worth > -1 else Action.in_place(Do.BRACE, unit)


def _may_slip_off(field: Battlefield, unit: Unit) -> bool:
    """Its flight would be seen by few, and leave the army standing."""
    return field.forces.steady[unit.side] > 3 and not field.beside(unit.cell, unit.side)


def _ranked_charges(field: Battlefield, unit: Unit) -> list[tuple[float, Action]]:
    """The best first. An enemy that is engaged already is worth more, and one that flees less."""
    ranked = []
    for charge in targets.charges(field, unit):
        assert charge.target is not None
        enemy = field.units[charge.target]
        worth = _worth(field, combat.melee(field, unit, enemy, Do.CHARGE))
        worth *= 0.3 if enemy.fleeing else 1
        exposed = len(field.beside(charge.to, enemy.side)) - 1
        ranked.append((worth + _GANGING_UP * field.engaged(enemy) - exposed, charge))
    return sorted(ranked, key=lambda pair: -pair[0])


def _best_charge(field: Battlefield, unit: Unit, nearest: Unit, shooter: bool) -> Action | None:
    if field.lattice.distance(unit.cell, nearest.cell) > field.stats(unit).move + 2:
        return None
    ranked = _ranked_charges(field, unit)
    return ranked[0][1] if ranked and (ranked[0][0] > 2 or not shooter) else None


def _objective(field: Battlefield, unit: Unit, nearest: Unit) -> Point | None:
    """The nearest unit goes to take an objective, and stays while that is what wins the battle."""
    setting, side, holders = field.setting, unit.side, field.state.holders
    distance = field.lattice.distance
    for cell, holder in zip(setting.objectives, holders, strict=True):
        away = distance(unit.cell, cell)
        if holder == side:
            points, fighters = setting.points(holders), field.forces.fighters
            wanted = away <= 1 and points[side] > points[1 - side]
            wanted = wanted and fighters[side] < fighters[1 - side]
        else:
            wanted = away < distance(unit.cell, nearest.cell)
            wanted = wanted and not field.within(cell, 1, 1 - side)
        if wanted and field.closest(cell, side)[0].index == unit.index:
            return cell
    return None


def _pace(field: Battlefield, unit: Unit, nearest: Unit) -> int:
    """Until the armies meet the line moves as one: horse reins in, and slow foot doubles."""
    stats, away = field.stats(unit), field.lattice.distance(unit.cell, nearest.cell)
    if field.engaged(nearest) or nearest.fleeing:
        return stats.move + movement.DOUBLE_TIME * (away > 3 * stats.move)
    safe = away > _MARCHING_PACE + field.stats(nearest).move + 1
    return _MARCHING_PACE if safe else min(stats.move, _MARCHING_PACE)
