"""Player characters: where they are, and what the steps of an exploit do."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.armies.characters.hooks import Aim, Post, Steps
from warroom.engine.facts import RuleFact
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules.yfb.book import facts
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.spotlight import GREATEST_DEED
from warroom.rules.yfb.book.state import Army, Modifier, State
from warroom.rules.yfb.scenario.model import Scenario
from warroom.rules.yfb.scenario.points import POINT, halves

HEROIC, RALLIED, CHALLENGED = "heroic exploits", "rallied", "general challenged"
MOST_MIGHT = {HEROIC: halves(GREATEST_DEED), CHALLENGED: POINT}
STEPS_TO_FELL_A_GENERAL = 3
STRATEGY_PARTS = 4

_MISFORTUNES = {"destroyed": "was destroyed", "fled": "fled"}


class StepsTaken(RuleFact):
    kind = "steps"
    post: Post
    before: State
    after: State
    general: str | None
    """The enemy's, if he has a name."""
    seen_by: Seen


def posts(state: State, scenario: Scenario) -> Iterator[Post]:
    """An army fights whole, so its characters share its fate, unless their unit marched off."""
    for army in state.armies:
        side, ids = army.side, (facts.IDS[army.side],)
        misfortune = _MISFORTUNES.get(state.fate(side), "")
        for name in army.characters:
            yield Post(name, side, army.name, ids, misfortune, state.winner == 1 - side)
        for unit in scenario.sides[side].units if army.settled else ():
            gone = (each.name for each in unit.characters if each.name not in state.characters)
            yield from (Post(name, side, unit.name or army.name) for name in gone)


def exploit_round(state: State) -> int:
    return state.rounds + (state.siege.day if state.siege else 0)


def aims(state: State, post: Post) -> list[Aim]:
    """Source (5.1, 6.1): there is a spotlight in every round, and on every day of a siege.

    House: the enemy's general can be reached only in a fight.
    """
    reached = state.fighting and not state.armies[1 - post.side].general_out
    return [Aim.ATTACK, Aim.RALLY, *[Aim.CHALLENGE] * reached] if post.ids else []


def take_steps(
    state: State, post: Post, steps: Steps, general: str | None, setting: Setting, table: Table
) -> State:
    after = with_steps(state, post.side, steps)
    seen_by = setting.seen(post.side) if steps.aim is Aim.RALLY else Seen.ALL
    table.tell(StepsTaken(post, state, after, general, seen_by))
    facts.tell_sighting(state.armies[post.side], after.armies[post.side], setting, table)
    return after


def with_steps(state: State, side: Side, steps: Steps) -> State:
    if steps.aim is Aim.CHALLENGE:
        return state.with_army(challenged(state.armies[1 - side], steps.number, state.rounds + 1))
    rule = led if steps.aim is Aim.ATTACK else rallied
    return state.with_army(rule(state.armies[side], steps.number, state.rounds + 1))


def led(army: Army, steps: int, coming: int) -> Army:
    """Source (5.1): deeds give a +, 1 or 1+ to effective Might, and a failure costs a +."""
    return _with_might(army, HEROIC, steps, coming)


def rallied(army: Army, steps: int, coming: int) -> Army:
    """House: each step is a point of Morale for a round, and brings back a + that has fled."""
    back = min(max(steps, 0), army.fled)
    army = replace(army, might=army.might + back, fled=army.fled - back)
    return army.modified(Modifier(RALLIED, 0, RALLIED, last=coming, morale=POINT * steps))


def challenged(army: Army, steps: int, coming: int) -> Army:
    """House: each step takes a + from effective Might, up to 1, and three put the general out.

    A quarter of the Strategy that is left goes with him.
    """
    if steps >= STEPS_TO_FELL_A_GENERAL:
        left = army.strategy * (STRATEGY_PARTS - 1) // STRATEGY_PARTS
        army = replace(army, strategy=left, general_out=True)
    return _with_might(army, CHALLENGED, -steps, coming)


def given(army: Army, name: str) -> int:
    """What exploits of one kind add to its effective Might."""
    return sum(each.amount for each in army.modifiers if each.trait == name)


def _with_might(army: Army, name: str, more: int, coming: int) -> Army:
    """Ruling: the limit holds for the coming round, however many days of a siege lead up to it."""
    total = min(max(given(army, name) + more, -MOST_MIGHT[name]), MOST_MIGHT[name])
    others = (each for each in army.modifiers if each.trait != name)
    own = [Modifier(name, total, name, last=coming, public=True)] * bool(total)
    return replace(army, modifiers=(*others, *own))
