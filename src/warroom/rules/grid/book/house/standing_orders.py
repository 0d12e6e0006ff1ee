"""Standing orders, which make a unit's action routine until something changes."""

from enum import Enum

from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.state import Order, Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance

Ending = Enum("Ending", "DISENGAGED HURT ENGAGED ARRIVED ENEMY_NEAR STUCK")


class OrderEnded(UnitFact):
    kind = "orders"
    why: Ending


def ending(field: Battlefield, unit: Unit) -> Ending | None:
    """House: what ends each standing order. None while the unit's stands, or if it has none."""
    if unit.order is None or unit.order is Order.BOT:
        return None
    if unit.order is Order.FIGHT:
        if not field.engaged(unit) or unit.covered:
            return Ending.DISENGAGED
        return Ending.HURT if unit.below_half and not unit.desperate else None
    if field.engaged(unit):
        return Ending.ENGAGED
    if unit.order is Order.SHOOT:
        return None
    if unit.at == unit.goal:
        return Ending.ARRIVED
    near = field.within(unit.cell, field.move(unit) + 1, 1 - unit.side)
    if any(each.steady for each in near):
        return Ending.ENEMY_NEAR
    return Ending.STUCK if advance(field, unit).do is Do.HOLD else None


def advance(field: Battlefield, unit: Unit) -> Action:
    """House: a unit that is told to advance moves on its goal, or else on the nearest enemy."""
    enemies = [] if unit.goal else field.closest(unit.cell, 1 - unit.side)
    goal = unit.goal or (enemies[0].cell if enemies else unit.cell)
    return march(field, unit, goal, allowance(field, unit, Do.MOVE))


def lapse(field: Battlefield, unit: Unit, table: Table) -> None:
    if why := ending(field, unit):
        field.change(unit, order=None, goal=None, desperate=False)
        table.tell(OrderEnded(field, unit, why))
