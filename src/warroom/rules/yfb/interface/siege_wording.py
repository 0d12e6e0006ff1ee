"""The referee's words for a siege day. Food is a side's own secret, even with open intelligence."""

from collections.abc import Iterator, Sequence

from warroom.engine.events import Event
from warroom.engine.seats import Seen
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, Fight, Orders, State
from warroom.rules.yfb.interface.wording import harm, notices
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.text.wording import counted, listed, with_plus

KINDS = (
    *("orders", "stores", "hunger", "recovery", "desertion", "starvation", "forage", "breaching"),
    *("wall defence", "breach", "escalade", "battlements", "assault", "sortie", "helpless", "lull"),
    *("volley", "passive combat", "magic recovery", "relief"),
)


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


def orders(state: State, after: State) -> Iterator[Event]:
    for old, new in zip(state.armies, after.armies, strict=True):
        told = standing_orders(new.encamped.orders)
        if told != standing_orders(old.encamped.orders):
            yield Event("orders", f"{new.name} ordered {told}.", Seen.own(new.side), new.side)


def provisions(
    army: Army, fed: Army, thinned: Army, after: Army, setting: Setting
) -> Iterator[Event]:
    name, side, camp = army.name, army.side, after.encamped
    own, seen = Seen.own(side), setting.seen(side)
    eaten = army.encamped.stores - fed.encamped.stores
    was, now = food.hunger(army), food.hunger(fed)
    if eaten < army.might:
        meal = f"{with_plus(eaten)} of the {amount(army.might, 'food')} needed"
        meal = meal if eaten else "nothing"
        text = f"{name} ate {meal}; hunger now costs {amount(now, 'effective Might')}."
        yield Event("hunger", text, seen, side, (), {"penalty": now / POINT})
    elif was and not now:
        yield Event("recovery", f"Two days of full rations restored {name}.", seen, side)
    if gone := thinned.deserted - army.deserted:
        text = f"{name} lost {amount(gone, 'Might')} to desertion."
        yield Event("desertion", text, seen, side, (), {"lost": gone / POINT})
    if dead := thinned.dead - army.dead:
        text = f"{name} lost {amount(dead, 'Might')} to starvation."
        yield Event("starvation", text, seen, side, (), {"lost": dead / POINT})
    if camp.orders.foragers and thinned.might:
        found = amount(camp.foraged, "food") if camp.foraged else "nothing"
        stake = after.dead - thinned.dead
        lost = f", and lost the gamble of {amount(stake, 'Might')}" if stake else ""
        text = f"The foragers of {name} found {found}{lost}."
        yield Event("forage", text, own, side, (), {"food": camp.foraged / POINT})
    left = amount(camp.stores, "food") if camp.stores else "no food"
    working = (
        f"{with_plus(eaten)} eaten",
        *[f"{with_plus(camp.produces)} grown"] * (camp.produces > 0),
    )
    text = f"{name} had {left} left. {food_lasts(after)}."
    yield Event("stores", text, own, side, working, {"stores": camp.stores / POINT}, reveals=True)
    yield from notices(army, after, setting)


def breaching(state: State, after: State, damage: int, setting: Setting) -> Iterator[Event]:
    siege = after.besieged
    side, garrison = 1 - siege.garrison, state.armies[siege.garrison]
    old, new = state.armies[side], after.armies[side]
    if killed := new.dead - old.dead:
        text = f"{garrison.name} killed {amount(killed, 'Might')} at the foot of the walls."
        yield harm("wall defence", text, garrison.side, killed)
        yield from notices(old, new, setting)
    if damage:
        left = f"which can take {with_plus(siege.wall)} more" if siege.wall else "and breached them"
        text = f"{new.name} did {amount(damage, 'damage')} to the walls, {left}."
        kind = "breaching" if siege.wall else "breach"
        yield Event(kind, text, Seen.ALL, side, (), {"damage": damage / POINT}, reveals=True)


def fight_begins(state: State, fight: Fight) -> Event:
    inside = state.besieged.garrison
    if fight is Fight.SORTIE:
        kind, side, did = "sortie", inside, "made a sortie"
    elif fight is Fight.ESCALADE:
        kind, side, did = "escalade", 1 - inside, "set ladders to the walls"
    else:
        kind, side, did = "assault", 1 - inside, "stormed the breach"
    return Event(kind, f"{state.armies[side].name} {did}.", Seen.ALL, side, reveals=True)


def helpless(army: Army) -> Event:
    text = f"Hunger had left {army.name} unable to fight."
    return Event("helpless", text, Seen.ALL, army.side, reveals=True)


def fight_ends(state: State) -> Event:
    text = f"The {state.besieged.fight} was over. Any who had fled rejoined, and the siege went on."
    return Event("lull", text, Seen.ALL, reveals=True)


def volleys(
    state: State, backing: Sequence[tuple[int, int]], dealt: Sequence[int], setting: Setting
) -> Iterator[Event]:
    inside = state.besieged.garrison
    for side in (1 - inside, inside):
        army, (magic, gamble) = state.armies[side], backing[side]
        if magic or gamble:
            put = listed(
                [f"{magic} Magic"] * (magic > 0) + [f"a gamble of {gamble}"] * (gamble > 0)
            )
            use = f"behind the volleys{'' if dealt[side] else ', in vain'}"
            text = f"{army.name} put {put} {use if army.missile else 'against missiles'}."
            yield Event("volley", text, setting.seen(side), side)
        if dealt[side]:
            text = f"The missiles of {army.name} did {amount(dealt[side], 'damage')}."
            yield harm("passive combat", text, side, dealt[side])


def night(state: State, after: State, setting: Setting) -> Iterator[Event]:
    for old, new in zip(state.armies, after.armies, strict=True):
        if regained := new.magic - old.magic:
            text = f"{new.name} recovered {amount(regained, 'Magic')}, to {with_plus(new.magic)}."
            yield Event("magic recovery", text, setting.seen(new.side), new.side)
    siege = after.besieged
    if siege.day >= siege.relief and all(army.might for army in after.armies):
        text = f"Relief reached {after.armies[siege.garrison].name}, and the siege was lifted."
        yield Event("relief", text, Seen.ALL, siege.garrison)
