"""Getting a unit somewhere by legal moves, for standing orders and for drill."""

from collections.abc import Mapping

from warroom.engine.board import Point
from warroom.ground.cells.land import halves
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance

_LOOK_AHEAD = 4
_UNREACHED = 1 << 30


def walk(field: Battlefield, unit: Unit, facing: Facing, cells: int, goal: Point) -> Point:
    """Step by step towards a goal while that brings it nearer, keeping out of contact."""
    lattice, steps, taken = field.lattice, field.land.steps, field.forces.at
    remoteness, arc, enemy = lattice.remoteness, lattice.arcs[facing], 1 - unit.side
    here = end = unit.cell
    left, far = halves(cells), remoteness(here, goal)
    while left > 1:
        onward, best = steps(here), None
        for direction in arc:
            step = onward[direction]
            if step and step[1] <= left and (nearer := remoteness(step[0], goal)) < far:
                best, far = step, nearer
        if best is None or field.touches(best[0], enemy):
            break
        here, left = best[0], left - best[1]
        if here not in taken:
            end = here
    return end


def _a_step_towards(field: Battlefield, facing: Facing, wanted: Facing) -> Facing:
    lattice = field.lattice
    return min(lattice.arcs[facing], key=lambda each: lattice.turn(each, wanted))


def _way_on(field: Battlefield, start: Point, costs: Mapping[Point, int]) -> Point:
    """A few cells further along a detour."""
    here = start
    for _ in range(_LOOK_AHEAD):
        onward = [step[0] for step in field.land.steps(here) if step]
        here = min([here, *onward], key=lambda cell: costs.get(cell, _UNREACHED))
    return here


def march(field: Battlefield, unit: Unit, goal: Point, pace: int) -> Action:
    """A move of at most `pace` cells towards a goal, at double time if it takes that."""
    start, lattice = unit.cell, field.lattice
    costs = field.setting.routes.detour(start, goal)

    def aim(cell: Point, otherwise: Facing) -> Facing:
        way = goal if costs is None else _way_on(field, cell, costs)
        return otherwise if way == cell else lattice.bearing(cell, way)

    wanted, usual = aim(start, unit.facing), allowance(field, unit, Do.MOVE)
    heading = wanted if unit.covered else unit.facing

    def moved(to: Point) -> Action:
        facing = heading if unit.covered else _a_step_towards(field, heading, aim(to, heading))
        return Action(Do.MOVE, to, facing)

    wheel = min(pace, allowance(field, unit, Do.TURN))
    if costs is None and lattice.turn(heading, wanted) <= 1:
        if pace > usual and heading == wanted:
            to = walk(field, unit, heading, min(pace, allowance(field, unit, Do.DOUBLE)), goal)
            if lattice.distance(start, to) > usual:
                return Action(Do.DOUBLE, to, heading)
        if (to := walk(field, unit, heading, min(pace, usual), goal)) != start:
            return moved(to)
    elif costs is None:
        return Action(Do.TURN, walk(field, unit, wanted, wheel, goal), wanted)

    def far(cell: Point) -> int:
        return lattice.remoteness(cell, goal) if costs is None else costs.get(cell, _UNREACHED)

    def nearest(facing: Facing, cells: int) -> Point:
        ends = movement.ahead(field, unit, cells, facing)
        return min((cell for cell in ends if not field.touches(cell, 1 - unit.side)), key=far)

    to = nearest(heading, min(pace, usual))
    if wanted != heading:
        turned = nearest(wanted, wheel)
        if far(turned) < far(to) or to == start:
            return Action(Do.TURN, turned, wanted)
    return moved(to) if to != start else Action.in_place(Do.HOLD, unit)
