"""Drill: sound rules of thumb for a unit's action."""

from collections.abc import Iterable
from itertools import islice

from warroom.engine.board import Point
from warroom.rules.grid.book import combat, movement, targets
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.house.pathfinding import march, walk
from warroom.rules.grid.book.legality import can_hit, can_loose
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import (
    ATTACK,
    BRACE,
    BREAK,
    CHARGE,
    COVER,
    FLEE,
    HOLD,
    MOVE,
    RELOAD,
    SHOOT,
    TURN,
    WALL,
    Action,
    allowance,
    falling_back,
    in_place,
    striking,
)
from warroom.rules.grid.tactics.appraisal import line_breaks, quality, shoots, trade

HABITS = (
    "Drill deploys in line with its horse on the wings, advances at the pace of its foot, shoots, "
    "braces against horse, gangs up on engaged enemies and takes objectives."
)

_MARCHING_PACE = 6
_ROUT = 6
"""What a rout is worth, in casualties."""
_GANGING_UP = 2
_TARGETS_WEIGHED = 3
_TARGETS_SOUGHT = 12


def best_action(fray: Fray, unit: Unit) -> Action:
    if enemies := fray.opponents(unit):
        return _in_melee(fray, unit, enemies)
    if not (enemies := fray.closest(unit.cell, 1 - unit.side)):
        return in_place(HOLD, unit)
    shooter = shoots(fray.stats(unit))
    if shooter and (action := _as_a_shooter(fray, unit, enemies)):
        return action
    post = _objective(fray, unit, enemies[0])
    if post and fray.lattice.distance(unit.cell, post) <= 1:
        return _on_guard(fray, unit, enemies)
    if action := _best_charge(fray, unit, enemies[0], shooter):
        return action
    if not (shooter or unit.braced or unit.covered) and _horse_coming(fray, unit, enemies):
        return in_place(BRACE, unit)
    if not shooter and (action := best_shot(fray, unit)):
        return action
    goal = post or _straight_on(fray, unit, enemies) or _opening(fray, unit, enemies)
    return march(fray, unit, goal, _pace(fray, unit, enemies[0]))


def _worth(fray: Fray, exchange: Exchange) -> float:
    """Casualties dealt less those taken. Each that a shaken unit takes may rout it."""
    (dealt, taken), enemy = trade(fray, exchange), exchange.defender.unit
    worth = dealt * (1.5 if enemy.below_half and enemy.steady else 1) - taken
    return worth + _ROUT * line_breaks(fray, exchange) if exchange.breaking else worth


def best_blow(fray: Fray, unit: Unit, enemies: Iterable[Unit]) -> tuple[float, Action]:
    blows = []
    for enemy in enemies:
        attack = combat.melee(fray, unit, enemy)
        breach = Exchange(BREAK, attack.attacker, attack.defender)
        blows += [(_worth(fray, attack), ATTACK, enemy), (_worth(fray, breach), BREAK, enemy)]
    worth, do, enemy = max(blows, key=lambda blow: blow[0])
    return worth, striking(fray, do, unit, enemy)


def _in_melee(fray: Fray, unit: Unit, enemies: list[Unit]) -> Action:
    """Every attack gives the enemy a blow too, so the weaker unit looks to its defence."""
    if unit.covered:
        return in_place(MOVE, unit)
    stats, (worth, blow) = fray.stats(unit), best_blow(fray, unit, enemies)
    if worth >= 0:
        return blow
    if (shoots(stats) or (stats.cavalry and worth < -4)) and (back := way_out(fray, unit)):
        return back
    if stats.shield and not unit.wall:
        return in_place(WALL, unit)
    outruns = all(fray.stats(each).move < stats.move for each in enemies)
    if outruns and worth < -4 and _may_slip_off(fray, unit):
        return in_place(FLEE, unit)
    return blow if worth > -1 else in_place(BRACE, unit)


def _may_slip_off(fray: Fray, unit: Unit) -> bool:
    """Its flight would be seen by few, and leave the army standing."""
    return fray.forces.steady[unit.side] > 3 and not fray.beside(unit.cell, unit.side)


def way_out(fray: Fray, unit: Unit) -> Action | None:
    enemies, remoteness = fray.opponents(unit), fray.lattice.remoteness

    def safety(cell: Point) -> tuple[int, int]:
        apart = min([remoteness(cell, each.cell) for each in enemies])
        return apart, -fray.setting.edges[unit.side].depth(cell, fray.land)

    ends = movement.clear_of_enemies(fray, unit)
    return falling_back(fray, unit, max(ends, key=safety)) if ends else None


def _shot_worth(fray: Fray, unit: Unit, action: Action) -> float:
    assert action.target is not None
    enemy = fray.units[action.target]
    harm = trade(fray, combat.volley(fray, unit, enemy))[0] * quality(fray.stats(enemy))
    return harm * (0.5 if enemy.fleeing else 2 if enemy.below_half else 1)


def best_shot(fray: Fray, unit: Unit) -> Action | None:
    if not can_loose(fray, unit):
        return None
    near = targets.in_range(fray, unit, unit.cell)[:_TARGETS_SOUGHT]
    shots = islice(targets.shots(fray, unit, near), _TARGETS_WEIGHED)
    return max(shots, key=lambda shot: _shot_worth(fray, unit, shot), default=None)


def _as_a_shooter(fray: Fray, unit: Unit, enemies: list[Unit]) -> Action | None:
    """It goes to ground under fire, and gets up before anyone can charge it."""
    start, distance, weapon = unit.cell, fray.lattice.distance, fray.stats(unit).ranged
    assert weapon
    pressed = any(
        each.steady and distance(start, each.cell) <= fray.stats(each).move + 1
        for each in enemies[:_TARGETS_SOUGHT]
    )
    if unit.covered and pressed:
        return _advancing_shot(fray, unit, enemies[0], 1) or in_place(MOVE, unit)
    if shot := best_shot(fray, unit):
        assert shot.target is not None
        under_fire = fray.stats(fray.units[shot.target]).ranged and not fray.land[start].cover
        ready = not (unit.covered or unit.unloaded or pressed) and shot.facing == unit.facing
        return shot._replace(do=COVER) if under_fire and ready else shot
    if unit.unloaded:
        return in_place(RELOAD, unit)
    return _advancing_shot(fray, unit, enemies[0], allowance(fray, unit, SHOOT))


def _advancing_shot(fray: Fray, unit: Unit, nearest: Unit, cells: int) -> Action | None:
    if unit.unloaded:
        return None
    cells = min(cells, allowance(fray, unit, SHOOT))
    if (to := walk(fray, unit, unit.facing, cells, nearest.cell)) != unit.at:
        for enemy in targets.in_range(fray, unit, to)[:_TARGETS_WEIGHED]:
            if can_hit(fray, unit, to, unit.facing, enemy):
                return Action(SHOOT, to, unit.facing, enemy.index)
    return None


def ranked_charges(fray: Fray, unit: Unit) -> list[tuple[float, Action]]:
    """The best first. An enemy that is engaged already is worth more, and one that flees less."""
    ranked = []
    for charge in targets.charges(fray, unit):
        assert charge.target is not None
        enemy = fray.units[charge.target]
        worth = _worth(fray, combat.melee(fray, unit, enemy, CHARGE)) * (
            0.3 if enemy.fleeing else 1
        )
        exposed = len(fray.beside(charge.to, enemy.side)) - 1
        ranked.append((worth + _GANGING_UP * fray.engaged(enemy) - exposed, charge))
    return sorted(ranked, key=lambda pair: -pair[0])


def _best_charge(fray: Fray, unit: Unit, nearest: Unit, shooter: bool) -> Action | None:
    if fray.lattice.distance(unit.cell, nearest.cell) > fray.stats(unit).move + 2:
        return None
    ranked = ranked_charges(fray, unit)
    return ranked[0][1] if ranked and (ranked[0][0] > 2 or not shooter) else None


def _horse_coming(fray: Fray, unit: Unit, enemies: list[Unit]) -> bool:
    if fray.stats(unit).cavalry:
        return False
    lattice = fray.lattice
    return any(
        (stats := fray.stats(each)).cavalry
        and each.steady
        and not shoots(stats)
        and lattice.distance(each.cell, unit.cell) <= stats.move + 1
        and lattice.in_arc(each.cell, each.facing, unit.cell)
        and not fray.engaged(each)
        for each in enemies[:_TARGETS_WEIGHED]
    )


def _objective(fray: Fray, unit: Unit, nearest: Unit) -> Point | None:
    """The nearest unit goes to take an objective, and stays while that is what wins the battle."""
    setting, side, holders = fray.setting, unit.side, fray.battle.holders
    distance = fray.lattice.distance
    for cell, holder in zip(setting.objectives, holders, strict=True):
        away = distance(unit.cell, cell)
        if holder == side:
            points, fighters = setting.points(holders), fray.forces.fighters
            wanted = away <= 1 and points[side] > points[1 - side]
            wanted = wanted and fighters[side] < fighters[1 - side]
        else:
            wanted = away < distance(unit.cell, nearest.cell) and not fray.within(cell, 1, 1 - side)
        if wanted and fray.closest(cell, side)[0].index == unit.index:
            return cell
    return None


def _on_guard(fray: Fray, unit: Unit, enemies: list[Unit]) -> Action:
    facing = fray.lattice.bearing(unit.cell, enemies[0].cell)
    if unit.covered:
        return Action(MOVE, unit.cell, facing)
    if not fray.lattice.in_arc(unit.cell, unit.facing, enemies[0].cell):
        return Action(TURN, unit.cell, facing)
    return in_place(WALL if fray.stats(unit).shield and not unit.wall else BRACE, unit)


def _straight_on(fray: Fray, unit: Unit, enemies: list[Unit]) -> Point | None:
    """A line is kept by every unit keeping to its own file until an enemy is within a move."""
    start, land, edge = unit.cell, fray.land, fray.setting.edges[unit.side]
    nearest, move = enemies[0].cell, fray.stats(unit).move
    if fray.lattice.distance(start, nearest) <= move + 1:
        return None
    for enemy in enemies[:_TARGETS_SOUGHT]:
        ahead = edge.depth(enemy.cell, land) - edge.depth(start, land)
        front = (start[0], enemy.cell[1]) if edge.level else (enemy.cell[0], start[1])
        if ahead > move and fray.lattice.distance(front, enemy.cell) <= ahead + move:
            return front
    return None


def _opening(fray: Fray, unit: Unit, enemies: list[Unit]) -> Point:
    """Where to make for: the nearest enemy that still stands and can still be got at."""
    start, lattice, taken = unit.cell, fray.lattice, fray.forces.at
    for enemy in [each for each in enemies[:_TARGETS_SOUGHT] if each.steady] or enemies[:1]:
        if not fray.engaged(enemy):
            return enemy.cell
        free = [step[0] for step in fray.land.steps(enemy.cell) if step and step[0] not in taken]
        if free:
            return min(free, key=lambda cell: lattice.remoteness(start, cell))
    return enemies[0].cell


def _pace(fray: Fray, unit: Unit, nearest: Unit) -> int:
    """Until the armies meet the line moves as one: horse reins in, and slow foot doubles."""
    stats, away = fray.stats(unit), fray.lattice.distance(unit.cell, nearest.cell)
    if fray.engaged(nearest) or nearest.fleeing:
        return stats.move + movement.DOUBLE_TIME * (away > 3 * stats.move)
    safe = away > _MARCHING_PACE + fray.stats(nearest).move + 1
    return _MARCHING_PACE if safe else min(stats.move, _MARCHING_PACE)
