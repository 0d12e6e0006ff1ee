"""The actions that a searching bot weighs against its plan's."""

from collections.abc import Iterator
from functools import partial

from warroom.engine.board import Point
from warroom.rules.grid.book import combat, movement, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.legality import can_hit
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, objection
from warroom.rules.grid.tactics import manoeuvres, stakes
from warroom.rules.grid.tactics.drill import guards_the_general, on_good_ground

_TARGETS = 8


def instead_of(field: Battlefield, unit: Unit, planned: Action) -> Iterator[Action]:
    """A unit that the plan keeps on good ground stays there, and the general leads no charge."""
    may_leave = planned.to != unit.cell or not on_good_ground(field, unit)
    if not field.engaged(unit):
        in_range = targets.in_range(field, unit, unit.cell)[:_TARGETS]
        yield from targets.shots(field, unit, in_range)
        if may_leave and not guards_the_general(field, unit):
            yield from targets.charges(field, unit)
            yield from _advancing_shots(field, unit, in_range)
        if planned.to != unit.cell and not unit.covered:
            yield from _like_moves(field, unit, planned)
    yield from without_marching(field, unit, may_leave)


def without_marching(field: Battlefield, unit: Unit, may_leave: bool) -> Iterator[Action]:
    """Its blows if it is engaged, a skirmish if it `may_leave` the melee, and its stances."""
    if (enemies := field.opponents(unit)) and not unit.covered:
        for enemy in enemies:
            yield from (Action.striking(field, do, unit, enemy) for do in (Do.ATTACK, Do.BREAK))
        if may_leave and (back := manoeuvres.way_out(field, unit)):
            yield back
    for do in (Do.BRACE, Do.WALL, Do.RELOAD, Do.COVER):
        if not objection(field, unit, do, bool(enemies)):
            yield Action.in_place(do, unit)


def towards(field: Battlefield, unit: Unit, objective: Point) -> Iterator[Action]:
    """A march on it, a move into contact beside it, or a skirmish back to it."""
    if field.lattice.distance(unit.cell, objective) <= 1:
        return
    far = partial(field.lattice.remoteness, objective)
    if not field.engaged(unit):
        for do in (Do.MOVE, Do.DOUBLE):
            yield march(field, unit, objective, allowance(field, unit, do))
        if (nearest := min(_ends(field, unit, Do.MOVE), key=far)) != unit.cell:
            yield Action(Do.MOVE, nearest, unit.facing)
    elif not unit.covered and (ends := movement.clear_of_enemies(field, unit)):
        yield Action.falling_back(field, unit, min(ends, key=far))


def _ends(field: Battlefield, unit: Unit, do: Do) -> dict[Point, int]:
    return movement.ahead(field, unit, allowance(field, unit, do), unit.facing)


def _moves_clear(field: Battlefield, unit: Unit, cell: Point) -> bool:
    return cell != unit.cell and not field.touches(cell, 1 - unit.side)


def _advancing_shots(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Iterator[Action]:
    """From each cell within half a move, at the enemy that it would hurt most."""
    if not enemies or unit.unloaded or unit.covered:
        return
    best = sorted(enemies, key=lambda e: -stakes.of_exchange(field, combat.volley(field, unit, e)))
    for cell in filter(partial(_moves_clear, field, unit), _ends(field, unit, Do.SHOOT)):
        if enemy := next(filter(partial(can_hit, field, unit, cell, unit.facing), best), None):
            yield Action(Do.SHOOT, cell, unit.facing, enemy.index)


def _like_moves(field: Battlefield, unit: Unit, planned: Action) -> Iterator[Action]:
    """To a cell next to the planned one, or towards it in a shield wall."""
    if planned.do is Do.MOVE:
        ends = _ends(field, unit, Do.MOVE)
        for cell in field.lattice.neighbours(planned.to):
            if cell in ends and _moves_clear(field, unit, cell):
                yield planned._replace(to=cell)
    if not objection(field, unit, Do.WALL, engaged=False):
        far = partial(field.lattice.remoteness, planned.to)
        yield Action(Do.WALL, min(_ends(field, unit, Do.WALL), key=far), unit.facing)
