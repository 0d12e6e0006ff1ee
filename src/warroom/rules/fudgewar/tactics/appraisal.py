"""A quick guess at who is winning."""

from warroom.rules.fudgewar.book.combat.best_attack import WORTH
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State


def strength(setting: Setting, figure: Figure) -> float:
    worth = WORTH[setting.card(figure).type] * (0.6 if figure.fleeing else 1)
    return worth * 0.75**figure.injuries


def advantage(setting: Setting, state: State) -> float:
    """The sides' strength as drill values it, with a little for each objective held."""
    if state.outcome:
        return state.outcome.advantage
    sides = [0.0, 0.0]
    for figure in state.figures:
        if figure.side is not None and not figure.fate:
            sides[figure.side] += strength(setting, figure)
    lead = (sides[0] - sides[1]) / (sides[0] + sides[1] or 1)
    if not state.holders:
        return lead
    held = (state.holders.count(0) - state.holders.count(1)) / len(state.holders)
    return 0.7 * lead + 0.3 * held
