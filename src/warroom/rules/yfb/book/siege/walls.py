"""What the armies do to each other across the walls: breaching, and passive combat."""

from msgspec.structs import replace

from warroom.rules.yfb.book.siege.food import helpless
from warroom.rules.yfb.book.state import Army
from warroom.rules.yfb.scenario.points import POINT


def wall_strength(cpd: int, percent: int) -> int:
    """The damage that makes a breach: by default, half the CPD squared."""
    return max(1, POINT * cpd * cpd * percent // 100)


def breachers_killed(breachers: int, garrison: Army) -> int:
    """Half the defenders' Might is matched against those at the walls; the excess kills."""
    return 0 if helpless(garrison) else min(breachers, max(0, garrison.might // 2 - breachers))


def breaching(besieger: Army, garrison: Army) -> tuple[Army, int]:
    """The besieger afterwards, and the damage of its survivors, their engines and its Magic."""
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
    """Its missile Might, with Magic and a gamble but no Strategy (6.4)."""
    return 0 if helpless(army) else army.missile + POINT * magic + gamble


def tended(army: Army, healed: int) -> Army:
    """Magic saves Might from missiles too (4.1.3). A siege day has no morale phase."""
    return replace(army.killed(army.wound - healed), magic=army.magic - healed, wound=0)


def shot(ours: int, theirs: int, cover: int) -> int:
    """Each point by which missile Might exceeds the enemy's, plus five, is a point of damage."""
    return max(0, ours - theirs - POINT * cover)
