"""What may be done between beats: deeds, modifiers, reinforcements, orders and withdrawal."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warroom.engine import acts
from warroom.engine.acts import Act, ActKind, Deed, StandingOrders, pick_side, picked_side
from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Filled, Number, Option, Pick, Several, Spot, Text, options
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.mechanics import editing
from warroom.mechanics.modifier_acts import Grant, ModifierActs
from warroom.mechanics.modifiers import Modifier
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.deployment import along_the_edge, undeployed
from warroom.rules.grid.book.setup import numbered_name
from warroom.rules.grid.book.state import Order, Phase, State, Trait, Unit
from warroom.rules.grid.book.stats import stats_of
from warroom.rules.grid.interface import form_fields
from warroom.rules.grid.interface.edits import edits
from warroom.rules.grid.interface.wording import ORDERS
from warroom.rules.grid.scenario.stock import STOCK
from warroom.rules.grid.scenario.units import FULL_UNIT, LARGEST_BONUS
from warroom.rules.grid.scenario.units import Unit as Entry
from warroom.text.parsing import plain
from warroom.text.wording import counted, signed

_EFFECT = (
    Number("bonus", "Bonus", -LARGEST_BONUS, LARGEST_BONUS, +2),
    Pick("trait", "To", options(Trait), Trait.ATTACK.value),
)
_MOST_TURNS = 200
_ORDERS = {order: Option(order.value, *words) for order, words in ORDERS.items()}
_NONE = Option("none", "Await my orders")
_NOBODY = Option("nobody", "Nobody")


def offered(field: Battlefield, unit: Unit | None) -> Iterator[Act[State]]:
    if unit:
        yield from edits(field, unit)
    if not (unit and unit.fate):
        yield from _modifier_acts(field, unit)
    if unit:
        return
    yield _reinforce(field)
    if field.state.modifiers or field.state.holders:
        yield _edit_field(field)
    for side in SIDES:
        yield _give_orders(field, side)
        yield withdraw(field, side)


def _modifier_acts(field: Battlefield, unit: Unit | None) -> Iterator[Act[State]]:
    """A deed gives a bonus to the unit of whoever did it, or else to their whole side."""
    state, units = field.state, [unit] if unit else field.units
    homes = {name: each for each in units for name in field.stats(each).characters}

    def read(filled: Filled, name: str) -> Grant[Modifier]:
        if not (amount := filled.number("bonus")):
            raise Illegal("A bonus of 0 changes nothing. Give one, such as +2.", "bonus")
        home = unit or (homes.get(Deed.read(filled, homes).who) if "who" in filled else None)
        side, trait = home.side if home else picked_side(filled), filled.word("trait")
        modifier = Modifier(name, amount, trait, side, (home.id,) if home else ())
        whom = field.name(home) if home else field.side_name(side)
        return Grant(modifier, whom, f"{signed(amount)} {trait}")

    def add(modifier: Modifier) -> State:
        return field.frozen(modifiers=(*state.modifiers, modifier))

    whom = () if unit else (pick_side("For", field.setting.scenario.side_names),)
    giving = ModifierActs(whom, read, add, state.turn + (state.phase is not Phase.FIGHTING), "turn")
    yield giving.deed((*_EFFECT, giving.span(2, _MOST_TURNS)), homes)
    yield giving.ruling((*_EFFECT, giving.span(0, _MOST_TURNS)))


def _reinforce(field: Battlefield) -> Act[State]:
    form = (
        pick_side("For", field.setting.scenario.side_names),
        Pick("type", "Type", options(STOCK), "spearmen", help="Edit it afterwards to suit."),
        Spot("at", "At", "", help="Left out, at its side's edge."),
        Number("strength", "Strength", 0, FULL_UNIT, 0, help="0 takes the type's own."),
        Text("name", "Name", ""),
        Text("characters", "Characters", "", limit=editing.NAMES_LIMIT),
        form_fields.pick_facing(field.lattice),
    )

    def bring(filled: Filled, table: Table) -> State:
        acts.check_room(len(field.units), "fighters")
        side, entry = picked_side(filled), Entry(type=filled.word("type"))
        name, taken = filled.word("name"), form_fields.names_taken(field)
        if not name or plain(name) in taken:
            name = numbered_name(name or entry.title, len(field.units) + 1, taken)
        characters = editing.split_names(filled.word("characters"))
        stats = replace(stats_of(entry), name=name, group=entry.title, characters=characters)
        strength = filled.number("strength") or entry.fighters
        facing = form_fields.read_facing(field.lattice, filled)
        facing = field.setting.forward(side) if facing is None else facing
        unit = Unit(len(field.units), side, strength, strength, None, facing, stats=stats)
        if len(free := along_the_edge(field, side)) <= len(undeployed(field)):
            raise Illegal("The map has no room for another unit.")
        at = form_fields.read_cell(field, filled, "at") or free[0]
        field.check_free(at, "at")
        return joined(field, replace(unit, at=at), table)

    return acts.usual(ActKind.REINFORCE, form, bring)


def joined(field: Battlefield, unit: Unit, table: Table) -> State:
    """With a new unit, which has its own figures and a free cell."""
    text = f"{field.name(unit)} ({counted(unit.strength, 'fighter')}) joined "
    text += f"{field.side_name(unit.side)} at {field.land.spot(unit.cell)}."
    table.tell(lambda: Event("reinforcements", text, Seen.ALL, unit.side, units=(unit.id,)))
    return replace(field.state, units=(*field.units, unit))


def _edit_field(field: Battlefield) -> Act[State]:
    state, scenario = field.state, field.setting.scenario
    owners = pick_side("", scenario.side_names, _NOBODY).options
    sides = dict(zip((each.value for each in owners), (*SIDES, None), strict=True))
    words = {side: word for word, side in sides.items()}
    picks = [
        Pick(f"objective{index + 1}", f"Holder of {each.name}", owners, words[state.holders[index]])
        for index, each in enumerate(scenario.objectives)
    ]

    def finish(edited: State, changed: Filled, table: Table) -> State:
        holders = (sides[str(changed.values.get(each.name, each.default))] for each in picks)
        return replace(edited, holders=(*holders,))

    removal = editing.removal("modifiers", lambda each: f"{each.name} {signed(each.amount)}")
    return editing.edit("field", "the objectives and modifiers", state, [*picks, removal], finish)


def withdraw(field: Battlefield, side: Side) -> Act[State]:
    """The side loses at once. The state holds that, so that its units' fates can."""

    def leave(filled: Filled, table: Table) -> State:
        return field.frozen(outcome=Outcome(1 - side, Reason.WITHDREW))

    return acts.side_order("withdraw", side, f"Withdraw {field.side_name(side)}", leave)


def _goals(field: Battlefield, units: Sequence[Unit], to: Point) -> list[Point]:
    """The first unit goes to the place, and the others keep their stations on it."""
    across, down = to[0] - units[0].cell[0], to[1] - units[0].cell[1]
    stations = ((unit.cell[0] + across, unit.cell[1] + down) for unit in units)
    return [cell if field.land.passable(cell) else to for cell in stations]


def _give_orders(field: Battlefield, side: Side) -> Act[State]:
    own = {unit.id: unit for unit in field.units if unit.side == side and unit.at}
    units = form_fields.unit_options(field, own.values())
    where = "Where the first unit goes; the others keep station. Left out, towards the enemy."
    form = (
        Pick("order", "Order", (*_ORDERS.values(), _NONE)),
        Several("units", "Units", units, help="Left out, all of them.", selection=True),
        Spot("to", "To", "", help=where, when=("order", (Order.ADVANCE.value,))),
    )

    def give(filled: Filled, table: Table) -> State:
        after, word = field.copy(), filled.word("order")
        order = None if word == _NONE.value else Order(word)
        units = [own[each] for each in filled.words("units") or own]
        if not units:
            raise Illegal("No unit of this side is on the field yet.", "units")
        to = form_fields.read_cell(field, filled, "to", standable=True)
        goals: Sequence[Point | None] = _goals(field, units, to) if to else [None] * len(units)
        for unit, goal in zip(units, goals, strict=True):
            desperate = order is Order.FIGHT and unit.below_half
            after.change(unit, order=order, goal=goal, desperate=desperate)
        whom = field.name(units[0]) if len(units) == 1 else counted(len(units), "unit")
        label = (_ORDERS[order] if order else _NONE).label.lower()
        text = f"Standing order for {whom}: {label}{f' to {field.land.spot(to)}' if to else ''}."
        table.tell(lambda: Event("orders", text, Seen.ALL, side))
        return after.frozen()

    key, title = f"orders-side{side + 1}", f"Give standing orders to {field.side_name(side)}"
    gesture = StandingOrders("order", "units", "to")
    return Act(key, ActKind.ORDER, title, form, give, Seen.ALL, side, gesture)
