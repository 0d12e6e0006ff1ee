"""Whether either side can still hurt the other."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ladder import FOUR_DF
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.sums import total
from warroom.rules.fudge.book import casualties, house_rules
from warroom.rules.fudge.book.ability import modifiers
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.morale import can_break
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.scenario.model import Options, Scenario


def stalemate(state: State, scenario: Scenario) -> bool:
    """Ruling: it is a draw if neither side can hurt the other, and no modifier will change that."""
    if can_hurt(state, 0, scenario) or can_hurt(state, 1, scenario) or state.timed:
        return False
    if not scenario.house_rules:
        return True
    manoeuvres = house_rules.house(scenario).manoeuvres
    return not any(
        can_hurt(then, side, scenario, ours)
        for then in _idle_rounds(state, scenario)
        for side in SIDES
        for ours in manoeuvres
    )


def _idle_rounds(state: State, scenario: Scenario) -> Iterator[State]:
    """The coming round and, if nobody is hurt, each later one in which other house rules count."""
    yield state
    yield replace(state, loser=None, rounds=state.rounds + 1)
    for turn in () if state.siege else house_rules.house(scenario).turns:
        yield replace(state, loser=None, rounds=max(state.rounds + 1, turn - 1))


def can_hurt(
    state: State, side: Side, scenario: Scenario, ours: Manoeuvre = Manoeuvre.NEITHER
) -> bool:
    """With its best roll and that manoeuvre, whatever the enemy declares."""
    army, options = state.armies[side], scenario.options
    modifier = total(modifiers(state, side, scenario, ours))
    if not scenario.house_rules:
        return (
            can_break(army.lead.skill + modifier) or _most_slain(state, side, modifier, options) > 0
        )
    ability = army.lead.skill + modifier
    for ruled in house_rules.effects(state, side, scenario)[ours].cases:
        if not (
            can_break(ability + ruled.levels)
            or ruled.slain(_most_slain(state, side, modifier, options)) > 0
        ):
            return False
    return True


def _most_slain(state: State, side: Side, modifier: int, options: Options) -> int:
    if not options.casualties:
        return 0
    best, factor = modifier + FOUR_DF.highest, casualties.FIERCEST if options.manoeuvres else 1.0
    against = casualties.main_scale(state.armies[1 - side].standing)
    return casualties.slain(state.armies[side].standing, best, against, factor)
