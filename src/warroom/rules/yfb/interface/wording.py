"""The referee's words for a round. An event that holds a side's numbers goes to `setting.seen`."""

from collections.abc import Callable, Iterable, Iterator

from warroom.engine.events import Event
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.rules.yfb.book import magic, might
from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.secrets import band_name, known
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Bid, Fight, Stance, State
from warroom.rules.yfb.scenario.points import POINT, amount, change, figure
from warroom.rules.yfb.scenario.spells import Spell
from warroom.text.wording import listed, with_plus

KINDS = (
    *("fear", "spell", "dispel", "counterspell", "spell effect", "spell losses", "deed", "bid"),
    *("retreat", "rout", "round", "tie", "score", "gamble", "added damage", "damage", "healing"),
    *("flight", "losses", "sighting", "peril", "fall", "spell undone"),
)

IDS = "side1", "side2"
"""Armies fight whole, so each is the one unit of its side."""


def tell_each(table: Table, events: Callable[[], Iterable[Event]]) -> None:
    """Several events, none of which is worded unless the table listens."""

    def each() -> None:
        for event in events():
            table.tell(lambda: event)  # noqa: B023 (it is called at once)

    table.tell(each)


def harm(kind: str, text: str, by: Side, damage: int, reveals: bool = True) -> Event:
    """Damage dealt, which both sides see."""
    numbers = {"inflicted": damage / POINT}
    return Event(kind, text, Seen.ALL, by, (), numbers, (IDS[by], IDS[1 - by]), reveals=reveals)


def cast(army: Army, spell: Spell | None, setting: Setting) -> Event | None:
    if spell is None:
        return None
    text = f"{army.name} cast {spell.name}, for {spell.cost} Magic."
    side = army.side
    cost: dict[str, float] = {"cost": spell.cost}
    return Event("spell", text, Seen.ALL, side, (), cost, (IDS[side],), reveals=setting.hidden)


def stopped(
    state: State, side: Side, spell: Spell, counter: Spell | None, setting: Setting
) -> Event:
    name = state.armies[1 - side].name
    if counter:
        text = f"{name} stopped {spell.name} with {counter.name}."
        return Event("counterspell", text, Seen.ALL, 1 - side, reveals=setting.hidden)
    text = f"{name} dispelled {spell.name}, for {amount(magic.dispel_price(spell), 'Magic')}."
    return Event("dispel", text, Seen.ALL, 1 - side, reveals=setting.hidden)


def took_effect(state: State, side: Side, spell: Spell, setting: Setting) -> Event:
    army = state.armies[side]
    text = f"{spell.name} took effect for {army.name}: {spell.describe()}."
    if spell.damage and army.stance is Stance.RETREAT:
        text += " The retreat halved its damage."
    return harm("spell effect", text, side, magic.spell_damage(army, spell), setting.hidden)


def leaving(
    army: Army, stance: Stance, enemy: Army, spared: Army, setting: Setting
) -> Iterator[Event]:
    if stance is not army.stance:
        did = "began to retreat" if stance is Stance.RETREAT else "turned and ran"
        yield Event(stance.value, f"{army.name} {did}.", Seen.ALL, army.side, reveals=True)
    if back := spared.might - enemy.might:
        regained = f"{enemy.name} got back {amount(back, 'Might')}"
        text = f"The {stance} of {army.name} broke off the spell, and {regained}."
        yield harm("spell undone", text, army.side, -back)
        yield from sighting(enemy, spared, setting)


def might_working(state: State, side: Side) -> Iterator[str]:
    yield f"{with_plus(state.armies[side].might)} actual Might"
    yield from (f"{change(by)}: {name}" for name, by in might.modifiers(state, side))


def clash(
    state: State, bids: tuple[Bid, Bid], after: State, setting: Setting, table: Table
) -> None:
    tell_each(table, lambda: _clash(state, bids, after, setting))


def _clash(state: State, bids: tuple[Bid, Bid], after: State, setting: Setting) -> Iterator[Event]:
    for army, bid in zip(state.armies, bids, strict=True):
        yield _bid(known(state, army.side, setting), army.side, bid, setting)
    totals = [might.effective_might(state, side, bids[side]) for side in SIDES]
    score = " against ".join(map(with_plus, sorted(totals, reverse=True)))
    winner = after.winner
    result = (
        "The round was tied" if winner is None else f"{after.armies[winner].name} won the round"
    )
    kind = "tie" if winner is None else "round"
    text = f"{result}." if setting.hidden else f"{result}, {score}."
    yield Event(kind, text, Seen.ALL, winner, reveals=True)
    if setting.hidden:
        numbers = {IDS[side]: totals[side] / POINT for side in SIDES}
        yield Event("score", f"Effective Might was {score}.", Seen.GM, winner, (), numbers)
    for old, army, bid in zip(state.armies, after.armies, bids, strict=True):
        if bid.gamble and army.side != winner:
            left = figure(army.might)
            text = f"{army.name} lost the gamble of {bid.gamble} Might, leaving {left}."
            yield Event(
                "gamble", text, setting.seen(army.side), army.side, (), {"lost": bid.gamble}
            )
            yield from notices(old, army, setting)
    siege = state.siege
    if siege and siege.sheltered and siege.fight is Fight.ESCALADE and not after.besieged.sheltered:
        text = f"{after.armies[1 - siege.garrison].name} gained the battlements."
        yield Event("battlements", text, Seen.ALL, 1 - siege.garrison)


def _bid(seen: State, side: Side, bid: Bid, setting: Setting) -> Event:
    """From what the side knows, as its fliers' penalty would count the enemy's archers for it."""
    army, total = seen.armies[side], might.effective_might(seen, side, bid)
    parts = (
        ("Strategy", POINT * bid.strategy),
        ("Magic", POINT * bid.magic),
        ("the gamble", bid.gamble),
    )
    told = f"{bid.strategy} Strategy", f"{bid.magic} Magic", f"a gamble of {bid.gamble}"
    spent = listed(words for words, (_, by) in zip(told, parts, strict=True) if by) or "nothing"
    unsure = ", less the enemy's missile fire" * bool(setting.hidden and army.aerial)
    text = f"{army.name} bid {spent}, for an effective Might of {with_plus(total)}{unsure}."
    rows = (*parts, (bid.stance.value, might.LEAVING[bid.stance]))
    working = (*might_working(seen, side), *(f"{change(by)}: {name}" for name, by in rows if by))
    numbers: dict[str, float] = {"strategy": bid.strategy, "magic": bid.magic, "gamble": bid.gamble}
    numbers["effective_might"] = total / POINT
    return Event(
        "bid", text, setting.seen(side), side, working, numbers, (IDS[side],), reveals=True
    )


def added(army: Army, spent: int, setting: Setting) -> Event:
    text = f"{army.name} added {amount(spent, 'damage')} with Magic."
    numbers = {"magic": spent / POINT}
    return Event("added damage", text, setting.seen(army.side), army.side, (), numbers)


def damage(state: State, side: Side, wound: int, setting: Setting) -> Event | None:
    if not all(army.might for army in state.armies):
        return None
    dealt = amount(wound, "damage") if wound else "no damage"
    text = f"{state.armies[1 - side].name} dealt {dealt} to {state.armies[side].name}."
    return harm("damage", text, 1 - side, wound, setting.hidden)


def aftermath(
    state: State, healed: tuple[int, int], after: State, setting: Setting, table: Table
) -> None:
    def events() -> Iterator[Event]:
        for old, saved, new in zip(state.armies, healed, after.armies, strict=True):
            yield from _aftermath(old, saved, new, setting)
            yield from notices(old, new, setting)

    tell_each(table, events)


def _aftermath(old: Army, saved: int, new: Army, setting: Setting) -> Iterator[Event]:
    side, seen = old.side, setting.seen(old.side)
    if saved:
        text = f"{old.name} saved {amount(saved, 'Might')} with Magic."
        yield Event("healing", text, seen, side, (), {"magic": saved / POINT})
    if fled := new.fled - old.fled:
        why = f"{amount(old.wound - saved, 'damage')} against Morale {with_plus(morale(old))}"
        text = f"{old.name} wavered ({why}), and {amount(fled, 'Might')} fled."
        yield Event("flight", text, seen, side, (), {"fled": fled / POINT})
    if new.might != old.might:
        text = f"The Might of {old.name} fell from {figure(old.might)} to {figure(new.might)}."
        yield Event("losses", text, seen, side, (), {"might": new.might / POINT})


def losses(
    kind: str, cause: str, state: State, after: State, setting: Setting, table: Table
) -> None:
    """Tells each side what something has cost it; `cause` reads like "to fear"."""

    def events() -> Iterator[Event]:
        for old, new in zip(state.armies, after.armies, strict=True):
            yield from _losses(kind, cause, old, new, setting)
            yield from notices(old, new, setting)

    tell_each(table, events)


def _losses(kind: str, cause: str, old: Army, new: Army, setting: Setting) -> Iterator[Event]:
    if not (lost := new.lost - old.lost):
        return
    fled, dead = new.fled - old.fled, new.dead - old.dead
    split = f" ({figure(dead)} of it dead)" if fled and dead else ""
    left = figure(new.total)
    text = f"{old.name} lost {amount(lost, 'Might')} {cause}{split}, leaving {left}."
    seen, numbers = setting.seen(old.side), {"lost": lost / POINT}
    yield Event(kind, text, seen, old.side, (), numbers, reveals=setting.hidden)


def sighting(old: Army, new: Army, setting: Setting) -> Iterator[Event]:
    was, now = (band_name(each.total, setting.options.might_band) for each in (old, new))
    if setting.hidden and was != now and new.total:
        text = f"The Might of {new.name} now looked to be {now}."
        yield Event("sighting", text, Seen.outside(new.side), new.side, reveals=True)


def notices(old: Army, new: Army, setting: Setting) -> Iterator[Event]:
    """What the enemy can see of a change in Might, and a reminder of each character for the GM."""
    yield from sighting(old, new, setting)
    if new.characters and (lost := new.lost - old.lost):
        share = f"{figure(lost)} of {amount(old.total, 'Might')}" if new.total else "all its Might"
        for name in new.characters:
            text = f"{new.name} lost {share}. What of {name}?"
            yield Event("peril", text, Seen.GM, new.side, characters=(name,))


def fallen(state: State) -> Iterator[Event]:
    """Names the characters of an army that did not keep the field."""
    for army in state.armies:
        if army.characters and (fate := state.fate(army.side)):
            what = "was destroyed" if fate == "destroyed" else fate
            text = f"{army.name} {what}, with {listed(army.characters)} in its ranks."
            units = (IDS[army.side],)
            yield Event("fall", text, Seen.ALL, army.side, units=units, characters=army.characters)
