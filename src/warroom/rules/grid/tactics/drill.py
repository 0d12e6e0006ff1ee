"""Drill: sound rules of thumb for a unit's action."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from warroom.engine.board import Point
from warroom.rules.grid.book import combat, movement, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.house.might import quality, shoots
from warroom.rules.grid.book.house.pathfinding import march, walk
from warroom.rules.grid.book.legality import can_hit
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, can_shoot
from warroom.rules.grid.tactics.appraisal import line_breaks, trade

DESCRIPTION = (
    "Drill deploys in line with its horse on the wings, advances at the pace of its foot, shoots, "
    "braces against horse, gangs up on engaged enemies and takes objectives."
)

_MARCHING_PACE = 6
_ROUT = 6
"""What a rout is worth, in casualties."""
_GANGING_UP = 2
_TARGETS_WEIGHED = 3
_TARGETS_SOUGHT = 12


def best_action(field: Battlefield, unit: Unit) -> Action:
    if enemies := field.opponents(unit):
        return _in_melee(field, unit, enemies)
    if not (enemies := field.closest(unit.cell, 1 - unit.side)):
        return Action.in_place(Do.HOLD, unit)
    shooter = shoots(field.stats(unit))
    if shooter and (action := _as_a_shooter(field, unit, enemies)):
        return action
    post = _objective(field, unit, enemies[0])
    if post and field.lattice.distance(unit.cell, post) <= 1:
        return _on_guard(field, unit, enemies)
    if action := _best_charge(field, unit, enemies[0], shooter):
        return action
    if not (shooter or unit.braced or unit.covered) and _horse_coming(field, unit, enemies):
        return Action.in_place(Do.BRACE, unit)
    if not shooter and (action := best_shot(field, unit)):
        return action
    goal = post or _straight_on(field, unit, enemies) or _opening(field, unit, enemies)
    return march(field, unit, goal, _pace(field, unit, enemies[0]))


def _worth(field: Battlefield, exchange: Exchange) -> float:
    """Casualties dealt less those taken. Each that a shaken unit takes may rout it."""
    (dealt, taken), enemy = trade(field, exchange), exchange.defender.unit
    worth = dealt * (1.5 if enemy.below_half and enemy.steady else 1) - taken
    return worth + _ROUT * line_breaks(field, exchange) if exchange.breaking else worth


def best_blow(field: Battlefield, unit: Unit, enemies: Iterable[Unit]) -> tuple[float, Action]:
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
    stats, (worth, blow) = field.stats(unit), best_blow(field, unit, enemies)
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


def way_out(field: Battlefield, unit: Unit) -> Action | None:
    enemies, remoteness = field.opponents(unit), field.lattice.remoteness

    def safety(cell: Point) -> tuple[int, int]:
        apart = min([remoteness(cell, each.cell) for each in enemies])
        return apart, -field.setting.edges[unit.side].depth(cell, field.land)

    ends = movement.clear_of_enemies(field, unit)
    return Action.falling_back(field, unit, max(ends, key=safety)) if ends else None


def _shot_worth(field: Battlefield, unit: Unit, action: Action) -> float:
    assert action.target is not None
    enemy = field.units[action.target]
    harm = trade(field, combat.volley(field, unit, enemy))[0] * quality(field.stats(enemy))
    return harm * (0.5 if enemy.fleeing else 2 if enemy.below_half else 1)


def best_shot(field: Battlefield, unit: Unit) -> Action | None:
    if not can_shoot(field, unit):
        return None
    near = targets.in_range(field, unit, unit.cell)[:_TARGETS_SOUGHT]
    shots = [*islice(targets.shots(field, unit, near), _TARGETS_WEIGHED)]
    if len(shots) == 1:
        return shots[0]
    return max(shots, key=partial(_shot_worth, field, unit), default=None)


def _as_a_shooter(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Action | None:
    """It goes to ground under fire, and gets up before anyone can charge it."""
    start, distance, weapon = unit.cell, field.lattice.distance, field.stats(unit).ranged
    assert weapon
    pressed = any(
        each.steady and distance(start, each.cell) <= field.stats(each).move + 1
        for each in enemies[:_TARGETS_SOUGHT]
    )
    if unit.covered and pressed:
        return _advancing_shot(field, unit, enemies[0], 1) or Action.in_place(Do.MOVE, unit)
    if shot := best_shot(field, unit):
        assert shot.target is not None
        under_fire = field.stats(field.units[shot.target]).ranged and not field.land[start].cover
        ready = not (unit.covered or unit.unloaded or pressed) and shot.facing == unit.facing
        return shot._replace(do=Do.COVER) if under_fire and ready else shot
    if unit.unloaded:
        return Action.in_place(Do.RELOAD, unit)
    return _advancing_shot(field, unit, enemies[0], allowance(field, unit, Do.SHOOT))


def _advancing_shot(field: Battlefield, unit: Unit, nearest: Unit, cells: int) -> Action | None:
    if unit.unloaded:
        return None
    cells = min(cells, allowance(field, unit, Do.SHOOT))
    if (to := walk(field, unit, unit.facing, cells, nearest.cell)) != unit.at:
        for enemy in targets.in_range(field, unit, to)[:_TARGETS_WEIGHED]:
            if can_hit(field, unit, to, unit.facing, enemy):
                return Action(Do.SHOOT, to, unit.facing, enemy.index)
    return None


def ranked_charges(field: Battlefield, unit: Unit) -> list[tuple[float, Action]]:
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
    ranked = ranked_charges(field, unit)
    return ranked[0][1] if ranked and (ranked[0][0] > 2 or not shooter) else None


def _horse_coming(field: Battlefield, unit: Unit, enemies: list[Unit]) -> bool:
    if field.stats(unit).cavalry:
        return False
    lattice = field.lattice
    return any(
        (stats := field.stats(each)).cavalry
        and each.steady
        and not shoots(stats)
        and lattice.distance(each.cell, unit.cell) <= stats.move + 1
        and lattice.in_arc(each.cell, each.facing, unit.cell)
        and not field.engaged(each)
        for each in enemies[:_TARGETS_WEIGHED]
    )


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


def _on_guard(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Action:
    facing = field.lattice.bearing(unit.cell, enemies[0].cell)
    if unit.covered:
        return Action(Do.MOVE, unit.cell, facing)
    if not field.lattice.in_arc(unit.cell, unit.facing, enemies[0].cell):
        return Action(Do.TURN, unit.cell, facing)
    return Action.in_place(
        Do.WALL if field.stats(unit).shield and not unit.wall else Do.BRACE, unit
    )


def _straight_on(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Point | None:
    """A line is kept by every unit keeping to its own file until an enemy is within a move."""
    start, land, edge = unit.cell, field.land, field.setting.edges[unit.side]
    nearest, move = enemies[0].cell, field.stats(unit).move
    if field.lattice.distance(start, nearest) <= move + 1:
        return None
    for enemy in enemies[:_TARGETS_SOUGHT]:
        ahead = edge.depth(enemy.cell, land) - edge.depth(start, land)
        front = (start[0], enemy.cell[1]) if edge.level else (enemy.cell[0], start[1])
        if ahead > move and field.lattice.distance(front, enemy.cell) <= ahead + move:
            return front
    return None


def _opening(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Point:
    """Where to make for: the nearest enemy that still stands and can still be got at."""
    start, lattice, taken = unit.cell, field.lattice, field.forces.at
    for enemy in [each for each in enemies[:_TARGETS_SOUGHT] if each.steady] or enemies[:1]:
        if not field.engaged(enemy):
            return enemy.cell
        free = [step[0] for step in field.land.steps(enemy.cell) if step and step[0] not in taken]
        if free:
            return min(free, key=lambda cell: lattice.remoteness(start, cell))
    return enemies[0].cell


def _pace(field: Battlefield, unit: Unit, nearest: Unit) -> int:
    """Until the armies meet the line moves as one: horse reins in, and slow foot doubles."""
    stats, away = field.stats(unit), field.lattice.distance(unit.cell, nearest.cell)
    if field.engaged(nearest) or nearest.fleeing:
        return stats.move + movement.DOUBLE_TIME * (away > 3 * stats.move)
    safe = away > _MARCHING_PACE + field.stats(nearest).move + 1
    return _MARCHING_PACE if safe else min(stats.move, _MARCHING_PACE)
