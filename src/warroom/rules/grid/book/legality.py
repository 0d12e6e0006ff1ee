"""Which actions the rules allow, and why they refuse the others."""

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.ground.cells.land import path
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.movement import Trail
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import HALF_ACTION
from warroom.rules.grid.book.unit_action import (
    ATTACK,
    BRACE,
    BREAK,
    CHARGE,
    COVER,
    DOUBLE,
    FLEE,
    HOLD,
    MOVE,
    RELOAD,
    SHOOT,
    SKIRMISH,
    TURN,
    WALL,
    Action,
    Do,
    allowance,
    breaks_cover,
    falling_back,
    in_place,
    striking,
)
from warroom.rules.grid.interface.fields import check_free
from warroom.rules.grid.scenario.units import METRES_A_CELL
from warroom.text.wording import counted

_LEAVING = "An engaged unit turns only to attack, and leaves only by skirmishing or fleeing."


def objection(fray: Fray, unit: Unit, do: Do, engaged: bool) -> str:
    """Why an action is out of the question, wherever it is aimed; empty if it is not."""
    stats = fray.stats(unit)
    if do in (SHOOT, RELOAD) and not stats.ranged:
        return "This unit has no ranged weapon."
    if do is RELOAD and not unit.unloaded:
        return "Its weapons are loaded already."
    if do is SHOOT and not can_loose(fray, unit):
        return "It must reload first."
    if do is WALL and (unit.wall or not stats.shield):
        return "It is in a shield wall already." if unit.wall else "It has no shields."
    if unit.covered and do is COVER:
        return "It has taken cover already, and stays there while it shoots, reloads or holds."
    if unit.covered and do in (ATTACK, BREAK, SKIRMISH, BRACE):
        return "It has gone to ground. Break cover first, with a move of any distance or none."
    if not engaged:
        return "No enemy is next to it." if do in (ATTACK, BREAK, SKIRMISH) else ""
    if do in (SHOOT, COVER):
        return f"An engaged unit cannot {'shoot' if do is SHOOT else 'take cover'}."
    if do is CHARGE:
        return "It is engaged already. Attack instead."
    return _LEAVING if do in (TURN, DOUBLE) or (do is MOVE and not unit.covered) else ""


def can_loose(fray: Fray, unit: Unit) -> bool:
    """Only a half-action reload can be done in the same action as the shot."""
    weapon = fray.stats(unit).ranged
    return weapon is not None and (not unit.unloaded or weapon.reload == HALF_ACTION)


def can_hit(fray: Fray, unit: Unit, start: Point, facing: Facing, target: Unit) -> bool:
    """A shot needs arc, range and sight. The cell that the shooter has left hides nothing."""
    weapon, end = fray.stats(unit).ranged, target.cell
    if not (weapon and fray.lattice.in_arc(start, facing, end)):
        return False
    if fray.lattice.distance(start, end) > weapon.cells:
        return False
    return fray.land.sees(start, end, _others(fray, unit, start))


def _others(fray: Fray, unit: Unit, start: Point) -> dict[Point, int]:
    if start == unit.at:
        return fray.forces.at
    others = fray.forces.at.copy()
    del others[unit.cell]
    return others


def screened_at(fray: Fray, unit: Unit, start: Point, target: Unit) -> Point | None:
    return fray.land.obstacle(start, target.cell, _others(fray, unit, start))


def _check_shot(fray: Fray, unit: Unit, start: Point, facing: Facing, target: Unit) -> None:
    weapon, lattice, spot = fray.stats(unit).ranged, fray.lattice, fray.land.spot
    if not weapon:
        raise Illegal("This unit has no ranged weapon.", "target")
    if fray.touches(start, target.side):
        raise Illegal(f"At {spot(start)} it would be engaged, and could not shoot.", "to")
    if can_hit(fray, unit, start, facing, target):
        return
    if (cells := lattice.distance(start, target.cell)) > weapon.cells:
        away = f"{spot(target.cell)} is {cells * METRES_A_CELL} m away"
        raise Illegal(f"{away}, and the range is {weapon.metres} m.", "target")
    if not lattice.in_arc(start, facing, target.cell):
        raise Illegal(_outside_the_arc(fray, facing, target.cell), "target")
    cell = screened_at(fray, unit, start, target)
    assert cell
    other = fray.unit_at(cell)
    what = f"the {fray.land[cell].name}"
    if other and not fray.land.screens(start, target.cell, cell):
        what = fray.name(other)
    raise Illegal(f"The shot is blocked by {what} at {spot(cell)}.", "target")


def _outside_the_arc(fray: Fray, facing: Facing, cell: Point) -> str:
    faces = fray.lattice.compass[facing]
    return f"{fray.land.spot(cell)} is outside the arc of a unit that faces {faces}. Turn first."


def headings(unit: Unit, action: Action) -> tuple[Facing, ...]:
    """The facings in which the action's move may be made.

    A turn comes before its half move or after it. A unit that breaks cover first faces as it likes.
    """
    if breaks_cover(unit, action.do, action.to):
        return (action.facing,)
    return (action.facing, unit.facing) if action.do is TURN else (unit.facing,)


def route(fray: Fray, unit: Unit, action: Action) -> list[Point]:
    """The cells of the action's move, from first to last; none if it cannot be made."""
    trail: Trail = {}
    if action.do is SKIRMISH:
        found = action.to in movement.clear_of_enemies(fray, unit, trail)
        return path(trail, action.to) if found else []
    cells = allowance(fray, unit, action.do)
    for heading in headings(unit, action):
        if action.to in movement.ahead(fray, unit, cells, heading, trail):
            return path(trail, action.to)
        trail.clear()
    return []


def _check_move(fray: Fray, unit: Unit, action: Action) -> None:
    to, spot, lattice = action.to, fray.land.spot(action.to), fray.lattice
    check_free(fray, to, "to")
    if action.do is not SKIRMISH and fray.engaged(unit):
        raise Illegal(_LEAVING, "to")
    if route(fray, unit, action):
        return
    facings, cells = headings(unit, action), allowance(fray, unit, action.do)
    if action.do is SKIRMISH:
        if fray.touches(to, 1 - unit.side):
            raise Illegal(f"{spot} is next to an enemy, and a skirmisher must get clear.", "to")
    elif not any(lattice.in_arc(unit.cell, facing, to) for facing in facings):
        raise Illegal(_outside_the_arc(fray, facings[0], to), "to")
    limit = f"this action moves {counted(cells, 'cell')}"
    if (away := lattice.distance(unit.cell, to)) > cells:
        raise Illegal(f"{spot} is {counted(away, 'cell')} away, and {limit}.", "to")
    raise Illegal(f"Hard going or the enemy keeps it from {spot}: {limit}.", "to")


def _check_turn(fray: Fray, unit: Unit, action: Action) -> None:
    """A plain move may end with a turn of one step; a shooter may turn one instead of moving."""
    do, moved = action.do, action.to != unit.at
    steps = fray.lattice.turn(unit.facing, action.facing)
    if breaks_cover(unit, do, action.to):
        return
    if do is TURN and not steps:
        raise Illegal("It faces that way already. Move instead.", "towards")
    if do in (MOVE, DOUBLE) and not (moved or (steps and do is MOVE)):
        raise Illegal("Say where it goes, such as F7.", "to")
    if do is TURN or not steps:
        return
    if fray.engaged(unit):
        raise Illegal("An engaged unit turns only to attack.", "facing")
    if do not in (MOVE, SHOOT, RELOAD):
        raise Illegal("That action does not change facing.", "facing")
    if steps > 1:
        raise Illegal("That action turns one step at most. Take the turn action.", "facing")
    if moved and do is not MOVE:
        raise Illegal("It may move half or turn one step, but not both.", "facing")


def _charge(fray: Fray, unit: Unit, target: Unit, to: Point | None) -> Action:
    lattice, spot = fray.lattice, fray.land.spot
    facing = movement.charge_facing(fray, unit, target)
    if not lattice.in_arc(unit.cell, facing, target.cell):
        raise Illegal(_outside_the_arc(fray, facing, target.cell), "target")
    cells = allowance(fray, unit, CHARGE)
    ends = movement.charge_cells(fray, movement.ahead(fray, unit, cells, facing), facing, target)
    if not ends:
        away = lattice.distance(unit.cell, target.cell) - 1
        why = "no free cell before it is in reach"
        if away > cells:
            why = f"contact is {counted(away, 'cell')} away"
        limit = f"A charge moves {counted(cells, 'cell')}"
        raise Illegal(f"{limit}, and cannot get to {spot(target.cell)}: {why}.", "target")
    if to is not None and to not in ends:
        raise Illegal(f"That charge can end at {' or '.join(map(spot, ends))}.", "to")
    return Action(CHARGE, to or ends[0], facing, target.index)


def _natural_facing(fray: Fray, unit: Unit, do: Do, to: Point, target: Unit | None) -> Facing:
    """How a unit faces when nobody says: as it does, unless it needs to turn and may."""
    lattice, start = fray.lattice, unit.cell
    if to != start and (do is TURN or unit.covered):
        return lattice.bearing(start, to)
    if do is SHOOT and target and to == start and not unit.unloaded:
        arc = lattice.arcs[unit.facing]
        return next((each for each in arc if lattice.in_arc(start, each, target.cell)), arc[0])
    return unit.facing


def lawful(
    fray: Fray,
    unit: Unit,
    do: Do,
    to: Point | None = None,
    facing: Facing | None = None,
    target: Unit | None = None,
) -> Action:
    """The action, with whatever was left unsaid filled in. Raises `Illegal`, saying why."""
    if fault := objection(fray, unit, do, fray.engaged(unit)):
        raise Illegal(fault, "action")
    if target and (target.side == unit.side or not target.at):
        raise Illegal(f"{fray.name(target)} is not an enemy on the field.", "target")
    if do in (BRACE, FLEE, HOLD):
        return in_place(do, unit)
    if do in (ATTACK, BREAK, CHARGE, SHOOT) and not target:
        raise Illegal("Name an enemy by its number or its cell.", "target")
    if do is CHARGE and target:
        return _charge(fray, unit, target, to)
    if do in (ATTACK, BREAK) and target:
        if fray.lattice.distance(unit.cell, target.cell) > 1:
            raise Illegal(f"{fray.name(target)} is not next to this unit.", "target")
        return striking(fray, do, unit, target)
    to = to or unit.cell
    if do is SKIRMISH:
        if to == unit.at:
            raise Illegal("Say where it falls back to, such as F7.", "to")
        action = falling_back(fray, unit, to)
        _check_move(fray, unit, action)
        return action
    facing = _natural_facing(fray, unit, do, to, target) if facing is None else facing
    action = Action(do, to, facing, target.index if target else None)
    _check_loading(fray, unit, action)
    if to != unit.at:
        _check_move(fray, unit, action)
    _check_turn(fray, unit, action)
    if target:
        _check_shot(fray, unit, to, facing, target)
    return action


def _check_loading(fray: Fray, unit: Unit, action: Action) -> None:
    weapon, stirs = fray.stats(unit).ranged, (action.to, action.facing) != (unit.at, unit.facing)
    if action.do is COVER and action.target is not None and unit.unloaded:
        raise Illegal("It must reload first.", "target")
    if action.do is SHOOT and unit.unloaded and stirs:
        raise Illegal("Reloading and shooting take the whole action: no move, no turn.", "to")
    if action.do is RELOAD and weapon and weapon.reload > HALF_ACTION and stirs:
        raise Illegal("A full reload takes the whole action: no move, no turn.", "to")
