"""Standing orders, which make a unit's action routine until something changes."""

from collections.abc import Sequence

from warroom.engine.acts import Act, ActKind, StandingOrders
from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Option, Pick, Several, Spot
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.state import Order, State, Unit
from warroom.rules.grid.book.unit_action import (
    BRACE,
    HOLD,
    MOVE,
    RELOAD,
    Action,
    allowance,
    in_place,
)
from warroom.rules.grid.interface import wording
from warroom.rules.grid.interface.fields import read_cell, unit_options
from warroom.rules.grid.tactics import drill
from warroom.text.wording import counted

ORDERS = {
    Order.ADVANCE: Option(
        "advance", "Advance", "Until it arrives, or an enemy is within a charge."
    ),
    Order.SHOOT: Option("shoot", "Hold and shoot", "Until it is engaged. It braces between shots."),
    Order.FIGHT: Option(
        "fight", "Keep fighting", "Until it is clear, or falls below half strength."
    ),
    Order.BOT: Option("bot", "Hand to the bot", "Until you take it back."),
}
_NONE = Option("none", "Await my orders")


def _news(fray: Fray, unit: Unit) -> str:
    """What has changed that ends a unit's standing order; empty while it stands."""
    if unit.order is Order.FIGHT:
        if not fray.engaged(unit) or unit.covered:
            return "it is no longer fighting"
        return "it is badly hurt" if unit.below_half and not unit.desperate else ""
    if unit.order is Order.BOT:
        return ""
    if fray.engaged(unit):
        return "it is engaged"
    if unit.order is Order.SHOOT:
        return ""
    if unit.at == unit.goal:
        return "it has arrived"
    near = fray.within(unit.cell, fray.stats(unit).move + 1, 1 - unit.side)
    if any(each.steady for each in near):
        return "the enemy is near"
    return "it can get no further" if _advance(fray, unit).do is HOLD else ""


def _advance(fray: Fray, unit: Unit) -> Action:
    enemies = [] if unit.goal else fray.closest(unit.cell, 1 - unit.side)
    goal = unit.goal or (enemies[0].cell if enemies else unit.cell)
    return march(fray, unit, goal, allowance(fray, unit, MOVE))


def routine(fray: Fray, unit: Unit) -> Action | None:
    if unit.order is None or _news(fray, unit):
        return None
    if unit.order is Order.ADVANCE:
        return _advance(fray, unit)
    if unit.order is Order.FIGHT:
        return drill.best_blow(fray, unit, fray.opponents(unit))[1]
    if unit.order is Order.BOT:
        return drill.best_action(fray, unit)
    waiting = RELOAD if unit.unloaded else HOLD if unit.covered else BRACE
    return drill.best_shot(fray, unit) or in_place(waiting, unit)


def ended(fray: Fray, unit: Unit) -> str:
    """Why its player is being asked, if it had an order."""
    if unit.order and (news := _news(fray, unit)):
        return f'"{ORDERS[unit.order].label}" is over: {news}'
    return ""


def lapse(fray: Fray, unit: Unit, table: Table) -> None:
    if why := ended(fray, unit):
        fray.change(unit, order=None, goal=None, desperate=False)
        table.tell(lambda: wording.told(fray, "orders", f"For {{0}}, {why}.", unit))


def _goals(fray: Fray, units: Sequence[Unit], to: Point) -> list[Point]:
    """The first unit goes to the place, and the others keep their stations on it."""
    across, down = to[0] - units[0].cell[0], to[1] - units[0].cell[1]
    stations = ((unit.cell[0] + across, unit.cell[1] + down) for unit in units)
    return [cell if fray.land.passable(cell) else to for cell in stations]


def giving(fray: Fray, side: Side) -> Act[State]:
    own = {unit.id: unit for unit in fray.units if unit.side == side and unit.at}
    where = "Where the first unit goes; the others keep station. Left out, towards the enemy."
    form = (
        Pick("order", "Order", (*ORDERS.values(), _NONE)),
        Several(
            "units",
            "Units",
            unit_options(fray, own.values()),
            help="Left out, all of them.",
            selection=True,
        ),
        Spot("to", "To", "", help=where, when=("order", (Order.ADVANCE.value,))),
    )

    def give(filled: Filled, table: Table) -> State:
        after, word = fray.fork(), filled.word("order")
        order = None if word == _NONE.value else Order(word)
        units = [own[each] for each in filled.words("units") or own]
        if not units:
            raise Illegal("No unit of this side is on the field yet.", "units")
        to = read_cell(fray, filled, "to", standable=True)
        goals: Sequence[Point | None] = _goals(fray, units, to) if to else [None] * len(units)
        for unit, goal in zip(units, goals, strict=True):
            desperate = order is Order.FIGHT and unit.below_half
            after.change(unit, order=order, goal=goal, desperate=desperate)
        whom = fray.name(units[0]) if len(units) == 1 else counted(len(units), "unit")
        label = (ORDERS[order] if order else _NONE).label.lower()
        text = f"Standing order for {whom}: {label}{f' to {fray.land.spot(to)}' if to else ''}."
        table.tell(lambda: Event("orders", text, Seen.ALL, side))
        return after.state()

    key, title = f"orders-side{side + 1}", f"Give standing orders to {fray.side_name(side)}"
    return Act(
        key,
        ActKind.ORDER,
        title,
        form,
        give,
        Seen.ALL,
        side,
        StandingOrders("order", "units", "to"),
    )
