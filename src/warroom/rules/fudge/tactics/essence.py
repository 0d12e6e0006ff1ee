"""Which positions are alike for the exact odds, and which suit their fast path."""

from msgspec.structs import replace

from warroom.rules.fudge.book.morale import BROKEN
from warroom.rules.fudge.book.state import Army, State


def essence(state: State) -> State:
    """As if no round had been fought, and no unit had fallen more than a level below Terrible."""
    first, second = (_army(army, state.rounds) for army in state.armies)
    return replace(state, armies=(first, second), rounds=0, beats=0, loser=None)


def _army(army: Army, rounds: int) -> Army:
    units = [replace(u, morale=BROKEN) if u.morale < BROKEN else u for u in army.units]
    modifiers = [
        replace(each, first=max(each.first - rounds, 1), last=each.last and each.last - rounds)
        for each in army.modifiers
    ]
    return replace(army, units=tuple(units), modifiers=tuple(modifiers))


def foreseeable(state: State) -> bool:
    """Each army has one Morale and one Fighting Ability, which only the dice will change."""
    if not state.fighting or state.timed or any(army.withdrawing for army in state.armies):
        return False
    return all(len({(u.skill, u.morale) for u in army.standing}) == 1 for army in state.armies)
