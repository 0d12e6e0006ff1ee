"""The act by which a side gives standing orders."""

from collections.abc import Sequence

from warroom.engine.acts import Act, ActKind, StandingOrders
from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Option, Pick, Several, Spot
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Order, State, Unit
from warroom.rules.grid.interface.form_fields import read_cell, unit_options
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


def _goals(field: Battlefield, units: Sequence[Unit], to: Point) -> list[Point]:
    """The first unit goes to the place, and the others keep their stations on it."""
    across, down = to[0] - units[0].cell[0], to[1] - units[0].cell[1]
    stations = ((unit.cell[0] + across, unit.cell[1] + down) for unit in units)
    return [cell if field.land.passable(cell) else to for cell in stations]


def give_orders(field: Battlefield, side: Side) -> Act[State]:
    own = {unit.id: unit for unit in field.units if unit.side == side and unit.at}
    offered = unit_options(field, own.values())
    where = "Where the first unit goes; the others keep station. Left out, towards the enemy."
    form = (
        Pick("order", "Order", (*ORDERS.values(), _NONE)),
        Several("units", "Units", offered, help="Left out, all of them.", selection=True),
        Spot("to", "To", "", help=where, when=("order", (Order.ADVANCE.value,))),
    )

    def give(filled: Filled, table: Table) -> State:
        after, word = field.copy(), filled.word("order")
        order = None if word == _NONE.value else Order(word)
        units = [own[each] for each in filled.words("units") or own]
        if not units:
            raise Illegal("No unit of this side is on the field yet.", "units")
        to = read_cell(field, filled, "to", standable=True)
        goals: Sequence[Point | None] = _goals(field, units, to) if to else [None] * len(units)
        for unit, goal in zip(units, goals, strict=True):
            desperate = order is Order.FIGHT and unit.below_half
            after.change(unit, order=order, goal=goal, desperate=desperate)
        whom = field.name(units[0]) if len(units) == 1 else counted(len(units), "unit")
        label = (ORDERS[order] if order else _NONE).label.lower()
        text = f"Standing order for {whom}: {label}{f' to {field.land.spot(to)}' if to else ''}."
        table.tell(lambda: Event("orders", text, Seen.ALL, side))
        return after.frozen()

    key, title = f"orders-side{side + 1}", f"Give standing orders to {field.side_name(side)}"
    gesture = StandingOrders("order", "units", "to")
    return Act(key, ActKind.ORDER, title, form, give, Seen.ALL, side, gesture)
