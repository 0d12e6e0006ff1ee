"""What the coming shots and blows are likely to do, once movement has ended.

A searching bot judges a move by this. It is far cheaper than playing out enough dice.
"""

from collections.abc import Callable
from math import fsum

from warroom.rules.fudgewar.book import leadership, victory
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.best_attack import worth
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Phase, State
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics import appraisal, targeting

LASTING = 1.5
"""What the exchange counts for, since most of those in it will be there next turn too."""
COMMANDER = 1.6
"""His loss shakes the whole side, so it counts for so many times his worth as a target."""
LED = 0.05
"""What it is worth for a figure to be within a leader's radius."""


def judge(setting: Setting, start: State) -> Callable[[State], float | None] | None:
    if not setting.mapped or start.phase not in (Phase.INITIATIVE, Phase.MOVEMENT):
        return None

    def once_moved(state: State) -> float | None:
        moving = state.phase in (Phase.INITIATIVE, Phase.MOVEMENT) and state.turn == start.turn
        return None if moving else expected(setting, state)

    return once_moved


def expected(setting: Setting, state: State) -> float:
    """The advantage after this turn's attacks, each at its average, and in their order."""
    gains = _gains(setting, state) if state.phase in (Phase.SHOOTING, Phase.HAND_TO_HAND) else []
    present = [each for each in state.figures if each.side is not None and not each.fate]
    gains += [-LED if each.side else LED for each in present if each.leader]
    holders = tuple(
        holder if (side := victory.alone_near(setting, state, at, 0)) is None else side
        for at, holder in zip(setting.objectives, state.holders, strict=True)
    )
    whole = fsum(appraisal.strength(setting, each) for each in present) or 1
    return appraisal.advantage(setting, state.but(holders=holders)) + fsum(gains) / whole


def _gains(setting: Setting, state: State) -> list[float]:
    """Of each attack, to the first side."""
    gains: list[float] = []
    frights: dict[str, float] = {}
    standing: dict[str, float] = {}
    for phase in (Phase.SHOOTING, Phase.HAND_TO_HAND):
        now = state.but(phase=phase)
        able = [each for each in now.figures if not targets.hindrance(setting, now, each)]
        for attacker in leadership.attack_order(setting, now, able):
            figure = now[attacker]
            weapons = targets.arms(setting, figure, phase)
            pick = weapons and targeting.pick(setting, now, figure, weapons, frights, standing)
            if not pick:
                continue
            target, lives = pick.target, standing.get(attacker, 1.0)
            harm = lives * pick.gain / (worth(setting, target) or 1)
            standing[target.id] = max(standing.get(target.id, 1.0) - max(harm, 0), 0)
            frights[target.squad] = 0.0
            commands = setting.card(target).type is UnitType.COMMANDER
            gain = LASTING * lives * (pick.gain * (COMMANDER if commands else 1) + pick.fright)
            if target.side is not None:
                gains.append(gain if target.side else -gain)
    return gains
