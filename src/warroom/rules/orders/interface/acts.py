"""What may be done between beats: deeds, modifiers, reinforcements and withdrawal."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import (
    Act,
    ActKind,
    Deed,
    check_room,
    pick_side,
    picked_side,
    side_order,
    usual,
)
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Field, Filled, Number, Pick, Spot, Text, options
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.mechanics.names import unused_name
from warroom.rules.orders.interface import edits
from warroom.rules.orders.book import setup
from warroom.rules.orders.scenario import units
from warroom.rules.orders.book.house import deployment, placing
from warroom.rules.orders.naming import indexes, offered
from warroom.rules.orders.scenario.options import MOST_TURNS
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import MOST_STANDS, Battle, Modifier, Trait, Unit
from warroom.rules.orders.scenario.stock import LINES
from warroom.rules.orders.interface.wording import modifier_text
from warroom.text.wording import counted

LARGEST_MODIFIER = 12


def acts(battle: Battle, counter: str | None, setting: Setting) -> Iterator[Act[Battle]]:
    units = [unit for unit in battle.units if unit.stands and counter in (None, unit.id)]
    if units:
        yield _deed(battle, units, setting)
        yield _modifier(battle, units, setting)
    yield from edits.edits(battle, counter, setting)
    if counter is None:
        yield _reinforce(battle, setting)
        yield from (withdraw(battle, side, setting) for side in SIDES)


def _effect(units: list[Unit]) -> tuple[Field, Field, Field]:
    """The unit, and what is added to which of its figures."""
    hint = "More is better. Attacks are per stand, and a move is in the table's measure."
    return (
        Pick(
            "unit", "Unit", offered(units), units[0].id if len(units) == 1 else None, selection=True
        ),
        Pick("trait", "Changes", options(Trait), Trait.ATTACKS.value),
        Number("amount", "By", -LARGEST_MODIFIER, LARGEST_MODIFIER, +1, help=hint),
    )


def _modified(
    battle: Battle, filled: Filled, name: str, turns: int | None, setting: Setting
) -> Unit:
    unit = battle.these(indexes([filled.word("unit")], battle.units))[0]
    trait, amount = Trait(filled.word("trait")), filled.number("amount")
    if not amount:
        raise Illegal("A change of 0 does nothing. Give one such as +1.", "amount")
    amount *= setting.measure.unit if trait is Trait.MOVE else 1
    return replace(unit, modifiers=(*unit.modifiers, Modifier(name, trait, amount, turns)))


def _deed(battle: Battle, units: list[Unit], setting: Setting) -> Act[Battle]:
    """A heroic deed is a named modifier for this turn."""
    names = tuple(name for unit in units for name in unit.characters)
    unit, *effect = _effect(units)
    form = (unit, *Deed.fields(names), *effect)

    def credit(filled: Filled, table: Table) -> Battle:
        deed = Deed.read(filled, names)
        inspired, credited = _modified(battle, filled, deed.name(", "), 1, setting), deed.credited
        text = f"{inspired} gained {modifier_text(inspired.modifiers[-1], setting)}."
        table.tell(
            lambda: Event("deed", text, Seen.ALL, inspired.side, (), {}, (inspired.id,), credited)
        )
        return battle.having(inspired)

    return usual(ActKind.DEED, form, credit)


def _modifier(battle: Battle, units: list[Unit], setting: Setting) -> Act[Battle]:
    unit, *effect = _effect(units)
    turns = Number("turns", "Turns", 0, MOST_TURNS, 0, help="0 is the rest of the battle.")

    def add(filled: Filled, table: Table) -> Battle:
        name, lasts = filled.word("name") or "the GM's ruling", filled.number("turns") or None
        changed = _modified(battle, filled, name, lasts, setting)
        text = f"The GM gives {changed} {modifier_text(changed.modifiers[-1], setting)}."
        table.tell(lambda: Event("modifier", text, Seen.ALL, changed.side, units=(changed.id,)))
        return battle.having(changed)

    form = (unit, Text("name", "Name"), *effect, turns)
    return usual(ActKind.MODIFIER, form, add)


def _reinforce(battle: Battle, setting: Setting) -> Act[Battle]:
    place = Spot("at", "Place", "", help="Left empty, it comes on in its side's zone.")
    form: tuple[Field, ...] = (
        pick_side("For", setting.names),
        Pick(
            "type", "Type", options(LINES), "spearmen", help="Edit it afterwards for other figures."
        ),
        Number("stands", "Stands", 0, MOST_STANDS, 0, help="0 takes the type's own."),
        Text("name", "Name", ""),
        *([place] if setting.ground else []),
    )

    def bring(filled: Filled, table: Table) -> Battle:
        check_room(len(battle.units), "stands")
        side, name = picked_side(filled), filled.word("name") or None
        stands = filled.number("stands") or None
        entry = units.Unit(name=name, type=filled.word("type"), stands=stands)
        taken = [unit.name for unit in battle.units if unit.side == side]
        unit = setup.recruit(entry, side, len(battle.units), len(taken) + 1, setting)
        unit = replace(unit, name=unused_name(unit.name, taken))
        after = replace(battle, units=(*battle.units, unit))
        if setting.ground:
            after = _marched_on(after, unit, filled, setting)
        text = f"{unit}, of {counted(unit.stands, 'stand')}, joined {setting.names[side]}."
        table.tell(lambda: Event("reinforcements", text, Seen.ALL, side, units=(unit.id,)))
        return after

    return usual(ActKind.REINFORCE, form, bring)


def _marched_on(battle: Battle, unit: Unit, filled: Filled, setting: Setting) -> Battle:
    assert setting.ground
    if filled.word("at"):
        at = filled.parsed("at", setting.measure.point)
        return edits.set_down(battle, unit, unit.block.placed(at, unit.block.facing), setting)
    middle = setting.ground.width // 2, 0 if unit.side else setting.ground.depth
    wanted, others = unit.block.placed(middle, unit.block.facing), placing.others(battle, unit)
    if not (block := deployment.nearest_room(wanted, unit.side, others, setting.ground)):
        raise Illegal("There is no room in that side's zone. Give a place.", "at")
    return placing.put(battle, unit, block)


def withdraw(battle: Battle, side: Side, setting: Setting) -> Act[Battle]:
    """The state keeps the outcome, from which each unit's fate follows."""
    conceded = replace(battle, outcome=Outcome(1 - side, Reason.WITHDREW))
    title = f"Withdraw {setting.names[side]}, conceding the field"
    return side_order("withdraw", side, title, lambda filled, table: conceded)
