"""Which positions are small and open enough to be solved, and what of them bears on the result."""

from math import prod

from msgspec.structs import replace

from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Phase, State, Traces

POSITIONS_A_SECOND = 20_000
_FORGOTTEN = {"below half strength", "bloodied", "winning", "losing", "from turn <number>"}
"""The situations of house rules that depend on what `crux` leaves out."""


def solvable(state: State, setting: Setting, effort: float) -> bool:
    """Open intelligence in the field leaves no secrets, but a spotlight leaves it to the GM."""
    if setting.hidden or state.siege or setting.options.spotlight:
        return False
    if setting.house and setting.house.situations & _FORGOTTEN:
        return False
    pools = ((army.might + 1) * (army.magic + 1) * (army.strategy + 1) for army in state.armies)
    return prod(pools) <= POSITIONS_A_SECOND * effort


def crux(state: State) -> State:
    """The same position, as if nobody had been lost and no round fought before it."""
    first, second = (_afresh(army, state.rounds) for army in state.armies)
    winner = state.winner if state.phase is Phase.ADDED_DAMAGE else None
    return State((first, second), state.phase, 0, winner, state.quiet)


def _afresh(army: Army, rounds: int) -> Army:
    modifiers = tuple(
        replace(each, first=0, last=None if each.last is None else each.last - rounds)
        for each in army.modifiers
    )
    bloodied = army.bloodied and army.arms[1] > 0
    army = replace(army, dead=0, fled=0, began=None, arrivals=(), traces=Traces(), shown=())
    return replace(army, settled=(), bloodied=bloodied, modifiers=modifiers)
