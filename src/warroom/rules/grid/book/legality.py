"""Which actions the rules allow, and why they refuse the others."""

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.ground.cells.land import path
from warroom.ground.cells.lattice import Facing
from warroom.mechanics.sums import total
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.roles import SHOOTING
from warroom.rules.grid.book.movement import Trail
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import HALF_ACTION, Weapon
from warroom.rules.grid.book.unit_action import ENGAGED, Action, Do, allowance, objection
from warroom.rules.grid.scenario.units import METRES_A_CELL
from warroom.text.wording import counted


def range_of(field: Battlefield, unit: Unit, weapon: Weapon, start: Point, target: Unit) -> int:
    """In cells, for a shot from `start`. Only a house rule makes it other than the weapon's."""
    if not field.setting.house:
        return weapon.cells
    there = unit if start == unit.at else replace(unit, at=start)
    added = field.house_terms("range", there, target, SHOOTING, weapon.metres)
    return (weapon.metres + total(added)) // METRES_A_CELL


def can_hit(field: Battlefield, unit: Unit, start: Point, facing: Facing, target: Unit) -> bool:
    """Source (Facing): a shot needs arc; by a ruling, range and sight too."""
    weapon, end = field.stats(unit).ranged, target.cell
    if not (weapon and field.lattice.in_arc(start, facing, end)):
        return False
    if field.lattice.distance(start, end) > range_of(field, unit, weapon, start, target):
        return False
    return field.land.sees(start, end, _others(field, unit, start))


def _others(field: Battlefield, unit: Unit, start: Point) -> dict[Point, int]:
    """The occupied cells. The one that a shooter has left hides nothing."""
    if start == unit.at:
        return field.forces.at
    others = field.forces.at.copy()
    del others[unit.cell]
    return others


def screened_at(field: Battlefield, unit: Unit, start: Point, target: Unit) -> Point | None:
    return field.land.obstacle(start, target.cell, _others(field, unit, start))


def _check_shot(field: Battlefield, unit: Unit, start: Point, facing: Facing, target: Unit) -> None:
    weapon, lattice, spot = field.stats(unit).ranged, field.lattice, field.land.spot
    if not weapon:
        raise Illegal("This unit has no ranged weapon.", "target")
    if field.touches(start, target.side):
        raise Illegal(f"At {spot(start)} it would be engaged, and could not shoot.", "to")
    if can_hit(field, unit, start, facing, target):
        return
    reach = range_of(field, unit, weapon, start, target)
    if (cells := lattice.distance(start, target.cell)) > reach:
        away = f"{spot(target.cell)} is {cells * METRES_A_CELL} m away"
        metres = weapon.metres if reach == weapon.cells else reach * METRES_A_CELL
        raise Illegal(f"{away}, and the range is {metres} m.", "target")
    if not lattice.in_arc(start, facing, target.cell):
        raise Illegal(_outside_the_arc(field, facing, target.cell), "target")
    cell = screened_at(field, unit, start, target)
    assert cell
    other = field.unit_at(cell)
    what = f"the {field.land[cell].name}"
    if other and not field.land.screens(start, target.cell, cell):
        what = field.name(other)
    raise Illegal(f"The shot is blocked by {what} at {spot(cell)}.", "target")


def _outside_the_arc(field: Battlefield, facing: Facing, cell: Point) -> str:
    faces = field.lattice.compass[facing]
    return f"{field.land.spot(cell)} is outside the arc of a unit that faces {faces}. Turn first."


def headings(unit: Unit, action: Action) -> tuple[Facing, ...]:
    """Source (Actions): a half move comes before its turn or after it, and a unit that breaks cover
    first faces as it likes. Gives the facings in which the move may be made."""
    if action.breaks_cover(unit):
        return (action.facing,)
    return (action.facing, unit.facing) if action.do is Do.TURN else (unit.facing,)


def route(field: Battlefield, unit: Unit, action: Action) -> list[Point]:
    """The cells of the action's move, from first to last; none if it cannot be made."""
    trail: Trail = {}
    if action.do is Do.SKIRMISH:
        found = action.to in movement.clear_of_enemies(field, unit, trail)
        return path(trail, action.to) if found else []
    cells = allowance(field, unit, action.do)
    for heading in headings(unit, action):
        if action.to in movement.ahead(field, unit, cells, heading, trail):
            return path(trail, action.to)
        trail.clear()
    return []


def _check_move(field: Battlefield, unit: Unit, action: Action) -> None:
    to, spot, lattice = action.to, field.land.spot(action.to), field.lattice
    field.check_free(to, "to")
    if action.do is not Do.SKIRMISH and field.engaged(unit):
        raise Illegal(ENGAGED, "to")
    if route(field, unit, action):
        return
    facings, cells = headings(unit, action), allowance(field, unit, action.do)
    if action.do is Do.SKIRMISH:
        if field.touches(to, 1 - unit.side):
            raise Illegal(f"{spot} is next to an enemy, and a skirmisher must get clear.", "to")
    elif not any(lattice.in_arc(unit.cell, facing, to) for facing in facings):
        raise Illegal(_outside_the_arc(field, facings[0], to), "to")
    limit = f"this action moves {counted(cells, 'cell')}"
    if (away := lattice.distance(unit.cell, to)) > cells:
        raise Illegal(f"{spot} is {counted(away, 'cell')} away, and {limit}.", "to")
    raise Illegal(f"Hard going or the enemy keeps it from {spot}: {limit}.", "to")


def _check_turn(field: Battlefield, unit: Unit, action: Action) -> None:
    """Source (Actions): a shooter may turn a step instead of moving. Ruling: a move may end so."""
    do, moved = action.do, action.to != unit.at
    steps = field.lattice.turn(unit.facing, action.facing)
    if action.breaks_cover(unit):
        return
    if do is Do.TURN and not steps:
        raise Illegal("It faces that way already. Move instead.", "towards")
    if do in (Do.MOVE, Do.DOUBLE) and not (moved or (steps and do is Do.MOVE)):
        raise Illegal("Say where it goes, such as F7.", "to")
    if do is Do.TURN or not steps:
        return
    if field.engaged(unit):
        raise Illegal("An engaged unit turns only to attack.", "facing")
    if do not in (Do.MOVE, Do.SHOOT, Do.RELOAD):
        raise Illegal("That action does not change facing.", "facing")
    if steps > 1:
        raise Illegal("That action turns one step at most. Take the turn action.", "facing")
    if moved and do is not Do.MOVE:
        raise Illegal("It may move half or turn one step, but not both.", "facing")


def _charge(field: Battlefield, unit: Unit, target: Unit, to: Point | None) -> Action:
    """Source (Facing, Actions): a charge is a move into the arc that ends at its target."""
    lattice, spot = field.lattice, field.land.spot
    facing = movement.charge_facing(field, unit, target)
    if not lattice.in_arc(unit.cell, facing, target.cell):
        raise Illegal(_outside_the_arc(field, facing, target.cell), "target")
    cells = allowance(field, unit, Do.CHARGE)
    if not (ends := movement.charge_cells(field, unit, target, {})):
        away = lattice.distance(unit.cell, target.cell) - 1
        why = "no free cell before it is in reach"
        if away > cells:
            why = f"contact is {counted(away, 'cell')} away"
        limit = f"A charge moves {counted(cells, 'cell')}"
        raise Illegal(f"{limit}, and cannot get to {spot(target.cell)}: {why}.", "target")
    if to is not None and to not in ends:
        raise Illegal(f"That charge can end at {' or '.join(map(spot, ends))}.", "to")
    return Action(Do.CHARGE, to or ends[0], facing, target.index)


def _natural_facing(
    field: Battlefield, unit: Unit, do: Do, to: Point, target: Unit | None
) -> Facing:
    """How a unit faces when nobody says: as it does, unless it needs to turn and may."""
    lattice, start = field.lattice, unit.cell
    if to != start and (do is Do.TURN or unit.covered):
        return lattice.bearing(start, to)
    if do is Do.SHOOT and target and to == start and not unit.unloaded:
        arc = lattice.arcs[unit.facing]
        return next((each for each in arc if lattice.in_arc(start, each, target.cell)), arc[0])
    return unit.facing


def legal_action(
    field: Battlefield,
    unit: Unit,
    do: Do,
    to: Point | None = None,
    facing: Facing | None = None,
    target: Unit | None = None,
) -> Action:
    """The action, with whatever was left unsaid filled in. Raises `Illegal`, saying why."""
    if fault := objection(field, unit, do, field.engaged(unit)):
        raise Illegal(fault, "action")
    if target and (target.side == unit.side or not target.at):
        raise Illegal(f"{field.name(target)} is not an enemy on the field.", "target")
    if do in (Do.BRACE, Do.FLEE, Do.HOLD):
        return Action.in_place(do, unit)
    if do in (Do.ATTACK, Do.BREAK, Do.CHARGE, Do.SHOOT) and not target:
        raise Illegal("Name an enemy by its number or its cell.", "target")
    if do is Do.CHARGE and target:
        return _charge(field, unit, target, to)
    if do in (Do.ATTACK, Do.BREAK) and target:
        if field.lattice.distance(unit.cell, target.cell) > 1:
            raise Illegal(f"{field.name(target)} is not next to this unit.", "target")
        return Action.striking(field, do, unit, target)
    to = to or unit.cell
    if do is Do.SKIRMISH:
        if to == unit.at:
            raise Illegal("Say where it falls back to, such as F7.", "to")
        action = Action.falling_back(field, unit, to)
        _check_move(field, unit, action)
        return action
    facing = _natural_facing(field, unit, do, to, target) if facing is None else facing
    action = Action(do, to, facing, target.index if target else None)
    _check_loading(field, unit, action)
    if to != unit.at:
        _check_move(field, unit, action)
    _check_turn(field, unit, action)
    if target:
        _check_shot(field, unit, to, facing, target)
    return action


def _check_loading(field: Battlefield, unit: Unit, action: Action) -> None:
    """Ruling: a full reload, or a half one with a shot, allows no move and no turn."""
    weapon, stirs = field.stats(unit).ranged, (action.to, action.facing) != (unit.at, unit.facing)
    if action.do is Do.COVER and action.target is not None and unit.unloaded:
        raise Illegal("It must reload first.", "target")
    if action.do is Do.SHOOT and unit.unloaded and stirs:
        raise Illegal("Reloading and shooting take the whole action: no move, no turn.", "to")
    if action.do is Do.RELOAD and weapon and weapon.reload > HALF_ACTION and stirs:
        raise Illegal("A full reload takes the whole action: no move, no turn.", "to")
