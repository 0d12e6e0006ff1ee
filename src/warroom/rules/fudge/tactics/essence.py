"""Which positions are alike for the exact odds, and which suit their fast path."""

from msgspec.structs import replace

from warroom.rules.fudge.book.house_rules import house
from warroom.rules.fudge.book.morale import BROKEN
from warroom.rules.fudge.book.state import Army, State
from warroom.rules.fudge.scenario.model import Scenario

_OF_THE_LAST_ROUND = frozenset({"winning", "losing"})
_CHANGING = _OF_THE_LAST_ROUND | {"shaken", "from turn <number>"}
"""The situations that can begin or end while no unit leaves the fight."""


def essence(state: State, scenario: Scenario) -> State:
    """As if no round had been fought, and no unit had fallen more than a level below Terrible.

    As much of the past is kept as house rules ask about.
    """
    rounds, loser = 0, None
    if scenario.house_rules:
        rules = house(scenario)
        rounds = 0 if state.siege else min(state.rounds, max([1, *rules.turns]) - 1)
        loser = state.loser if rules.situations & _OF_THE_LAST_ROUND else None
    first, second = (_army(army, state.rounds - rounds) for army in state.armies)
    return replace(state, armies=(first, second), rounds=rounds, beats=0, loser=loser)


def _army(army: Army, rounds: int) -> Army:
    units = [replace(u, morale=BROKEN) if u.morale < BROKEN else u for u in army.units]
    modifiers = [
        replace(each, first=max(each.first - rounds, 1), last=each.last and each.last - rounds)
        for each in army.modifiers
    ]
    return replace(army, units=tuple(units), modifiers=tuple(modifiers))


def foreseeable(state: State, scenario: Scenario) -> bool:
    """Each army has one Morale and one Fighting Ability, which only the dice will change."""
    if not state.fighting or state.timed or any(army.withdrawing for army in state.armies):
        return False
    if scenario.house_rules:
        rules = house(scenario)
        if rules.situations & _CHANGING or rules.values & {"shock", "morale"}:
            return False
    return all(len({(u.skill, u.morale) for u in army.standing}) == 1 for army in state.armies)
