"""Player characters: where they are, and what the steps of an exploit do. All house rules."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from warroom.armies.characters.hooks import Aim, Post, Steps
from warroom.engine.table import Table
from warroom.mechanics.exploit_steps import Effect, StepsTaken, fells_a_leader, modifier
from warroom.mechanics.modifiers import renewed
from warroom.rules.fudgewar.book import ambush, leadership, morale, victory
from warroom.rules.fudgewar.book.figures import apart
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Phase, Rolls, State
from warroom.rules.fudgewar.book.tasks import Cause

A_STEP = {
    Aim.ATTACK: (+1, Rolls.ATTACK),
    Aim.RALLY: (+1, Rolls.MORALE),
    Aim.CHALLENGE: (-1, Rolls.ALL),
}


def posts(setting: Setting, state: State) -> Iterator[Post]:
    """House: a squad is losing while it flees, and once half of it is gone.

    A figure that changed sides is also among those that left, so those come last.
    """
    manned = (each for each in state.figures if each.characters)
    for figure in sorted(manned, key=lambda each: each.fate is Fate.LEFT):
        if figure.side is None:
            continue
        full = len(state.index.squads[figure.squad])
        unit = (
            setting.squad_title(figure)
            if full > 1
            else f"{setting.card(figure).name} ({figure.id})"
        )
        losing = state.running(figure) or 2 * len(state.squad(figure.squad)) <= full
        misfortune = _misfortune(setting, state, figure, alone=full == 1)
        for name in figure.characters:
            yield Post(name, figure.side, unit, (figure.id,), misfortune, losing, figure.seen_by)


def _misfortune(setting: Setting, state: State, figure: Figure, alone: bool) -> str:
    """House: a character shares the fate of one figure. A fugitive may yet be rallied."""
    if figure.fate is Fate.FLED or (state.outcome and not figure.fate and state.running(figure)):
        return "fled the field"
    if not figure.dead:
        return ""
    if not alone:
        return f"lost {figure.id}"
    if figure.fate is Fate.CAPTURED:
        return "was captured"
    return "was destroyed" if setting.is_carrier(figure) else "fell"


def aims(setting: Setting, known: State, post: Post) -> list[Aim]:
    """House: exploits begin with the first turn, and a challenge needs a leader within reach."""
    figure = known[post.ids[0]]
    if figure.fate or known.phase is Phase.DEPLOYMENT:
        return []
    attack = [Aim.ATTACK] * (not known.running(figure))
    return [*attack, Aim.RALLY, *[Aim.CHALLENGE] * bool(_rival(setting, known, figure))]


def _within_reach(
    setting: Setting, state: State, figure: Figure, others: Sequence[Figure]
) -> list[Figure]:
    """House: nobody is reached from hiding. Without a map, the players judge the distance."""
    if figure.hidden:
        return []
    base = state.outside(figure)
    near = (f for f in others if not setting.mapped or apart(base, f) <= setting.exploit_reach)
    return sorted(near, key=lambda each: apart(base, each))


def _rival(setting: Setting, state: State, figure: Figure) -> Figure | None:
    """House: a challenge is to the best enemy leader within reach, who is in no vehicle or base."""
    assert figure.side is not None
    leaders = [each for each in leadership.leaders(setting, state, 1 - figure.side) if each.exposed]
    near = _within_reach(setting, state, figure, leaders) * (not state.running(figure))
    return max(near, key=lambda each: setting.card(each).training, default=None)


def _concerned(setting: Setting, state: State, figure: Figure, aim: Aim) -> list[Figure]:
    """House: a rally is for the character's own squad if it flees, or else for the nearest
    fugitives within reach, if there are any."""
    if aim is Aim.CHALLENGE:
        return [*filter(None, [_rival(setting, state, figure)])]
    if aim is Aim.RALLY:
        fugitives = [each for each in state.standing(figure.side) if each.fleeing and each.exposed]
        near = [] if state.running(figure) else _within_reach(setting, state, figure, fugitives)
        figure = near[0] if near else state.outside(figure)
    return state.squad(figure.squad)


def effect(setting: Setting, state: State, post: Post, steps: Steps) -> Effect:
    """House: a step is +1 to a squad's attacks or morale, or -1 to all of a leader's rolls.

    Fugitives who are rallied check at once, and three steps strike the leader down.
    """
    figures = _concerned(setting, state, state[post.ids[0]], steps.aim)
    whom, ids = setting.squad_name(figures), tuple(each.id for each in figures)
    if fells_a_leader(steps):
        return Effect(whom, ids, at_once="is struck down, and is out of the battle")
    given = modifier(steps, *A_STEP[steps.aim], figures[0].side, ids, state.turn)
    rallies = steps.aim is Aim.RALLY and steps.number > 0
    checks = rallies and morale.checks(setting, state, figures, Cause.RALLY)
    return Effect(whom, ids, (given,), "tries to rally at once" if checks else "")


def take_steps(setting: Setting, state: State, post: Post, steps: Steps, table: Table) -> State:
    table.tell(StepsTaken(post, done := effect(setting, state, post, steps)))
    figures = [state[each] for each in done.ids]
    if fells_a_leader(steps):
        return _strike_down(setting, state, figures[0], table)
    state = state.but(modifiers=renewed(state.modifiers, *done.modifiers))
    checks = morale.checks(setting, state, figures, Cause.RALLY) if done.at_once else ()
    return state.first(*checks)


def _strike_down(setting: Setting, state: State, figure: Figure, table: Table) -> State:
    state = ambush.reveal(setting, state, figure.squad, "given away", table)
    fallen = replace(state[figure.id], fate=Fate.FALLEN)
    return morale.lose_commander(setting, state.with_figures([fallen]), fallen, table)


def stand_down(setting: Setting, state: State, post: Post, table: Table) -> State:
    """House: a figure with the name of a character who has skills falls when they do."""
    figure = state[post.ids[0]]
    if figure.fate or figure.name != post.name or post.name not in setting.skilled:
        return state
    return join_friends(setting, _strike_down(setting, state, figure, table), post)


def join_friends(setting: Setting, state: State, post: Post) -> State:
    """House: a survivor joins the nearest steady figure in view, of their own squad if they can."""
    old = state[post.ids[0]]
    present = leadership.present(state, post.side)
    steady = [f for f in present if victory.fights_on(setting, f) and not state.running(f)]
    if not steady:
        return state
    at = state.outside(old).at
    new = min(steady, key=lambda f: (f.squad != old.squad, dist(state.outside(f).at, at)))
    left = tuple(name for name in old.characters if name != post.name)
    return state.with_figures(
        [replace(old, characters=left), replace(new, characters=(*new.characters, post.name))]
    )
