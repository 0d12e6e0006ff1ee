"""Food in a siege: rations, hunger, desertion, starvation and foraging."""

from msgspec.structs import replace

from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.state import Army
from warroom.rules.yfb.scenario.points import POINT

DAYS_TO_RECOVER = 2
FOOD_A_POINT = 3
BORN_FORAGERS = 3 * POINT


def hunger(army: Army) -> int:
    """Source (6.3.1): each food point gone without costs a half of effective Might."""
    return army.camp.shortfall // POINT if army.camp else 0


def helpless(army: Army) -> bool:
    """Source (6.3.1): an army whose hunger exceeds its Might cannot fight."""
    return (penalty := hunger(army)) > 0 and penalty > army.total


def ration(army: Army) -> int:
    """Source (6.3.1): a point of Might eats a food point a day, less what the orders hold back."""
    return max(0, army.total - army.encamped.orders.short)


def fed(army: Army) -> Army:
    """Source (6.3.1): shortfalls add up, until two days running of full rations clear them."""
    camp = army.encamped
    eaten = min(ration(army), camp.stores)
    short = army.might - eaten
    fed_days = 0 if short else min(camp.fed_days + 1, DAYS_TO_RECOVER)
    shortfall = 0 if fed_days == DAYS_TO_RECOVER else camp.shortfall + short
    camp = replace(camp, stores=camp.stores - eaten, shortfall=shortfall, fed_days=fed_days)
    if camp.deserted and not shortfall:
        camp = replace(camp, deserted=0)
    return replace(army, camp=camp)


def deserters(army: Army) -> int:
    """Source (6.3.1): hunger above Morale deserts. Ruling: less those who already have."""
    if not (penalty := hunger(army)):
        return 0
    return min(army.might, max(0, penalty - _resolve(army) - army.encamped.deserted))


def thinned(army: Army) -> Army:
    """Source (6.3.1): after the desertions, hunger above Might kills as much, every day."""
    if gone := deserters(army):
        army = replace(army, might=army.might - gone, deserted=army.deserted + gone)
        army = army.with_camp(deserted=army.encamped.deserted + gone)
    penalty = hunger(army)
    return army.killed(penalty - army.might) if penalty > army.might else army


def _resolve(army: Army) -> int:
    """Source (6.3.1): the GM may change Morale against desertion, in secret."""
    total = morale(army)
    for modifier in army.encamped.mood:
        total += modifier.morale
    return max(0, total)


def harvested(army: Army) -> Army:
    """Source (6.3.2): what it grows is added to the stores."""
    camp = army.encamped
    stores = camp.stores + camp.produces
    if stores > camp.full_stores:
        return army.with_camp(stores=stores, full_stores=stores)
    return replace(army, camp=replace(camp, stores=stores)) if camp.produces else army


def difficulty(army: Army, forage: int) -> int:
    """Source (6.3.3): born foragers face a difficulty of three less."""
    return max(0, forage - BORN_FORAGERS) if army.encamped.born_foragers else forage


def foraged(army: Army, forage: int) -> Army:
    """Source (6.3.3): each point of Might above the difficulty finds 3 food.

    Ruling: foragers do nothing else that day, and lose their gamble if they find nothing.
    """
    camp = army.encamped
    foragers = min(camp.orders.foragers, army.might)
    gamble = min(camp.orders.forage_gamble, foragers // POINT)
    margin = max(0, foragers + gamble - difficulty(army, forage))
    haul, shown = FOOD_A_POINT * margin, foragers + gamble - margin
    lost = 0 if margin else POINT * gamble
    army = army.killed(lost).with_camp(
        stores=camp.stores + haul,
        foraged=haul,
        barren=shown if margin else max(camp.barren, shown),
        surveyed=camp.surveyed or margin > 0,
    )
    return replace(army, might=army.might - (foragers - lost), away=foragers - lost)


def days_of_food(army: Army, eats: int) -> int | None:
    """The days that it can eat so much, with the income that it knows of; None is for ever."""
    camp = army.encamped
    if camp.stores < eats:
        return 0
    foragers = min(camp.orders.foragers, army.total) + camp.orders.forage_gamble
    drain = eats - camp.produces - FOOD_A_POINT * max(0, foragers - camp.barren) * camp.surveyed
    return (camp.stores - eats) // drain + 1 if drain > 0 else None
