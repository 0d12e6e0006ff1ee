"""What the armies do to each other across the walls: breaching, and passive combat."""

from msgspec.structs import replace

from warroom.rules.yfb.book.siege.food import helpless
from warroom.rules.yfb.book.state import Army
from warroom.rules.yfb.scenario.points import POINT


def wall_strength(cpd: int, percent: int) -> int:
    """House: a breach takes as much damage as half the CPD squared, by default."""
    return max(1, POINT * cpd * cpd * percent // 100)


def breachers_killed(breachers: int, garrison: Army) -> int:
    """Source (6.6): those at the walls lose what half the defenders' Might exceeds theirs by."""
    return 0 if helpless(garrison) else min(breachers, max(0, garrison.might // 2 - breachers))


def breaching(besieger: Army, garrison: Army) -> tuple[Army, int]:
    """House: the survivors, their engines and the Magic spent are the damage to the walls."""
    camp = besieger.encamped
    breachers = 0 if helpless(besieger) else min(camp.orders.breachers, besieger.might)
    if not breachers:
        return besieger, 0
    killed = breachers_killed(breachers, garrison)
    magic = POINT * min(camp.orders.breach_magic, besieger.magic // POINT)
    damage = breachers - killed + camp.engines * (killed < breachers) + magic
    return replace(besieger.killed(killed), magic=besieger.magic - magic), damage


def volley(army: Army) -> tuple[int, int]:
    """The Magic and the gamble, in whole points, that it can still put into passive combat."""
    orders = army.encamped.orders
    magic, gamble = orders.volley_magic, orders.volley_gamble
    if not (magic or gamble) or helpless(army):
        return 0, 0
    return min(magic, army.magic // POINT), min(gamble, army.missile // POINT)


def fire(army: Army, magic: int, gamble: int) -> int:
    """Source (6.4): missile Might counts with Magic and a gamble, but no Strategy."""
    return 0 if helpless(army) else army.missile + POINT * magic + gamble


def shot(ours: int, theirs: int, cover: int) -> int:
    """Source (6.4): each point of missile Might above the enemy's plus five is one of damage."""
    return max(0, ours - theirs - POINT * cover)
