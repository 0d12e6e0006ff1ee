"""Whom drill attacks: the most harm, and a morale check forced on each squad that may fail one."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from math import dist
from operator import itemgetter

from msgspec import Struct

from warroom.engine.simulation import chances
from warroom.rules.fudgewar.book import morale
from warroom.rules.fudgewar.book.combat import best_attack, targets
from warroom.rules.fudgewar.book.combat.hits import Sighting
from warroom.rules.fudgewar.book.figures import foes_of
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.rolls import Thrower
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.book.tasks import Cause
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.house_rules import ATTACKS
from warroom.rules.fudgewar.scenario.terrain import NO_COVER, Cover
from warroom.rules.fudgewar.tactics.firepower import Firepower, condition, design

FLIGHT = 0.3
"""What putting a figure to flight is worth, against killing it."""
BLASTS_WEIGHED = 3
"""A blast is tried on so many of the nearest enemies."""

_FIRST = itemgetter(0)

Hope = tuple[float, int, Figure, dict[Cover, float], float]
"""An attack's worth at best, its distance, its target, its worth by cover, and the share of the
target that is left."""
Mark = tuple[int, Figure, Sighting]
"""A target that can be attacked, with its distance."""


@cache
def _chance_to_break(left: int, full: int, training: int) -> float:
    if (least := morale.needed(left, full, Cause.ATTACKED)) is None:
        return 0.0
    terms = (("Training", training),)
    return chances(lambda table: Thrower().unopposed(table, terms, least).passed).get(False, 0.0)


def worth_of_a_check(setting: Setting, state: State, foe: Figure) -> float:
    """What it is worth to make a figure's squad check, which any attack on it does."""
    if foe.fleeing or foe.side is None or foe.squad in state.attacked:
        return 0.0
    left, full = morale.remaining(state, foe)
    if left == full or not morale.checks_morale(setting, state, foe):
        return 0.0
    training = setting.card(foe).training
    if foe.leader and foe.leader in state and not (leader := state[foe.leader]).fate:
        training = max(training, setting.card(leader).training - leader.injuries)
    figures = left if len(state.index.squads[foe.squad]) > 1 else 1
    return FLIGHT * figures * _chance_to_break(left, full, training - state.leaderless[foe.side])


class Pick(Struct, frozen=True):
    target: Figure
    weapon: Weapon
    gain: float
    """The worth of the harm that it is likely to do."""
    fright: float


def action(setting: Setting, state: State, figure: Figure) -> Action:
    weapons = targets.arms(setting, figure, state.phase)
    if not weapons or targets.mines(setting, figure):
        return best_attack.ranked(setting, state, figure)[0]
    if chosen := pick(setting, state, figure, weapons, {}, {}):
        return Action(ActionKind.ATTACK, (figure.id,), chosen.target.id, weapon=chosen.weapon.name)
    return Action(ActionKind.HOLD, (figure.id,))


def pick(
    setting: Setting,
    state: State,
    figure: Figure,
    weapons: Sequence[Weapon],
    frights: dict[str, float],
    standing: Mapping[str, float],
) -> Pick | None:
    """Targets are tried from the best down, as if in the open, so few lines of sight are drawn.

    `frights` is filled in by squad. `standing` is the share that is left of some of the targets.
    """
    base, tables = state.outside(figure), setting.kept(Firepower).attacks
    foes = foes_of(setting, state, figure, max(map(targets.reach_of, weapons)))
    gaps = [(round(dist(base.at, foe.at)) - base.radius - foe.radius, foe) for foe in foes]
    gaps.sort(key=_FIRST)
    for foe in foes:
        if foe.squad not in frights:
            frights[foe.squad] = worth_of_a_check(setting, state, foe)
    best, chosen = (0.0, 0), None
    for weapon in weapons:
        if not (near := gaps[: bisect_right(gaps, targets.reach_of(weapon), key=_FIRST)]):
            continue
        hopes: list[Hope] = []
        marks: list[Mark] = []
        if weapon.rings:
            near = near[:BLASTS_WEIGHED]
        elif not state.modifiers:
            table = tables[design(figure), figure.injuries, figure.surprising, weapon]
            short, medium, _ = weapon.bands
            for gap, foe in near:
                gains = table[condition(foe)][(gap > short) + (gap > medium)]
                share = standing.get(foe.id, 1.0)
                hopes.append((gains[NO_COVER] * share + frights[foe.squad], gap, foe, gains, share))
            hopes.sort(key=_FIRST, reverse=True)
            near = []
            if setting.house and not setting.house.values.isdisjoint(ATTACKS):
                marks, hopes = _best_of_each_squad(setting, state, figure, weapon, hopes), []
        for hope, gap, foe, gains, share in hopes:
            if (hope, -gap) <= best:
                break
            if not isinstance(seen := targets.sighting(setting, state, figure, weapon, foe), str):
                gain, fright = gains[seen.cover] * share, frights[foe.squad]
                if (gain + fright, -gap) > best:
                    best, chosen = (gain + fright, -gap), Pick(foe, weapon, gain, fright)
        for gap, foe in near:
            if not isinstance(seen := targets.sighting(setting, state, figure, weapon, foe), str):
                marks.append((gap, foe, seen))
        for gap, foe, seen in marks:  # Those that the tables cannot rate.
            gain = best_attack.value(setting, state, figure, weapon, foe, seen)
            gain, fright = gain * standing.get(foe.id, 1.0), frights[foe.squad]
            if (gain + fright, -gap) > best:
                best, chosen = (gain + fright, -gap), Pick(foe, weapon, gain, fright)
    return chosen


def _best_of_each_squad(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, hopes: Sequence[Hope]
) -> list[Mark]:
    """The tables know no place or turn, so house rules are tried on each squad's likeliest mark."""
    marks: dict[str, tuple[float, Mark]] = {}
    for _, gap, foe, gains, share in hopes:
        so_far = marks[foe.squad][0] if foe.squad in marks else -1.0
        if gains[NO_COVER] * share > so_far:
            seen = targets.sighting(setting, state, figure, weapon, foe)
            if not isinstance(seen, str) and gains[seen.cover] * share > so_far:
                marks[foe.squad] = gains[seen.cover] * share, (gap, foe, seen)
    return [mark for _, mark in marks.values()]
