"""The referee's words for a round. An event that holds a side's numbers goes to `setting.seen`."""

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.seats import SIDES, Seen, Side
from warroom.mechanics import sums
from warroom.rules.yfb.book import facts, house_rules, magic, might
from warroom.rules.yfb.book.facts import IDS, ArmyFact
from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.secrets import band, known
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Stance, State
from warroom.rules.yfb.scenario.points import POINT, amount, change, changes, figure
from warroom.text.wording import capitalised, listed, with_plus


def event(fact: ArmyFact, text: str, seen: Seen, reveals: bool = False, **numbers: float) -> Event:
    return Event(fact.kind, text, seen, fact.army.side, (), numbers, reveals=reveals)


def private(fact: ArmyFact, text: str, reveals: bool = False, **numbers: float) -> Event:
    """The enemy sees it only under open intelligence."""
    return event(fact, text, fact.setting.seen(fact.army.side), reveals, **numbers)


def _harm(fact: facts.Harm, text: str, reveals: bool) -> Event:
    told = event(fact, text, Seen.ALL, reveals, inflicted=fact.damage / POINT)
    return replace(told, units=(IDS[fact.army.side], IDS[1 - fact.army.side]))


def band_name(value: int, width: int) -> str:
    values = band(value, width)
    return f"{with_plus(values[0])} to {with_plus(values[-1])}" if values[0] else f"under {width}"


def might_working(state: State, side: Side) -> tuple[str, ...]:
    actual = f"{with_plus(state.armies[side].might)} actual Might"
    return actual, *changes(might.modifiers(state, side))


def less_missile_fire(army: Army, setting: Setting) -> str:
    """A hidden army is not told what archers cost its fliers, since that would count them."""
    return ", less the enemy's missile fire" * bool(setting.hidden and army.aerial)


@worded.register
def _cast(fact: facts.Cast) -> Event:
    text = f"{fact.army.name} cast {fact.spell.name}, for {fact.spell.cost} Magic."
    told = event(fact, text, Seen.ALL, fact.setting.hidden, cost=fact.spell.cost)
    return replace(told, units=(IDS[fact.army.side],))


@worded.register
def _stopped(fact: facts.Stopped) -> Event:
    did = f"dispelled {fact.spell.name}, for {amount(magic.dispel_price(fact.spell), 'Magic')}"
    if fact.counter:
        did = f"stopped {fact.spell.name} with {fact.counter.name}"
    return event(fact, f"{fact.army.name} {did}.", Seen.ALL, fact.setting.hidden)


@worded.register
def _took_effect(fact: facts.TookEffect) -> Event:
    text = f"{fact.spell.name} took effect for {fact.army.name}: {fact.spell.describe()}."
    if fact.spell.damage and fact.army.stance is Stance.RETREAT:
        text += " The retreat halved its damage."
    return _harm(fact, text, fact.setting.hidden)


@worded.register
def _spell_undone(fact: facts.SpellUndone) -> Event:
    regained = f"{fact.enemy.name} got back {amount(-fact.damage, 'Might')}"
    text = f"The {fact.army.stance} of {fact.army.name} broke off the spell, and {regained}."
    return _harm(fact, text, reveals=True)


@worded.register
def _deed_done(fact: facts.DeedDone) -> Event:
    name, effect = fact.deed.name(), f"{change(fact.bonus)} for {fact.army.name}, for a round"
    text = f"{capitalised(name)} ({effect})."
    told = event(fact, text, Seen.ALL, bonus=fact.bonus / POINT)
    return replace(told, characters=fact.deed.credited)


@worded.register
def _turned_away(fact: facts.TurnedAway) -> Event:
    did = "began to retreat" if fact.kind == "retreat" else "turned and ran"
    return event(fact, f"{fact.army.name} {did}.", Seen.ALL, reveals=True)


@worded.register
def _bid_made(fact: facts.BidMade) -> Event:
    army, bid, seen = fact.army, fact.bid, known(fact.state, fact.army.side, fact.setting)
    points = {"strategy": bid.strategy, "magic": bid.magic, "gamble": bid.gamble}
    words = f"{bid.strategy} Strategy", f"{bid.magic} Magic", f"a gamble of {bid.gamble}"
    spent = listed(each for each, by in zip(words, points.values(), strict=True) if by) or "nothing"
    total = might.effective_might(seen, army.side, bid)
    unsure = less_missile_fire(army, fact.setting)
    text = f"{army.name} bid {spent}, for an effective Might of {with_plus(total)}{unsure}."
    told = private(fact, text, True, **points, effective_might=total / POINT)
    working = (*might_working(seen, army.side), *changes(might.bid_terms(bid)))
    return replace(told, working=working, units=(IDS[army.side],))


@worded.register
def _compared(fact: facts.Compared) -> Event:
    totals = [might.effective_might(fact.state, side, fact.bids[side]) for side in SIDES]
    score, winner = " against ".join(map(with_plus, sorted(totals, reverse=True))), fact.winner
    if fact.kind == "score":
        numbers = {IDS[side]: totals[side] / POINT for side in SIDES}
        return Event(fact.kind, f"Effective Might was {score}.", Seen.GM, winner, (), numbers)
    result = "The round was tied" if winner is None else f"{fact.state.names[winner]} won the round"
    text = f"{result}." if fact.setting.hidden else f"{result}, {score}."
    return Event(fact.kind, text, Seen.ALL, winner, reveals=True)


@worded.register
def _gamble_lost(fact: facts.GambleLost) -> Event:
    lost = f"{fact.army.name} lost the gamble of {fact.points} Might"
    return private(fact, f"{lost}, leaving {figure(fact.army.might)}.", lost=fact.points)


@worded.register
def _dealt(fact: facts.Dealt) -> Event:
    name, damage = fact.army.name, amount(fact.damage, "damage") if fact.damage else "no damage"
    if fact.kind == "damage":
        return _harm(fact, f"{name} dealt {damage} to {fact.enemy.name}.", fact.setting.hidden)
    if fact.kind == "passive combat":
        return _harm(fact, f"The missiles of {name} did {damage}.", reveals=True)
    text = f"{name} killed {amount(fact.damage, 'Might')} at the foot of the walls."
    return _harm(fact, text, reveals=True)


@worded.register
def _altered(fact: facts.Altered) -> Event:
    """A hidden army alone is told, or its enemy could work out the Magic that it adds."""
    names, damage = [name for name, _ in fact.terms], max(0, fact.damage + sums.total(fact.terms))
    changed = f"from {figure(fact.damage)} to {figure(damage)}"
    text = f"{listed(dict.fromkeys(names))} changed the damage dealt by {fact.army.name} {changed}."
    working = f"{with_plus(fact.damage)} by the book", *changes(fact.terms)
    return replace(private(fact, text, fact.setting.hidden), working=working)


@worded.register
def _spent(fact: facts.Spent) -> Event:
    did, what = ("saved", "Might") if fact.kind == "healing" else ("added", "damage")
    text = f"{fact.army.name} {did} {amount(fact.magic, what)} with Magic."
    return private(fact, text, magic=fact.magic / POINT)


@worded.register
def _wavered(fact: facts.Wavered) -> Event:
    why = f"{amount(fact.damage, 'damage')} against Morale {with_plus(morale(fact.army))}"
    text = f"{fact.army.name} wavered ({why}), and {amount(fact.fled, 'Might')} fled."
    told = private(fact, text, fled=fact.fled / POINT)
    return replace(told, working=changes(house_rules.on_morale(fact.army)))


@worded.register
def _weakened(fact: facts.Weakened) -> Event:
    fall = f"from {figure(fact.might_before)} to {figure(fact.army.might)}"
    text = f"The Might of {fact.army.name} fell {fall}."
    return private(fact, text, might=fact.army.might / POINT)


@worded.register
def _lost(fact: facts.Lost) -> Event:
    old, new = fact.before, fact.army
    lost, dead = new.lost - old.lost, new.dead - old.dead
    cause = "to fear" if fact.kind == "fear" else "in a failed gamble"
    cause = f"to {fact.spell.name}" if fact.spell else cause
    split = f" ({figure(dead)} of it dead)" if 0 < dead < lost else ""
    text = f"{new.name} lost {amount(lost, 'Might')} {cause}{split}, leaving {figure(new.total)}."
    return private(fact, text, fact.setting.hidden, lost=lost / POINT)


@worded.register
def _sighted(fact: facts.Sighted) -> Event:
    looks = band_name(fact.army.total, fact.setting.options.might_band)
    text = f"The Might of {fact.army.name} now looked to be {looks}."
    return event(fact, text, Seen.outside(fact.army.side), reveals=True)


@worded.register
def _fell(fact: facts.Fell) -> Event:
    army, what = fact.army, "was destroyed" if fact.fate == "destroyed" else fact.fate
    told = event(
        fact, f"{army.name} {what}, with {listed(army.characters)} in its ranks.", Seen.ALL
    )
    return replace(told, units=(IDS[army.side],), characters=army.characters)
