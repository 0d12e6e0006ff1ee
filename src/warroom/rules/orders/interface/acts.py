"""What may be done between beats: deeds, modifiers, reinforcements and leaving."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, check_room, pick_side, picked_side, side_order, usual
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Filled, Form, Number, Pick, Spot, Text, options
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.mechanics.leaving import leaving
from warroom.mechanics.modifier_acts import Grant, ModifierActs
from warroom.mechanics.modifiers import Modifier
from warroom.rules.orders.book import phrases, setup
from warroom.rules.orders.book.house import characters, deployment, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Trait, Unit
from warroom.rules.orders.interface import edits
from warroom.rules.orders.interface.fields import offered
from warroom.rules.orders.scenario import units
from warroom.rules.orders.scenario.options import MOST_TURNS
from warroom.rules.orders.scenario.stock import LINES, MOST_STANDS
from warroom.text.wording import counted

LARGEST_MODIFIER = 12


def acts(state: State, counter: str | None, setting: Setting) -> Iterator[Act[State]]:
    units = [unit for unit in state.units if unit.stands and counter in (None, unit.id)]
    if units:
        yield from _modifiers(state, units, setting)
    yield from edits.edits(state, counter, setting)
    if counter is not None or setting.ground is None:
        yield from (leaving_act(state, unit, setting) for unit in units)
    if counter is None:
        yield _reinforce(state, setting)
        yield from (withdraw(state, side, setting) for side in SIDES)


def _modifiers(state: State, units: list[Unit], setting: Setting) -> Iterator[Act[State]]:
    """A deed is a modifier for this turn, and the GM's own lasts as long as the GM says."""
    by_id = {unit.id: unit for unit in units}

    def read(filled: Filled, name: str) -> Grant[Modifier]:
        unit = by_id[filled.word("unit")]
        trait, amount = filled.word("trait"), filled.number("amount")
        if not amount:
            raise Illegal("A change of 0 does nothing. Give one such as +1.", "amount")
        amount *= setting.measure.unit if trait == Trait.MOVE else 1
        given = Modifier(name, amount, trait, unit.side, (unit.id,))
        return Grant(given, str(unit), phrases.change(given, setting))

    def add(given: Modifier) -> State:
        unit = by_id[given.units[0]]
        return state.with_units(replace(unit, modifiers=(*unit.modifiers, given)))

    hint = "More is better. Attacks are per stand, and a move is in the table's measure."
    effect = (
        Pick("trait", "Changes", options(Trait), Trait.ATTACKS.value),
        Number("amount", "By", -LARGEST_MODIFIER, LARGEST_MODIFIER, +1, help=hint),
    )
    only = units[0].id if len(units) == 1 else None
    whom = Pick("unit", "Unit", offered(units), only, selection=True)
    giving = ModifierActs((whom,), read, add, max(state.turn, 1), "turn")
    yield giving.deed(effect, [name for unit in units for name in unit.characters])
    yield giving.ruling((*effect, giving.span(0, MOST_TURNS)))


def _reinforce(state: State, setting: Setting) -> Act[State]:
    place = Spot("at", "Place", "", help="Left empty, it comes on in its side's zone.")
    hint = "Edit it afterwards for other figures."
    form: Form = (
        pick_side("For", setting.names),
        Pick("type", "Type", options(LINES), "spearmen", help=hint),
        Number("stands", "Stands", 0, MOST_STANDS, 0, help="0 takes the type's own."),
        Text("name", "Name", ""),
        *([place] if setting.ground else []),
    )

    def bring(filled: Filled, table: Table) -> State:
        check_room(len(state.units), "stands")
        side, name = picked_side(filled), filled.word("name") or None
        stands = filled.number("stands") or None
        entry = units.Unit(name=name, type=filled.word("type"), stands=stands)
        after, unit = setup.enlist(state, setup.recruit(entry, side, 0, 0, setting), side)
        if setting.ground:
            after = _marched_on(after, unit, filled, setting)
        tell_joined(unit, setting, table)
        return after

    return usual(ActKind.REINFORCE, form, bring)


def tell_joined(unit: Unit, setting: Setting, table: Table) -> None:
    text = f"{unit}, of {counted(unit.stands, 'stand')}, joined {setting.names[unit.side]}."
    table.tell(lambda: Event("reinforcements", text, Seen.ALL, unit.side, units=(unit.id,)))


def _marched_on(state: State, unit: Unit, filled: Filled, setting: Setting) -> State:
    assert setting.ground
    if filled.word("at"):
        at = filled.parsed("at", setting.measure.point)
        return edits.set_down(state, unit, unit.block.placed(at, unit.block.facing), setting)
    middle = setting.ground.width // 2, 0 if unit.side else setting.ground.depth
    wanted, others = unit.block.placed(middle, unit.block.facing), placing.others(state, unit)
    if not (block := deployment.nearest_room(wanted, unit.side, others, setting.ground)):
        raise Illegal("There is no room in that side's zone. Give a place.", "at")
    return placing.put(state, unit, block)


def leaving_act(state: State, unit: Unit, setting: Setting) -> Act[State]:
    """A unit that changes sides stays where it is, and fights any old friend that it touches."""

    def leave(changes_sides: bool, table: Table) -> State:
        gone = replace(unit, left=unit.stands, characters=() if changes_sides else unit.characters)
        after = characters.take_off(state, gone)
        if not changes_sides:
            return after
        check_room(len(state.units), "stands")
        turned = replace(unit, full=unit.stands, cost=unit.worth, came_from=int(unit.id[1:]) - 1)
        turned = replace(turned, contacts=(), alert=False, modifiers=())
        after, turned = setup.enlist(after, turned, 1 - unit.side)
        return edits.set_down(after, turned, turned.block, setting)

    return leaving(f"leave-{unit.id}", str(unit), (unit.id,), unit.side, setting.names, leave)


def withdraw(state: State, side: Side, setting: Setting) -> Act[State]:
    """The state keeps the outcome, from which each unit's fate follows."""
    conceded = replace(state, outcome=Outcome(1 - side, Reason.WITHDREW))
    title = f"Withdraw {setting.names[side]}, conceding the field"
    return side_order("withdraw", side, title, lambda filled, table: conceded)
