"""Any legal answer that does not give up the battle."""

from random import Random

from warroom.rules.yfb.book.decisions import ChooseBid, Spending
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import Bid, Orders
from warroom.rules.yfb.scenario.points import POINT


def bid(decision: ChooseBid, rng: Random) -> Bid:
    (strategy, magic, gamble), luck = decision.limits(), rng.random
    points = int(luck() * (strategy + 1)), int(luck() * (magic + 1)), int(luck() * (gamble + 1))
    return Bid(*points, decision.army.stance)


def spending(decision: Spending, rng: Random) -> int:
    return int(rng.random() * (decision.most + 1))


def orders(decision: GiveOrders, rng: Random) -> Orders:
    """Each number is left at 0 half the time, or few sieges would see a second day."""
    army, luck = decision.army, rng.random
    might, points, pool = army.might + 1, army.might // POINT + 1, army.magic // POINT + 1
    spells = decision.affordable() if luck() < 0.2 else ()
    drawn = Orders(
        attack=luck() < 0.1,
        short=int(luck() * might) if luck() < 0.5 else 0,
        foragers=int(luck() * might) if luck() < 0.5 else 0,
        forage_gamble=int(luck() * points) if luck() < 0.5 else 0,
        breachers=int(luck() * might) if luck() < 0.5 else 0,
        breach_magic=int(luck() * pool) if luck() < 0.5 else 0,
        volley_magic=int(luck() * pool) if luck() < 0.5 else 0,
        volley_gamble=int(luck() * points) if luck() < 0.5 else 0,
        spell=rng.choice(spells).name if spells else "",
    )
    return decision.fitted(drawn)
