"""What may be done between phases: deeds, modifiers, reinforcements, and giving up a siege."""

from collections.abc import Iterator

from warroom.engine.acts import Act, ActKind, pick_side, picked_side, usual
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Flag, Form, Halves, Number, Pick, Text, options
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules import sieges
from warroom.rules.yfb.book import accounts, spotlight
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Arrival, Modifier, State
from warroom.rules.yfb.interface import edits
from warroom.rules.yfb.scenario import circumstances
from warroom.rules.yfb.scenario.labels import word_for
from warroom.rules.yfb.scenario.model import Arm, Scenario
from warroom.rules.yfb.scenario.points import MOST, amount, change, halves
from warroom.text.parsing import plain
from warroom.text.wording import counted, listed

_ROWS = {plain(row): row for row in circumstances.MIGHT}


def acts(state: State, setting: Setting, scenario: Scenario) -> Iterator[Act[State]]:
    yield _deed(state)
    yield _modifier(state, setting)
    if state.siege:
        yield _mood(state)
    yield from edits.edits(state, setting)
    yield _reinforce(state, setting, scenario)
    if not state.fighting:
        yield from (give_up(state, army.side) for army in state.armies)


def _for_whom(state: State) -> Pick:
    return pick_side("For", (state.armies[0].name, state.armies[1].name))


def _deed(state: State) -> Act[State]:
    def credit(filled: Filled, table: Table) -> State:
        return spotlight.credited(state, spotlight.read_award(state, filled), table)

    form = spotlight.deed_form(state, optional=False)
    return usual(ActKind.DEED, form, credit)


def _modifier(state: State, setting: Setting) -> Act[State]:
    form: Form = (
        _for_whom(state),
        Text("name", "Name", None, tuple(row.value for row in circumstances.MIGHT)),
        Halves(
            "might", "Effective Might", -1000, 1000, 0, help="0 takes a listed name's own value."
        ),
        Halves("morale", "Morale", -1000, 1000, 0),
        Number("rounds", "Rounds", 0, 100, 0, help="0 is the rest of the battle."),
        *[Flag("secret", "Hidden from the enemy")] * setting.hidden,
    )

    def add(filled: Filled, table: Table) -> State:
        army, name = state.armies[picked_side(filled)], filled.word("name")
        might, morale = filled.halves("might"), filled.halves("morale")
        lasts = filled.number("rounds")
        if not (might or morale):
            if (row := _ROWS.get(plain(word_for(name, circumstances.LABELS)))) is None:
                raise Illegal("That name is not listed, so give its effect, such as -1.", "might")
            might = halves(circumstances.MIGHT[row])
            lasts = lasts or circumstances.ROUNDS.get(row, 0)
        public = not (setting.hidden and filled.flag("secret"))
        changes = ((might, "effective Might"), (morale, "Morale"))
        effect = listed(f"{change(by)} to {what}" for by, what in changes if by)
        span = f"for {counted(lasts, 'round')}" if lasts else "from now on"
        text = f"The GM rules for {army.name}, {span}: {name} ({effect})."
        seen = Seen.ALL if public else Seen.own(army.side)
        table.tell(lambda: Event("modifier", text, seen, army.side))
        until = state.rounds + lasts if lasts else None
        return state.with_army(army.modified(Modifier(name, might, morale, until, public)))

    return usual(ActKind.MODIFIER, form, add)


def _mood(state: State) -> Act[State]:
    """The GM's own modifiers keep a commander from reckoning rations to the last crumb."""
    examples = "greatly outnumbered", "offered good terms", "saw what became of deserters"
    form = (
        _for_whom(state),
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
        _for_whom(state),
        Text("name", "Name", "Reinforcements"),
        Halves("might", "Might", 0.5, MOST, 1, help="A hundred average troops are a point."),
        Pick("arm", "Arm", options(Arm), Arm.MELEE.value),
        Halves("magic", "Magic", 0, MOST, 0),
    )

    def bring(filled: Filled, table: Table) -> State:
        army = state.armies[picked_side(filled)]
        might, magic = filled.halves("might"), filled.halves("magic")
        name, arm = filled.word("name") or "Reinforcements", Arm(filled.word("arm"))
        army = army.joined(Arrival(name, might, arm, magic))
        name = accounts.names(army, scenario.sides[army.side])[-1]
        brought = listed([amount(might, "Might"), *[amount(magic, "Magic")] * bool(magic)])
        text = f"{name} joined {army.name}, with {brought}."
        table.tell(lambda: Event("reinforcements", text, setting.seen(army.side), army.side))
        return state.with_army(army)

    return usual(ActKind.REINFORCE, form, bring)


def give_up(state: State, side: Side) -> Act[State]:
    return sieges.give_up(side, state.armies[side].name, state.besieged.garrison)
