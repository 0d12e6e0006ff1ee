"""Whom to shoot at, and when to go to ground. The baseline plays by these too."""

from functools import partial
from itertools import islice

from warroom.rules.grid.book import combat, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.might import quality
from warroom.rules.grid.book.house.pathfinding import walk
from warroom.rules.grid.book.legality import can_hit
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, can_shoot
from warroom.rules.grid.tactics.appraisal import trade

_TARGETS_WEIGHED = 3
_TARGETS_SOUGHT = 12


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


def as_a_shooter(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Action | None:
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
