"""A quick guess at who is winning."""

from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle
from warroom.rules.fudgewar.tactics.marksmanship import WORTH


def advantage(setting: Setting, battle: Battle) -> float:
    """The sides' strength as drill values it, with a little for each objective held."""
    if battle.outcome:
        return battle.outcome.advantage
    strength = [0.0, 0.0]
    for figure in battle.figures:
        if figure.side is not None and not figure.fate:
            worth = WORTH[setting.card(figure).type] * (0.6 if figure.fleeing else 1)
            strength[figure.side] += worth * 0.75**figure.injuries
    lead = (strength[0] - strength[1]) / (strength[0] + strength[1] or 1)
    if not battle.holders:
        return lead
    held = (battle.holders.count(0) - battle.holders.count(1)) / len(battle.holders)
    return 0.7 * lead + 0.3 * held
