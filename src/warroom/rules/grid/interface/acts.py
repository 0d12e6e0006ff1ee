"""What may be done between beats: deeds, modifiers, reinforcements, orders and withdrawal."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import (
    Act,
    ActKind,
    Deed,
    check_room,
    edit,
    pick_side,
    picked_side,
    side_order,
    usual,
)
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Field, Filled, Number, Option, Pick, Several, Spot, Text, options
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.house import standing_orders
from warroom.rules.grid.book.house.deployment import along_the_edge, undeployed
from warroom.rules.grid.book.setup import numbered_name
from warroom.rules.grid.book.state import Modifier, Phase, State, Trait, Unit
from warroom.rules.grid.book.stats import stats_of
from warroom.rules.grid.interface import fields
from warroom.rules.grid.interface.edits import edits
from warroom.rules.grid.scenario.stock import STOCK
from warroom.rules.grid.scenario.units import FULL_UNIT, LARGEST_BONUS
from warroom.rules.grid.scenario.units import Unit as Entry
from warroom.text.parsing import plain
from warroom.text.wording import counted, signed

_TRAIT = Pick("trait", "To", options(Trait), Trait.ATTACK.value)
_NOBODY = Option("nobody", "Nobody")


def acts(fray: Fray, unit: Unit | None) -> Iterator[Act[State]]:
    if unit:
        yield from edits(fray, unit)
    if not (unit and unit.fate):
        yield _deed(fray, unit)
        yield _modifier(fray, unit)
    if unit:
        return
    yield _reinforce(fray)
    if fray.battle.modifiers or fray.battle.holders:
        yield _field(fray)
    for side in SIDES:
        yield standing_orders.giving(fray, side)
        yield withdraw(fray, side)


def _for_whom(fray: Fray, unit: Unit | None) -> list[Field]:
    return [] if unit else [pick_side("For", fray.setting.scenario.side_names)]


def _granted(fray: Fray, filled: Filled, name: str, unit: Unit | None) -> tuple[State, Side, str]:
    """The battle with a modifier for a unit or a side, that side, and the modifier in words."""
    side, turns = unit.side if unit else picked_side(filled), filled.number("turns")
    if not (amount := filled.number("bonus")):
        raise Illegal("A bonus of 0 changes nothing. Give one, such as +2.", "bonus")
    first = fray.battle.turn + (fray.battle.phase is not Phase.FIGHTING)
    until = first + turns - 1 if turns else None
    trait = Trait(filled.word("trait"))
    modifier = Modifier(name, trait, amount, side, unit.index if unit else None, until)
    whom = fray.name(unit) if unit else fray.side_name(side)
    span = "from now on" if until is None else f"until turn {until} ends"
    battle = fray.state(modifiers=(*fray.battle.modifiers, modifier))
    return battle, side, f"{signed(amount)} {trait} for {whom} {span}"


def _amount_and_span(turns: int) -> tuple[Field, ...]:
    counting = "This turn is the first. 0 is the rest of the battle."
    return (
        Number("bonus", "Bonus", -LARGEST_BONUS, LARGEST_BONUS, +2),
        _TRAIT,
        Number("turns", "Turns", 0, 200, turns, help=counting),
    )


def _deed(fray: Fray, unit: Unit | None) -> Act[State]:
    """A deed gives a bonus to the unit of whoever did it, or else to their whole side."""
    units = [unit] if unit else fray.units
    homes = {name: each for each in units for name in fray.stats(each).characters}
    form = (
        *_for_whom(fray, unit),
        *Deed.fields(homes),
        *_amount_and_span(turns=2),
    )

    def credit(filled: Filled, table: Table) -> State:
        deed = Deed.read(filled, homes)
        name, home = deed.name(), unit or homes.get(deed.who)
        battle, side, bonus = _granted(fray, filled, name, home)
        text, ids = f"{name[:1].upper()}{name[1:]} ({bonus}).", (home.id,) if home else ()
        table.tell(lambda: Event("deed", text, Seen.ALL, side, units=ids, characters=deed.credited))
        return battle

    return usual(ActKind.DEED, form, credit)


def _modifier(fray: Fray, unit: Unit | None) -> Act[State]:
    form = (*_for_whom(fray, unit), Text("name", "Name", "the GM's ruling"), *_amount_and_span(0))

    def add(filled: Filled, table: Table) -> State:
        name = filled.word("name") or "the GM's ruling"
        battle, side, bonus = _granted(fray, filled, name, unit)
        table.tell(lambda: Event("modifier", f"The GM gives {bonus}: {name}.", Seen.ALL, side))
        return battle

    return usual(ActKind.MODIFIER, form, add)


def _reinforce(fray: Fray) -> Act[State]:
    form = (
        pick_side("For", fray.setting.scenario.side_names),
        Pick("type", "Type", options(STOCK), "spearmen", help="Edit it afterwards to suit."),
        Spot("at", "At", "", help="Left out, at its side's edge."),
        Number("strength", "Strength", 0, FULL_UNIT, 0, help="0 takes the type's own."),
        Text("name", "Name", ""),
        Text("characters", "Characters", "", limit=2000),
        fields.pick_facing(fray.lattice),
    )

    def bring(filled: Filled, table: Table) -> State:
        check_room(len(fray.units), "fighters")
        side, entry = picked_side(filled), Entry(type=filled.word("type"))
        name, taken = filled.word("name"), fields.taken(fray)
        if not name or plain(name) in taken:
            name = numbered_name(name or entry.title, len(fray.units) + 1, taken)
        characters = fields.names(filled.word("characters"))
        stats = replace(stats_of(entry), name=name, group=entry.title, characters=characters)
        strength = filled.number("strength") or entry.fighters
        facing = fields.read_facing(fray.lattice, filled)
        facing = fray.setting.forward(side) if facing is None else facing
        unit = Unit(len(fray.units), side, strength, strength, None, facing, stats=stats)
        if len(free := along_the_edge(fray, side)) <= len(undeployed(fray)):
            raise Illegal("The map has no room for another unit.")
        at = fields.read_cell(fray, filled, "at") or free[0]
        fields.check_free(fray, at, "at")
        text = f"{name} ({counted(strength, 'fighter')}) joined {fray.side_name(side)}"
        text += f" at {fray.land.spot(at)}."
        table.tell(lambda: Event("reinforcements", text, Seen.ALL, side, units=(unit.id,)))
        return replace(fray.battle, units=(*fray.units, replace(unit, at=at)))

    return usual(ActKind.REINFORCE, form, bring)


def _field(fray: Fray) -> Act[State]:
    battle, scenario = fray.battle, fray.setting.scenario
    owners = pick_side("", scenario.side_names, _NOBODY).options
    words = [each.value for each in owners]
    form: list[Field] = [
        Pick(
            f"objective{index + 1}",
            f"Holder of {each.name}",
            owners,
            words[-1 if at is None else at],
        )
        for index, (each, at) in enumerate(zip(scenario.objectives, battle.holders, strict=True))
    ]
    held = {str(number): each for number, each in enumerate(battle.modifiers, 1)}
    if held:
        offered = (Option(key, f"{each.name} {signed(each.amount)}") for key, each in held.items())
        form.append(Several("remove", "Modifiers removed", tuple(offered)))

    def change(changed: Filled) -> State:
        holders = list(battle.holders)
        for index in range(len(holders)):
            if (name := f"objective{index + 1}") in changed:
                holders[index] = (*SIDES, None)[words.index(changed.word(name))]
        removed = changed.words("remove") if "remove" in changed else ()
        kept = tuple(each for key, each in held.items() if key not in removed)
        return fray.state(holders=tuple(holders), modifiers=kept)

    return edit("field", "the objectives and modifiers", form, change, Seen.ALL)


def withdraw(fray: Fray, side: Side) -> Act[State]:
    """The side loses at once. The state holds that, so that its units' fates can."""

    def leave(filled: Filled, table: Table) -> State:
        return fray.state(outcome=Outcome(1 - side, Reason.WITHDREW))

    return side_order("withdraw", side, f"Withdraw {fray.side_name(side)}", leave)
