"""A quick guess at who is winning."""

from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, State
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.tactics import drill


def advantage(state: State) -> float:
    if state.outcome:
        return state.outcome.advantage
    first, second = (_strength(army, state) for army in state.armies)
    return 2 * drill.prospects(first, second) - 1


def _strength(army: Army, state: State) -> float:
    """In half points of Might. What only helps to win a round counts for part of its face value."""
    might = army.total - army.wound
    bonuses = sum(each.amount for each in army.modifiers) - food.hunger(army)
    plans = min(POINT * army.strategy, 3 * max(0, might))
    strength = drill.strength(might, army.magic) + plans / 4 + bonuses / 2
    if (castle := state.siege) and army.side == castle.garrison:
        strength += POINT * castle.cpd * castle.wall / castle.full_wall / 2
    return max(0.5, strength)
