"""Random actions, made up a step at a time instead of picked from a list of them all."""

from random import Random

from warroom.engine.board import Point
from warroom.ground.cells.land import halves
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import movement, targets
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.legality import objection
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import (
    ATTACK,
    BREAK,
    CHARGE,
    DOUBLE,
    FLEE,
    MOVE,
    SHOOT,
    SKIRMISH,
    TURN,
    WALL,
    Action,
    Do,
    allowance,
    falling_back,
    in_place,
    striking,
)

_KINDS = tuple(do for do in Do if do is not FLEE)


def any_action(fray: Fray, unit: Unit, rng: Random) -> Action:
    """Each kind of action that is open is as likely as another. It never chooses to flee."""
    engaged = fray.engaged(unit)
    while True:
        do = _KINDS[int(rng.random() * len(_KINDS))]
        if not objection(fray, unit, do, engaged) and (
            action := _any(fray, unit, do, engaged, rng)
        ):
            return action


def _any(fray: Fray, unit: Unit, do: Do, engaged: bool, rng: Random) -> Action | None:
    if do in (ATTACK, BREAK):
        return striking(fray, do, unit, rng.choice(fray.opponents(unit)))
    if do is SKIRMISH:
        ends = list(movement.clear_of_enemies(fray, unit))
        return falling_back(fray, unit, rng.choice(ends)) if ends else None
    if do is CHARGE:
        charges = list(targets.charges(fray, unit))
        return rng.choice(charges) if charges else None
    if do is SHOOT:
        enemies = targets.in_range(fray, unit, unit.cell)
        rng.shuffle(enemies)
        return next(targets.shots(fray, unit, enemies), None)
    if engaged or do not in (MOVE, TURN, DOUBLE, WALL):
        return in_place(do, unit)
    lattice, facing = fray.lattice, unit.facing
    if do is TURN:
        facing = lattice.turned(facing, 1 + int(rng.random() * (len(lattice.arcs) - 1)))
    to = _stroll(fray, unit, facing, allowance(fray, unit, do), rng)
    if do is MOVE and not unit.covered:
        facing = lattice.arcs[facing][int(rng.random() * 3)]
    idle = do in (MOVE, DOUBLE) and (to, facing) == (unit.at, unit.facing)
    return None if idle else Action(do, to, facing)


def _stroll(fray: Fray, unit: Unit, facing: Facing, cells: int, rng: Random) -> Point:
    steps, taken, arc = fray.land.steps, fray.forces.at, fray.lattice.arcs[facing]
    here = end = unit.cell
    left = halves(1 + int(rng.random() * cells)) if cells else 0
    while (step := steps(here)[arc[int(rng.random() * 3)]]) and step[1] <= left:
        here, left = step[0], left - step[1]
        if here not in taken:
            end = here
        if fray.touches(here, 1 - unit.side):
            break
    return end
