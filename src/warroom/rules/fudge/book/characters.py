"""Player characters: where they are, and what the steps of an exploit do."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from warroom.armies.characters.hooks import Aim, Post, Steps
from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FAIR, TERRIBLE
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudge.book.state import Army, Leader, State, Unit

HEROIC, RALLIED, CHALLENGED = "heroic exploits", "the enemy rallied", "leader challenged"
STEPS_TO_A_MORALE_LEVEL = 2
STEPS_TO_A_DOUBLE_BONUS = 3
STEPS_TO_FELL_A_LEADER = 3

_MISFORTUNES = {"destroyed": "was destroyed", "fled": "broke"}


class StepsTaken(RuleFact):
    kind = "steps"
    post: Post
    before: State
    after: State


def posts(state: State) -> Iterator[Post]:
    """A unit that changed sides is also among those that left, so those come last."""
    manned = [(army, unit) for army in state.armies for unit in army.units if unit.characters]
    for army, unit in sorted(manned, key=lambda each: each[1].left is not None):
        misfortune, losing = _MISFORTUNES.get(unit.condition, ""), state.loser == army.side
        for name in unit.characters:
            yield Post(name, army.side, unit.name, (unit.id,), misfortune, losing)


def exploit_round(state: State) -> int:
    return state.rounds + (state.siege.day if state.siege else 0)


def aims(state: State, post: Post) -> list[Aim]:
    """House: between the fights of a siege, there is only a hungry garrison to rally."""
    if not any(unit.id in post.ids for unit in state.armies[post.side].standing):
        return []
    if state.siege and not state.fighting:
        return [Aim.RALLY] * (post.side == state.siege.garrison and not state.siege.supplied)
    return [Aim.ATTACK, Aim.RALLY, *[Aim.CHALLENGE] * bool(state.armies[1 - post.side].leader)]


def take_steps(state: State, post: Post, steps: Steps, table: Table) -> State:
    after = with_steps(state, post.side, steps)
    table.tell(StepsTaken(post, state, after))
    return after


def with_steps(state: State, side: Side, steps: Steps) -> State:
    rule = {Aim.ATTACK: lead_the_attack, Aim.RALLY: rally, Aim.CHALLENGE: challenge}[steps.aim]
    return rule(state, side, steps)


def lead_the_attack(state: State, side: Side, steps: Steps) -> State:
    """Source (A round): a heroic act gives +1 to the next roll. House: each step is +1 for a
    round, one round after another; but a side's third step in a round makes the first +2."""
    most = 2 if steps.earlier + steps.number >= STEPS_TO_A_DOUBLE_BONUS else 1
    return _over_rounds(state, side, HEROIC, steps.number, most)


def rally(state: State, side: Side, steps: Steps) -> State:
    """House: two steps regain a Morale level that was lost; any other is -1 to the enemy's roll.

    Between the fights of a siege, each is +1 to the next roll against hunger.
    """
    if (siege := state.siege) and not state.fighting:
        return replace(state, siege=replace(siege, heartened=siege.heartened + steps.number))
    army, left = state.armies[side], steps.number
    if left >= STEPS_TO_A_MORALE_LEVEL and (rallied := _rallied(army)) != army:
        state, left = state.with_army(rallied), left - STEPS_TO_A_MORALE_LEVEL
    return _over_rounds(state, 1 - side, RALLIED, -left)


def _rallied(army: Army) -> Army:
    """House: every unit that has lost Morale regains a level, and one that fled returns."""

    def after(unit: Unit) -> Unit:
        if unit.condition not in ("", "fled") or unit.morale >= unit.full_morale:
            return unit
        return replace(unit, morale=max(unit.morale + 1, TERRIBLE), hunger=max(unit.hunger - 1, 0))

    return replace(army, units=tuple(map(after, army.units)))


def challenge(state: State, side: Side, steps: Steps) -> State:
    """House: each step is -1 to the enemy for a round, and three at once put its leader out.

    A deputy then leads, whose Tactics are no better than Fair.
    """
    enemy = state.armies[1 - side]
    if enemy.leader and steps.number >= STEPS_TO_FELL_A_LEADER:
        deputy = Leader(None, min(enemy.leader.tactics, FAIR))
        state = state.with_army(replace(enemy, leader=deputy, leaders_lost=enemy.leaders_lost + 1))
    return _over_rounds(state, enemy.side, CHALLENGED, -steps.number)


def by_round(army: Army, name: str) -> Counter[int]:
    """What exploits of one kind add to an army's roll in each round."""
    return Counter({each.first: each.amount for each in army.modifiers if each.trait == name})


def _over_rounds(state: State, side: Side, name: str, levels: int, most: int = 1) -> State:
    """Each level goes to the first coming round in which it keeps the modifier within `most`."""
    army, due, level = state.armies[side], state.rounds + 1, 1 if levels > 0 else -1
    amounts = by_round(army, name)
    for _ in range(abs(levels)):
        while amounts[due] * level >= most:
            due += 1
        amounts[due] += level
    others = (each for each in army.modifiers if each.trait != name)
    given = (Modifier(name, n, name, side, first=at, last=at) for at, n in amounts.items() if n)
    return state.with_army(replace(army, modifiers=(*others, *given)))


def join_friends(state: State, post: Post) -> State:
    """House: the nearest friends are the unit that leads the army."""
    army = state.armies[post.side]
    if not army.standing:
        return state

    def after(unit: Unit) -> Unit:
        others = tuple(name for name in unit.characters if name != post.name)
        return replace(unit, characters=(*others, post.name) if unit is army.lead else others)

    return state.with_army(replace(army, units=tuple(map(after, army.units))))
