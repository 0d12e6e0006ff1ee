"""What may be done between phases: deeds, modifiers, units that come or go, and giving up."""

from collections.abc import Iterator
from functools import partial

from warroom.engine.acts import Act, ActKind, check_room, pick_side, picked_side, usual
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Flag, Form, Halves, Pick, Text, options
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.mechanics.leaving import leaving
from warroom.mechanics.modifier_acts import Grant, ModifierActs
from warroom.rules import sieges
from warroom.rules.yfb.book import accounts, circumstances, departures, spotlight
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Arrival, Modifier, State
from warroom.rules.yfb.interface import edits, forms
from warroom.rules.yfb.scenario.circumstances import LABELS
from warroom.rules.yfb.scenario.labels import word_for
from warroom.rules.yfb.scenario.model import Arm, Scenario
from warroom.rules.yfb.scenario.points import MOST, POINT, amount, change, halves
from warroom.text.parsing import plain
from warroom.text.wording import listed

_ROWS = {plain(row): row for row in circumstances.MIGHT}


def acts(state: State, setting: Setting, scenario: Scenario) -> Iterator[Act[State]]:
    yield _deed(state, setting)
    yield _modifier(state, setting)
    if state.siege:
        yield _mood(state)
    yield from edits.edits(state, setting)
    yield _reinforce(state, setting, scenario)
    yield from (act for army in state.armies for act in leavings(state, army, setting, scenario))
    if not state.fighting:
        yield from (give_up(state, army.side) for army in state.armies)


def _deed(state: State, setting: Setting) -> Act[State]:
    """It is the spotlight's own rule, used out of turn."""

    def credit(filled: Filled, table: Table) -> State:
        return spotlight.credited(state, forms.read_award(state, filled), setting, table)

    return usual(ActKind.DEED, forms.deed_form(state, optional=False), credit)


def _modifier(state: State, setting: Setting) -> Act[State]:
    def read(filled: Filled, name: str) -> Grant[Modifier]:
        side, last = picked_side(filled), None
        might, morale = filled.halves("might"), filled.halves("morale")
        if not (might or morale):
            if (row := _ROWS.get(plain(word_for(name, LABELS)))) is None:
                raise Illegal("That name is not listed, so give its effect, such as -1.", "might")
            might = halves(circumstances.MIGHT[row])
            last = state.rounds + circumstances.ROUNDS[row] if row in circumstances.ROUNDS else None
        public = not (setting.hidden and filled.flag("secret"))
        changes = ((might, "effective Might"), (morale, "Morale"))
        effect = listed(f"{change(by)} to {what}" for by, what in changes if by)
        modifier = Modifier(name, might, side=side, last=last, morale=morale, public=public)
        seen = Seen.ALL if public else Seen.own(side)
        return Grant(modifier, state.names[side], f"a modifier ({effect})", seen)

    def add(modifier: Modifier) -> State:
        return state.with_army(state.armies[modifier.side or 0].modified(modifier))

    whom, now = (pick_side("For", state.names),), state.rounds + 1
    given = ModifierActs(whom, read, add, now, "round", numbered=False, to_a_point=POINT)
    own_value = "0 takes a listed name's own value."
    effect: Form = (
        Halves("might", "Effective Might", -1000, 1000, 0, help=own_value),
        Halves("morale", "Morale", -1000, 1000, 0),
        given.span(0, 100),
        *[Flag("secret", "Hidden from the enemy")] * setting.hidden,
    )
    return given.ruling(effect, [row.value for row in circumstances.MIGHT])


def _mood(state: State) -> Act[State]:
    """Source (6.3.1): the GM's secret modifiers keep a commander from rationing exactly."""
    examples = "greatly outnumbered", "offered good terms", "saw what became of deserters"
    form = (
        pick_side("For", state.names),
        Text("name", "Why", "the GM's judgement", examples),
        Halves("morale", "Morale", -1000, 1000, help="Against desertion. Neither side is told."),
    )

    def add(filled: Filled, table: Table) -> State:
        army = state.armies[picked_side(filled)]
        mood = Modifier(filled.word("name"), morale=filled.halves("morale"))
        text = (
            f"Against desertion, {change(mood.morale)} to the Morale of {army.name}: {mood.name}."
        )
        table.tell(lambda: Event("mood", text, Seen.GM, army.side))
        return state.with_army(army.with_camp(mood=(*army.encamped.mood, mood)))

    return Act("mood", ActKind.MODIFIER, "Change Morale in secret", form, add, Seen.ALL)


def _reinforce(state: State, setting: Setting, scenario: Scenario) -> Act[State]:
    form = (
        pick_side("For", state.names),
        Text("name", "Name", "Reinforcements"),
        Halves("might", "Might", 0.5, MOST, 1, help="A hundred average troops are a point."),
        Pick("arm", "Arm", options(Arm), Arm.MELEE.value),
        Halves("magic", "Magic", 0, MOST, 0),
    )

    def bring(filled: Filled, table: Table) -> State:
        name, arm = filled.word("name") or "Reinforcements", Arm(filled.word("arm"))
        new = Arrival(name, filled.halves("might"), arm, filled.halves("magic"))
        return joined(state, picked_side(filled), new, setting, scenario, table)

    return usual(ActKind.REINFORCE, form, bring)


def joined(
    state: State, side: Side, new: Arrival, setting: Setting, scenario: Scenario, table: Table
) -> State:
    check_room(sum(len(accounts.names(a, scenario.sides[a.side])) for a in state.armies), "Might")
    army = state.armies[side].joined(new)
    name = accounts.names(army, scenario.sides[side])[-1]
    brought = listed([amount(new.might, "Might"), *[amount(new.magic, "Magic")] * bool(new.magic)])
    text = f"{name} joined {army.name}, with {brought}."
    table.tell(lambda: Event("reinforcements", text, setting.seen(side), side))
    return state.with_army(army)


def leavings(state: State, army: Army, setting: Setting, scenario: Scenario) -> list[Act[State]]:
    side, given = army.side, scenario.sides[army.side]

    def leave(place: int, changes_sides: bool, table: Table) -> State:
        without, unit = departures.departed(army, given, place)
        after = state.with_army(without)
        return joined(after, 1 - side, unit, setting, scenario, table) if changes_sides else after

    if army.began is None:
        return []
    units = enumerate(zip(accounts.names(army, given), accounts.shares(army, given), strict=True))
    key, seen, owner = f"leave-side{side + 1}", setting.seen(side), state.names[side]
    return [
        leaving(
            f"{key}-{at + 1}", f"{name} of {owner}", (), side, state.names, partial(leave, at), seen
        )
        for at, (name, share) in units
        if share.survivors
    ]


def give_up(state: State, side: Side) -> Act[State]:
    return sieges.give_up(side, state.armies[side].name, state.besieged.garrison)
