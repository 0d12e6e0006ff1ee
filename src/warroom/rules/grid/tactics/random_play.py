"""Random actions, made up a step at a time instead of picked from a list of them all."""

from random import Random

from warroom.engine.board import Point
from warroom.ground.cells.land import halves
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import movement, targets
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, objection

_KINDS = tuple(do for do in Do if do is not Do.FLEE)
_AIMED = {Do.ATTACK, Do.BREAK, Do.SKIRMISH, Do.CHARGE, Do.SHOOT}
_MOVING = {Do.MOVE, Do.TURN, Do.DOUBLE, Do.WALL}


def any_action(field: Battlefield, unit: Unit, rng: Random) -> Action:
    """Each kind of action that is open is as likely as another. It never chooses to flee."""
    engaged = field.engaged(unit)
    while True:
        do = _KINDS[int(rng.random() * len(_KINDS))]
        if objection(field, unit, do, engaged):
            continue
        if do not in _AIMED and (engaged or do not in _MOVING):
            return Action.in_place(do, unit)
        if action := (_any_aimed if do in _AIMED else _any_move)(field, unit, do, rng):
            return action


def _any_aimed(field: Battlefield, unit: Unit, do: Do, rng: Random) -> Action | None:
    if do is Do.SKIRMISH:
        ends = list(movement.clear_of_enemies(field, unit))
        return Action.falling_back(field, unit, rng.choice(ends)) if ends else None
    if do is Do.CHARGE:
        charges = list(targets.charges(field, unit))
        return rng.choice(charges) if charges else None
    if do is Do.SHOOT:
        enemies = targets.in_range(field, unit, unit.cell)
        rng.shuffle(enemies)
        return next(targets.shots(field, unit, enemies), None)
    return Action.striking(field, do, unit, rng.choice(field.opponents(unit)))


def _any_move(field: Battlefield, unit: Unit, do: Do, rng: Random) -> Action | None:
    lattice, facing = field.lattice, unit.facing
    if do is Do.TURN:
        facing = lattice.turned(facing, 1 + int(rng.random() * (len(lattice.arcs) - 1)))
    to = _any_cell(field, unit, facing, allowance(field, unit, do), rng)
    if do is Do.MOVE and not unit.covered:
        facing = lattice.arcs[facing][int(rng.random() * 3)]
    idle = (to, facing) == (unit.at, unit.facing) and do in (Do.MOVE, Do.DOUBLE)
    return None if idle else Action(do, to, facing)


def _any_cell(field: Battlefield, unit: Unit, facing: Facing, cells: int, rng: Random) -> Point:
    steps, taken, arc = field.land.steps, field.forces.at, field.lattice.arcs[facing]
    here = end = unit.cell
    left = halves(1 + int(rng.random() * cells)) if cells else 0
    while (step := steps(here)[arc[int(rng.random() * 3)]]) and step[1] <= left:
        here, left = step[0], left - step[1]
        if here not in taken:
            end = here
        if field.touches(here, 1 - unit.side):
            break
    return end
