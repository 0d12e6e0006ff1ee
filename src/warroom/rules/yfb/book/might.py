"""Effective Might, which decides who wins a round and nothing else. Actual Might is in muster."""

from warroom.engine.seats import Side
from warroom.mechanics import sums
from warroom.mechanics.modifiers import as_terms
from warroom.rules.yfb.book.siege.food import hunger
from warroom.rules.yfb.book.state import Army, Bid, Fight, Stance, State
from warroom.rules.yfb.scenario.points import POINT

LEAVING = {Stance.FIGHT: 0, Stance.RETREAT: -1 * POINT, Stance.ROUT: -2 * POINT}


def missile_bonus(army: Army) -> int:
    """Source (5.3): missile troops add a half per point until the army takes damage.

    Ruling: after that they count for half their actual Might.
    """
    missile = army.missile
    return missile // 2 - missile if army.bloodied else missile // POINT


def cost_to_fliers(enemy: Army) -> int:
    """Source (5.4): fliers lose a half per 2 points of enemy missile troops."""
    return enemy.missile // (2 * POINT)


def aerial_bonus(army: Army, enemy: Army) -> int:
    """Ruling: the aerial table applies once to an army, and costs at most its fliers' Might."""
    aerial = army.aerial
    return aerial and max(-aerial, army.sky - cost_to_fliers(enemy))


def wall_bonus(state: State, side: Side) -> int:
    """Source (6.5): against an escalade the garrison adds the CPD, until the walls are gained."""
    siege = state.siege
    if siege and siege.sheltered and siege.fight is Fight.ESCALADE and side == siege.garrison:
        return POINT * siege.cpd
    return 0


def before_bids(state: State, side: Side) -> int:
    """Source (3.2): every bonus and penalty applies to Might. `modifiers` names the same terms."""
    army = state.armies[side]
    total = army.might + missile_bonus(army) + aerial_bonus(army, state.armies[1 - side])
    for modifier in army.modifiers:
        total += modifier.amount
    return total + wall_bonus(state, side) - hunger(army) if state.siege else total


def modifiers(state: State, side: Side) -> sums.Terms:
    army = state.armies[side]
    rows = (
        *as_terms(army.modifiers),
        (f"missile troops {'in melee' if army.bloodied else 'at range'}", missile_bonus(army)),
        ("aerial troops", aerial_bonus(army, state.armies[1 - side])),
        ("the walls", wall_bonus(state, side)),
        ("hunger", -hunger(army)),
    )
    return tuple(row for row in rows if row[1])


def bid_terms(bid: Bid) -> sums.Terms:
    """Source (3.2 to 3.4, 5.2): Strategy and Magic add a point each, and a gambled point a half."""
    pools = ("Strategy", POINT * bid.strategy), ("Magic", POINT * bid.magic)
    return *pools, ("the gamble", bid.gamble), (bid.stance, LEAVING[bid.stance])


def effective_might(state: State, side: Side, bid: Bid) -> int:
    return before_bids(state, side) + sums.total(bid_terms(bid))
