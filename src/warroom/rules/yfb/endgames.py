"""Which positions are small and open enough to be solved, and what of them bears on the result."""

from math import prod

from msgspec.structs import replace

from warroom.rules.yfb.setting import Setting
from warroom.rules.yfb.state import Army, Battle, Phase, Traces

POSITIONS_A_SECOND = 20_000


def solvable(battle: Battle, setting: Setting, effort: float) -> bool:
    """Open intelligence in the field leaves no secrets; the spotlight would leave the GM's whim."""
    if setting.hidden or battle.siege or setting.options.spotlight:
        return False
    pools = ((army.might + 1) * (army.magic + 1) * (army.strategy + 1) for army in battle.armies)
    return prod(pools) <= POSITIONS_A_SECOND * effort


def crux(battle: Battle) -> Battle:
    """The same position, as if nobody had been lost and no round fought before it."""
    first, second = (_afresh(army, battle.rounds) for army in battle.armies)
    winner = battle.winner if battle.phase is Phase.ADDED_DAMAGE else None
    return Battle((first, second), battle.phase, 0, winner, battle.quiet)


def _afresh(army: Army, rounds: int) -> Army:
    modifiers = tuple(
        each if each.until is None else replace(each, until=each.until - rounds)
        for each in army.modifiers
    )
    bloodied = army.bloodied and army.arms[1] > 0
    army = replace(army, dead=0, fled=0, began=None, arrivals=(), traces=Traces(), shown=())
    return replace(army, bloodied=bloodied, modifiers=modifiers)
