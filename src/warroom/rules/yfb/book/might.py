"""Effective Might, which decides who wins a round and nothing else."""

from collections.abc import Iterator

from warroom.engine.seats import Side
from warroom.rules.yfb.book.siege.food import hunger
from warroom.rules.yfb.book.state import Army, Bid, Fight, Stance, State
from warroom.rules.yfb.scenario.points import POINT

LEAVING = {Stance.FIGHT: 0, Stance.RETREAT: -1 * POINT, Stance.ROUT: -2 * POINT}


def missile_bonus(army: Army) -> int:
    """Missile troops add a half per point until the army takes damage; then they count half."""
    missile = army.missile
    return missile // 2 - missile if army.bloodied else missile // POINT


def cost_to_fliers(enemy: Army) -> int:
    """Fliers lose a half per 2 points of enemy missile troops."""
    return enemy.missile // (2 * POINT)


def aerial_bonus(army: Army, enemy: Army) -> int:
    """The aerial table applies once to an army with fliers, and never costs more than they are."""
    aerial = army.aerial
    return aerial and max(-aerial, army.sky - cost_to_fliers(enemy))


def wall_bonus(state: State, side: Side) -> int:
    """Against an escalade the garrison adds the CPD, until the attackers gain the walls."""
    siege = state.siege
    if siege and siege.sheltered and siege.fight is Fight.ESCALADE and side == siege.garrison:
        return POINT * siege.cpd
    return 0


def before_bids(state: State, side: Side) -> int:
    """The modifier phase: actual Might, and everything in `modifiers`."""
    army = state.armies[side]
    total = army.might + missile_bonus(army) + aerial_bonus(army, state.armies[1 - side])
    for modifier in army.modifiers:
        total += modifier.might
    return total + wall_bonus(state, side) - hunger(army) if state.siege else total


def modifiers(state: State, side: Side) -> Iterator[tuple[str, int]]:
    army = state.armies[side]
    rows = (
        *((each.name, each.might) for each in army.modifiers),
        (f"missile troops {'in melee' if army.bloodied else 'at range'}", missile_bonus(army)),
        ("aerial troops", aerial_bonus(army, state.armies[1 - side])),
        ("the walls", wall_bonus(state, side)),
        ("hunger", -hunger(army)),
    )
    return (row for row in rows if row[1])


def bid_bonus(bid: Bid) -> int:
    """Strategy and Magic add a point each and a gambled point a half; leaving costs 1, or 2."""
    return POINT * (bid.strategy + bid.magic) + bid.gamble + LEAVING[bid.stance]


def effective_might(state: State, side: Side, bid: Bid) -> int:
    return before_bids(state, side) + bid_bonus(bid)
