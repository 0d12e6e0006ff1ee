"""What may be done between rounds: deeds, modifiers, edits, reinforcements and withdrawal."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, check_room, pick_side, picked_side, side_order, usual
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Field, Filled, Number, Text
from warroom.engine.ladder import FAIR, FARTHEST, level_name, pick_level, read_level
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.mechanics.leaving import leaving
from warroom.mechanics.modifier_acts import Grant, ModifierActs
from warroom.mechanics.modifiers import Modifier
from warroom.mechanics.names import unused_name
from warroom.rules.fudge.book import contingents, setup
from warroom.rules.fudge.book.leaving import change_sides, leave
from warroom.rules.fudge.book.state import Army, State, Unit
from warroom.rules.fudge.book.withdrawal import may_withdraw
from warroom.rules.fudge.interface import edits
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import GREATEST_SCALE, SAMPLE_MODIFIERS, Scenario
from warroom.rules.sieges import give_up
from warroom.text.parsing import plain
from warroom.text.wording import signed

FARTHEST_ROUND = 100
_SAMPLES = {plain(name): levels for name, levels in SAMPLE_MODIFIERS.items()}


def acts(state: State, scenario: Scenario) -> Iterator[Act[State]]:
    yield from _modifiers(state, scenario)
    yield from edits.edits(state, scenario)
    yield _reinforce(state, scenario)
    for army in state.armies:
        yield from (leaving_act(state, army, unit, scenario) for unit in army.standing)
    yield from filter(None, (retreat(state, army) for army in state.armies))


def retreat(state: State, army: Army) -> Act[State] | None:
    def declare(filled: Filled, table: Table) -> State:
        table.tell(lambda: Event("retreat", f"{army.name} sounded the retreat.", Seen.ALL, side))
        return state.with_army(replace(army, withdrawing=True))

    side = army.side
    if state.siege and not state.fighting:
        # The state keeps the outcome, from which each unit's fate follows.
        return give_up(
            side, army.name, state.siege.garrison, lambda end: replace(state, outcome=end)
        )
    if may_withdraw(army) and not army.withdrawing:
        return side_order("withdraw", side, f"Withdraw {army.name}", declare)
    return None


def _modifiers(state: State, scenario: Scenario) -> Iterator[Act[State]]:
    """A heroic deed counts in one chosen round, and the GM's modifier from the coming one."""

    def read(filled: Filled, name: str) -> Grant[Modifier]:
        if "bonus" in filled:
            amount, first = filled.number("bonus"), filled.number("round")
        elif not (amount := filled.number("levels") or _SAMPLES.get(plain(name), 0)):
            raise Illegal(
                "That is not a sample modifier, so give its levels, such as +1.", "levels"
            )
        else:
            first = coming
        modifier = Modifier(name, amount, side=(side := picked_side(filled)), first=first)
        return Grant(modifier, state.armies[side].name, signed(amount))

    coming, whom = state.rounds + 1, (pick_side("For", scenario.side_names),)
    offer = ModifierActs(whom, read, state.with_modifier, coming, "round")
    bonus = Number("bonus", "Bonus", -FARTHEST, FARTHEST, +1)
    due = Number("round", "In round", coming, coming + FARTHEST_ROUND, coming)
    yield offer.deed((bonus, due), [name for army in state.armies for name in army.characters])
    levels = Number(
        "levels", "Levels", -FARTHEST, FARTHEST, 0, help="0 takes a sample's own value."
    )
    yield offer.ruling((levels, offer.span(0, FARTHEST_ROUND)), [*SAMPLE_MODIFIERS])


def leaving_act(state: State, army: Army, unit: Unit, scenario: Scenario) -> Act[State]:
    def go(changes_sides: bool, table: Table) -> State:
        if not changes_sides:
            return leave(state, army, unit, scenario.options)
        check_room(sum(len(each.units) for each in state.armies), "troops")
        return change_sides(state, army, unit, scenario.options)

    name = unit.name if unit.name == army.name else f"{unit.name} of {army.name}"
    return leaving(f"leave-{unit.id}", name, (unit.id,), army.side, scenario.side_names, go)


def _reinforce(state: State, scenario: Scenario) -> Act[State]:
    needed = scenario.options.casualties
    troops = Number("troops", "Troops", 0, TROOPS_LIMIT, 0, help="0 leaves them uncounted.")
    form: tuple[Field, ...] = (
        pick_side("For", scenario.side_names),
        Text("name", "Name", "Reinforcements"),
        Number("troops", "Troops", 1, TROOPS_LIMIT) if needed else troops,
        pick_level("training", "Training", FAIR),
        *([Number("scale", "Scale", -GREATEST_SCALE, GREATEST_SCALE, 0)] if needed else []),
    )

    def bring(filled: Filled, table: Table) -> State:
        check_room(sum(len(army.units) for army in state.armies), "troops")
        count, name = filled.number("troops") or None, filled.word("name") or "Reinforcements"
        level, scale = read_level(filled.word("training")), filled.number("scale") if needed else 0
        stated = spec.Side(name=name, troops=count, training=level, scale=scale)
        return joined(state, picked_side(filled), stated.contingents[0], stated, scenario, table)

    return usual(ActKind.REINFORCE, form, bring)


def joined(
    state: State, side: Side, new: spec.Unit, like: spec.Side, scenario: Scenario, table: Table
) -> State:
    """With a new unit, which takes from `like` whatever it does not state."""
    army = state.armies[side]
    key = setup.unit_id(side, len(army.units) + 1)
    name = unused_name(str(new.name), (each.name for each in army.units))
    unit = setup.new_unit(key, name, new, like, scenario.options)
    size = f"{unit.troops:,} troops, " if unit.troops else ""
    text = f"{name} ({size}{level_name(unit.training)} Training) joined {army.name}."
    table.tell(lambda: Event("reinforcements", text, Seen.ALL, side, units=(key,)))
    return state.with_army(contingents.regrouped(army, (*army.units, unit), scenario.options))
