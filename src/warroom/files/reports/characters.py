"""The story of each player character and named leader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from warroom.armies.characters.fates import CARRIED_OFF
from warroom.armies.characters.hooks import HasCharacters
from warroom.armies.characters.model import Health, sheets_of
from warroom.engine.events import Reason
from warroom.engine.picture import CharacterCard
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seat, Seen, Side
from warroom.files.reports.adventures import adventures
from warroom.files.reports.blocks import Bullets, Paragraph, Passage
from warroom.files.reports.formations import is_one_figure
from warroom.files.reports.happenings import Happening
from warroom.files.reports.seat_history import SeatHistory

_KILLED = "was killed"
_OWN_FATES = {
    "dead": _KILLED,
    "killed": _KILLED,
    "fallen": _KILLED,
    "captured": "was captured",
    "fled": "fled",
}
"""The conditions that take a character out of the battle."""
_FATES = {"destroyed": "was destroyed", "captured": "was captured", "fleeing": "was left fleeing"}
"""Any other fate is a verb already, such as "fled" or "surrendered"."""
_BOTH_ARMIES = {
    Reason.BOTH_BROKE: "broke",
    Reason.DESTROYED: "was destroyed",
    Reason.WITHDREW: "withdrew",
}


@dataclass(frozen=True)
class Character:
    name: str
    side: Side
    unit: Muster | None = None
    """None if the seat does not know of it, or it is the whole army."""
    fate: str = ""
    """That of their unit, or else of their army."""
    condition: str = ""
    """Their own, where the rules keep it. It outranks `fate`."""
    card: CharacterCard | None = None
    """A player character's, if the seat can see it."""


def characters(history: SeatHistory, found: Sequence[Happening]) -> list[Character]:
    """The characters in the armies, and anyone else who was credited with a deed."""
    mustered = [
        each
        for side, army in enumerate(history.muster(history.now))
        for each in _of_an_army(army, side, history.units(history.now, side))
    ]
    cards = {(each.name, each.side): each for each in history.picture(history.now).characters}
    mustered = [replace(each, card=cards.pop((each.name, each.side), None)) for each in mustered]
    mustered += [Character(*key, card=card) for key, card in cards.items()]
    carded = {(each.name, each.side) for each in mustered if each.card}
    # A unit that changed sides is mustered in both armies, and its characters are told once.
    mustered = [
        each
        for each in mustered
        if each.card or (each.name, 1 - each.side) not in carded or each.fate != "left"
    ]
    known = {each.name for each in mustered}
    others = {
        name: Character(name, deed.side)
        for deed in (each.event for each in found if each.deed)
        for name in deed.characters
        if deed.side is not None and name not in known
    }
    return [*mustered, *others.values()]


def _of_an_army(army: Muster, side: Side, known: Sequence[Muster]) -> list[Character]:
    """An army's characters. A fact that is labelled with one's name gives their condition."""
    gone = {fact.label: fact.text for fact in army.facts if fact.text in _OWN_FATES}
    found = {
        name: Character(name, side, None, army.fate, gone.get(name, "")) for name in army.characters
    }
    for unit in army.units:
        conditions = {fact.label: fact.text for fact in unit.facts}
        for name in unit.characters:
            if unit.name != army.name and unit in known:
                found[name] = Character(name, side, unit, unit.fate, conditions.get(name, ""))
            else:
                found[name] = Character(name, side, None, army.fate, gone.get(name, ""))
    return [*found.values()]


def fates(history: SeatHistory, cast: Sequence[Character], found: Sequence[Happening]) -> Bullets:
    named = [each for each in found if each.event.characters]
    return Bullets(tuple(Paragraph((*_entry(history, each, named),)) for each in cast))


def _entry(history: SeatHistory, who: Character, found: Sequence[Happening]) -> Iterator[Passage]:
    """Where they fought and how it ended, what they did and suffered, and the GM's last word."""
    army, unit, card = history.sides[who.side], who.unit, who.card
    sides = (who.side, _at_first(history, card).side if card else None, None)
    own = [each for each in found if who.name in each.event.characters and each.event.side in sides]
    if card and (card.skills or card.health != Health.UNHURT or _ruled_on(own)):
        yield from _players_story(history, who, card, own)
        return
    counters = history.counters(history.now)
    alone = unit and who.condition and is_one_figure([counters.get(key) for key in unit.ids])
    place = history.with_side(unit.name, who.side) if unit else army
    yield Passage(who.name, strong=True)
    yield Passage(f"fought {'as' if alone else 'with'} {place}, {_ending(history, who)}.")
    yield from adventures(who.name, own)
    killed = _OWN_FATES.get(who.condition) == _KILLED
    if card and card.awaits_gm and history.seat is Seat.GM and not killed:
        yield Passage("The GM has yet to give their fate.")


def _at_first(history: SeatHistory, card: CharacterCard) -> CharacterCard:
    return next((each for each in history.picture(0).characters if each.id == card.id), card)


def _ruled_on(own: Sequence[Happening]) -> bool:
    return any(each.event.kind == "fate" for each in own)


def _players_story(
    history: SeatHistory, who: Character, card: CharacterCard, own: Sequence[Happening]
) -> Iterator[Passage]:
    """For one whose health is kept on their card. It outranks what the rules say of a figure."""
    first = _at_first(history, card)
    army, secret = history.sides[first.side], card.seen_by is not Seen.ALL
    place = history.with_side(first.unit, first.side)
    began, ended = _stated_health(history, card), Health(card.health)
    told = [*adventures(who.name, own)]
    yield Passage(who.name, strong=True)
    if began is ended and not began.fights and not told:
        yield Passage(f"({army}) took no part, being {began} already.", secret=secret)
    else:
        already = f", already {began}" * (began is not Health.UNHURT)
        turned = f", and later went over to {history.sides[who.side]}" * (first.side != who.side)
        yield Passage(f"went into battle with {place}{already}{turned}.", secret=secret)
        yield from told
        yield Passage(_last_state(history, who, card), secret=secret)
    if card.fate and card.fate != CARRIED_OFF:
        stop = "" if card.fate.endswith((".", "!", "?", "\u201d", '"')) else "."
        yield Passage(f"In the GM's words: {card.fate}{stop}", secret=secret)


def _stated_health(history: SeatHistory, card: CharacterCard) -> Health:
    assert isinstance(history.rules, HasCharacters)
    return sheets_of([card.name], history.rules.character_sheets())[0].health


def _last_state(history: SeatHistory, who: Character, card: CharacterCard) -> str:
    outcome, health, name = history.battle.outcome, Health(card.health), who.name
    if health is Health.DEAD:
        return f"{name} did not live to see the battle's end." if outcome else f"{name} is dead."
    if outcome is None:
        return f"{name} fights on, {health}." if health.fights else f"{name} is {health}."
    if health is Health.CAPTURED:
        return f"{name} ended the battle a prisoner of {history.sides[1 - who.side]}."
    if health is Health.DOWN:
        return f"At the end {name} was carried off the field."
    if outcome.winner is None:
        return f"{name} came through the battle {health}."
    won = outcome.winner == history.sides[who.side]
    return f"{name} came through {health}, to share in the {'victory' if won else 'defeat'}."


def _ending(history: SeatHistory, who: Character) -> str:
    outcome = history.battle.outcome
    if own_fate := _OWN_FATES.get(who.condition):
        return f"and {own_fate}"
    if who.condition and who.fate in (Reason.WITHDREW, Reason.SURRENDERED):
        return f"and {who.fate} {who.condition}"
    if who.condition:
        return f"and {'ended' if outcome else 'is'} {who.condition}"
    if who.fate:
        return f"which {_FATES.get(who.fate, who.fate)}"
    if outcome is None:
        return "and fights on"
    if outcome.winner is not None:
        won = outcome.winner == history.sides[who.side]
        return "and shared in the victory" if won else "and shared in the defeat"
    if befell := _BOTH_ARMIES.get(outcome.reason):
        return f"which held until the army {befell}" if who.unit else f"which {befell}"
    return "and was still on the field at the end"
