"""A quick guess at who is winning."""

from warroom.rules.yfb import hunger, tactics
from warroom.rules.yfb.points import POINT
from warroom.rules.yfb.state import Army, Battle


def advantage(battle: Battle) -> float:
    if battle.outcome:
        return battle.outcome.advantage
    first, second = (_strength(army, battle) for army in battle.armies)
    return 2 * tactics.prospects(first, second) - 1


def _strength(army: Army, battle: Battle) -> float:
    """In half points of Might. What only helps to win a round counts for part of its face value."""
    might = army.total - army.wound
    bonuses = sum(each.might for each in army.modifiers) - hunger.hunger(army)
    plans = min(POINT * army.strategy, 3 * max(0, might))
    strength = tactics.strength(might, army.magic) + plans / 4 + bonuses / 2
    if (castle := battle.siege) and army.side == castle.garrison:
        strength += POINT * castle.cpd * castle.wall / castle.full_wall / 2
    return max(0.5, strength)
