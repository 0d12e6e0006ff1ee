"""Whom drill attacks: the most harm, and a morale check forced on each squad that may fail one."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from math import dist
from operator import itemgetter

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
from warroom.rules.fudgewar.scenario.terrain import NO_COVER, Cover
from warroom.rules.fudgewar.tactics.firepower import Firepower, condition, design

FLIGHT = 0.3
"""What putting a figure to flight is worth, against killing it."""
BLASTS_WEIGHED = 3
"""A blast is tried on so many of the nearest enemies."""

_FIRST = itemgetter(0)

Hope = tuple[float, int, Figure, dict[Cover, float]]
"""What an attack is worth at best, its distance, its target, and its worth by cover."""


@cache
def _chance_to_break(left: int, full: int, training: int) -> float:
    if (least := morale.needed(left, full, Cause.ATTACKED)) is None:
        return 0.0
    terms = (("Training", training),)
    return chances(lambda table: Thrower().unopposed(table, terms, least).passed).get(False, 0.0)


def _fright(setting: Setting, state: State, foe: Figure) -> float:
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


def _best_of_each_squad(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, hopes: Sequence[Hope]
) -> Iterator[tuple[float, int, Figure]]:
    """The tables know no place or turn, so house rules are tried on each squad's likeliest mark."""
    marks: dict[str, tuple[float, int, Figure, Sighting]] = {}
    for _, gap, foe, by_cover in hopes:
        so_far = marks[foe.squad][0] if foe.squad in marks else -1.0
        if by_cover[NO_COVER] > so_far:
            seen = targets.sighting(setting, state, figure, weapon, foe)
            if not isinstance(seen, str) and by_cover[seen.cover] > so_far:
                marks[foe.squad] = by_cover[seen.cover], gap, foe, seen
    for _, gap, foe, seen in marks.values():
        yield best_attack.value(setting, state, figure, weapon, foe, seen), gap, foe


def action(setting: Setting, state: State, figure: Figure) -> Action:
    """Targets are tried from the best down, as if in the open, so few lines of sight are drawn."""
    weapons = targets.arms(setting, figure, state.phase)
    if not weapons or targets.mines(setting, figure):
        return best_attack.ranked(setting, state, figure)[0]
    base, tables = state.outside(figure), setting.kept(Firepower).attacks
    foes = foes_of(setting, state, figure, max(map(targets.reach_of, weapons)))
    gaps = [(round(dist(base.at, foe.at)) - base.radius - foe.radius, foe) for foe in foes]
    gaps.sort(key=_FIRST)
    frights = {
        foe.squad: _fright(setting, state, foe) for foe in {f.squad: f for f in foes}.values()
    }
    best, chosen = (0.0, 0), None
    for weapon in weapons:
        near = gaps[: bisect_right(gaps, targets.reach_of(weapon), key=_FIRST)]
        if weapon.rings or state.modifiers:
            for gap, foe in near[:BLASTS_WEIGHED] if weapon.rings else near:
                seen = targets.sighting(setting, state, figure, weapon, foe)
                if not isinstance(seen, str):
                    gain = best_attack.value(setting, state, figure, weapon, foe, seen)
                    if (rating := (gain + frights[foe.squad], -gap)) > best:
                        best, chosen = rating, (foe, weapon)
            continue
        table = tables[design(figure), figure.injuries, figure.surprising, weapon]
        (short, medium, _), thrift, hopes = weapon.bands, best_attack.thrift(weapon), []
        for gap, foe in near:
            by_cover = table[condition(foe)][(gap > short) + (gap > medium)]
            hopes.append((by_cover[NO_COVER] - thrift + frights[foe.squad], gap, foe, by_cover))
        hopes.sort(key=_FIRST, reverse=True)
        if setting.house:
            for gain, gap, foe in _best_of_each_squad(setting, state, figure, weapon, hopes):
                if (rating := (gain + frights[foe.squad], -gap)) > best:
                    best, chosen = rating, (foe, weapon)
            continue
        for hope, gap, foe, by_cover in hopes:
            if (hope, -gap) <= best:
                break
            if isinstance(seen := targets.sighting(setting, state, figure, weapon, foe), str):
                continue
            if (rating := (by_cover[seen.cover] - thrift + frights[foe.squad], -gap)) > best:
                best, chosen = rating, (foe, weapon)
    if chosen is None:
        return Action(ActionKind.HOLD, (figure.id,))
    return Action(ActionKind.ATTACK, (figure.id,), chosen[0].id, weapon=chosen[1].name)
