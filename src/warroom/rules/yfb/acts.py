"""What may be done between phases: deeds, modifiers, reinforcements, and giving up a siege."""

from collections.abc import Iterator

from warroom.engine.acts import Act, ActKind, pick_side, picked_side, usual
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Flag, Form, Halves, Number, Pick, Text, options
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules import sieges
from warroom.rules.yfb import accounts, circumstances, edits, spotlight
from warroom.rules.yfb.labels import word_for
from warroom.rules.yfb.points import MOST, amount, change, halves
from warroom.rules.yfb.scenario import Arm, Scenario
from warroom.rules.yfb.setting import Setting
from warroom.rules.yfb.state import Arrival, Battle, Modifier
from warroom.text.parsing import plain
from warroom.text.wording import counted, listed

_ROWS = {plain(row): row for row in circumstances.MIGHT}


def acts(battle: Battle, setting: Setting, scenario: Scenario) -> Iterator[Act[Battle]]:
    yield _deed(battle)
    yield _modifier(battle, setting)
    if battle.siege:
        yield _mood(battle)
    yield from edits.edits(battle, setting)
    yield _reinforce(battle, setting, scenario)
    if not battle.fighting:
        yield from (give_up(battle, army.side) for army in battle.armies)


def _for_whom(battle: Battle) -> Pick:
    return pick_side("For", (battle.armies[0].name, battle.armies[1].name))


def _deed(battle: Battle) -> Act[Battle]:
    def credit(filled: Filled, table: Table) -> Battle:
        return spotlight.credited(battle, spotlight.read_award(battle, filled), table)

    form = spotlight.deed_form(battle, optional=False)
    return usual(ActKind.DEED, form, credit)


def _modifier(battle: Battle, setting: Setting) -> Act[Battle]:
    form: Form = (
        _for_whom(battle),
        Text("name", "Name", None, tuple(row.value for row in circumstances.MIGHT)),
        Halves(
            "might", "Effective Might", -1000, 1000, 0, help="0 takes a listed name's own value."
        ),
        Halves("morale", "Morale", -1000, 1000, 0),
        Number("rounds", "Rounds", 0, 100, 0, help="0 is the rest of the battle."),
        *[Flag("secret", "Hidden from the enemy")] * setting.hidden,
    )

    def add(filled: Filled, table: Table) -> Battle:
        army, name = battle.armies[picked_side(filled)], filled.word("name")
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
        until = battle.rounds + lasts if lasts else None
        return battle.having(army.modified(Modifier(name, might, morale, until, public)))

    return usual(ActKind.MODIFIER, form, add)


def _mood(battle: Battle) -> Act[Battle]:
    """The GM's own modifiers keep a commander from reckoning rations to the last crumb."""
    examples = "greatly outnumbered", "offered good terms", "saw what became of deserters"
    form = (
        _for_whom(battle),
        Text("name", "Why", "the GM's judgement", examples),
        Halves("morale", "Morale", -1000, 1000, help="Against desertion. Neither side is told."),
    )

    def add(filled: Filled, table: Table) -> Battle:
        army = battle.armies[picked_side(filled)]
        mood = Modifier(filled.word("name"), morale=filled.halves("morale"))
        text = (
            f"Against desertion, {change(mood.morale)} to the Morale of {army.name}: {mood.name}."
        )
        table.tell(lambda: Event("mood", text, Seen.GM, army.side))
        return battle.having(army.with_camp(mood=(*army.encamped.mood, mood)))

    return Act("mood", ActKind.MODIFIER, "Change Morale in secret", form, add, Seen.ALL)


def _reinforce(battle: Battle, setting: Setting, scenario: Scenario) -> Act[Battle]:
    form = (
        _for_whom(battle),
        Text("name", "Name", "Reinforcements"),
        Halves("might", "Might", 0.5, MOST, 1, help="A hundred average troops are a point."),
        Pick("arm", "Arm", options(Arm), Arm.MELEE.value),
        Halves("magic", "Magic", 0, MOST, 0),
    )

    def bring(filled: Filled, table: Table) -> Battle:
        army = battle.armies[picked_side(filled)]
        might, magic = filled.halves("might"), filled.halves("magic")
        name, arm = filled.word("name") or "Reinforcements", Arm(filled.word("arm"))
        army = army.joined(Arrival(name, might, arm, magic))
        name = accounts.names(army, scenario.sides[army.side])[-1]
        brought = listed([amount(might, "Might"), *[amount(magic, "Magic")] * bool(magic)])
        text = f"{name} joined {army.name}, with {brought}."
        table.tell(lambda: Event("reinforcements", text, setting.seen(army.side), army.side))
        return battle.having(army)

    return usual(ActKind.REINFORCE, form, bring)


def give_up(battle: Battle, side: Side) -> Act[Battle]:
    return sieges.give_up(side, battle.armies[side].name, battle.besieged.garrison)
