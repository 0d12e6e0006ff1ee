"""The referee's words for a siege day. Food is a side's own secret, even with open intelligence."""

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.seats import Seen
from warroom.rules.yfb.book import facts
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, Orders
from warroom.rules.yfb.interface.wording import event, private
from warroom.rules.yfb.scenario.points import POINT, amount, changes, figure
from warroom.text.wording import counted, listed, with_plus

_ANNOUNCEMENTS = {
    "sortie": "{} made a sortie.",
    "escalade": "{} set ladders to the walls.",
    "assault": "{} stormed the breach.",
    "battlements": "{} gained the battlements.",
    "helpless": "Hunger had left {} unable to fight.",
    "relief": "Relief reached {}, and the siege was lifted.",
}


def food_lasts(army: Army) -> str:
    def span(eats: int) -> str:
        days = food.days_of_food(army, eats)
        if days is None:
            return "while the supply holds"
        return f"for {counted(days, 'day') if days else 'less than a day'}"

    eats = food.ration(army)
    rationed = f"; short rations {span(eats)}" if 0 < eats < army.total else ""
    return f"Full rations {span(army.total)}{rationed}" if army.total else "None to feed"


def standing_orders(given: Orders) -> str:
    parts = {
        f"rations {amount(given.short, 'food')} short" if given.short else "full rations": True,
        f"{amount(given.foragers, 'Might')} foraging": given.foragers,
        f"{given.forage_gamble} of the foragers gambled": given.forage_gamble,
        f"{amount(given.breachers, 'Might')} at the walls": given.breachers,
        f"{given.breach_magic} Magic against the walls": given.breach_magic,
        f"{given.volley_magic} Magic in passive combat": given.volley_magic,
        f"{given.volley_gamble} of the missile troops gambled": given.volley_gamble,
    }
    return listed(part for part, ordered in parts.items() if ordered)


@worded.register
def _announced(fact: facts.Announced) -> Event:
    foreseen = fact.kind in ("battlements", "relief")
    return event(fact, _ANNOUNCEMENTS[fact.kind].format(fact.army.name), Seen.ALL, not foreseen)


@worded.register
def _ordered(fact: facts.Ordered) -> Event:
    text = f"{fact.army.name} ordered {standing_orders(fact.army.encamped.orders)}."
    return event(fact, text, Seen.own(fact.army.side))


@worded.register
def _ate(fact: facts.Ate) -> Event:
    army, camp, eaten = fact.army, fact.army.encamped, figure(fact.food)
    if fact.kind == "recovery":
        return private(fact, f"Two days of full rations restored {army.name}.")
    if fact.kind == "hunger":
        meal = f"{eaten} of the {amount(army.might, 'food')} needed" if fact.food else "nothing"
        cost = amount(penalty := food.hunger(army), "effective Might")
        text = f"{army.name} ate {meal}; hunger now costs {cost}."
        return private(fact, text, penalty=penalty / POINT)
    left = amount(camp.stores, "food") if camp.stores else "no food"
    grown = [f"{with_plus(camp.produces)} grown"] * (camp.produces > 0)
    text = f"{army.name} had {left} left. {food_lasts(army)}."
    told = event(fact, text, Seen.own(army.side), True, stores=camp.stores / POINT)
    return replace(told, working=(f"{eaten} eaten", *grown))


@worded.register
def _thinned(fact: facts.Thinned) -> Event:
    text = f"{fact.army.name} lost {amount(fact.might, 'Might')} to {fact.kind}."
    return private(fact, text, lost=fact.might / POINT)


@worded.register
def _foraged(fact: facts.Foraged) -> Event:
    haul, stake = fact.army.encamped.foraged, fact.gamble_lost
    found = amount(haul, "food") if haul else "nothing"
    lost = f", and lost the gamble of {amount(stake, 'Might')}" if stake else ""
    text = f"The foragers of {fact.army.name} found {found}{lost}."
    return event(fact, text, Seen.own(fact.army.side), food=haul / POINT)


@worded.register
def _battered(fact: facts.Battered) -> Event:
    wall = fact.wall_left
    left = f"which can take {with_plus(wall)} more" if wall else "and breached them"
    text = f"{fact.army.name} did {amount(fact.damage, 'damage')} to the walls, {left}."
    told = event(fact, text, Seen.ALL, True, damage=fact.damage / POINT)
    return replace(told, working=changes(fact.house))


@worded.register
def _fight_ended(fact: facts.FightEnded) -> Event:
    text = f"The {fact.fight} was over. Any who had fled rejoined, and the siege went on."
    return Event(fact.kind, text, Seen.ALL, reveals=True)


@worded.register
def _backed_volley(fact: facts.BackedVolley) -> Event:
    parts = {f"{fact.magic} Magic": fact.magic, f"a gamble of {fact.gamble}": fact.gamble}
    put = listed(part for part, points in parts.items() if points)
    use = "behind the volleys" if fact.hit else "behind the volleys, in vain"
    use = use if fact.army.missile else "against missiles"
    return private(fact, f"{fact.army.name} put {put} {use}.")


@worded.register
def _recovered(fact: facts.Recovered) -> Event:
    regained = f"{amount(fact.magic, 'Magic')}, to {with_plus(fact.army.magic)}"
    return private(fact, f"{fact.army.name} recovered {regained}.")
