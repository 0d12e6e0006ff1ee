"""What became of the player characters and the named leaders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warroom.engine.events import Reason
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seat, Side
from warroom.files.reports.blocks import Bullets, Paragraph, Passage
from warroom.files.reports.formations import is_one_figure
from warroom.files.reports.happenings import Happening
from warroom.files.reports.seat_history import SeatHistory
from warroom.text.wording import counted, listed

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


def characters(history: SeatHistory, found: Sequence[Happening]) -> list[Character]:
    """The characters in the armies, and anyone else who was credited with a deed."""
    mustered = [
        each
        for side, army in enumerate(history.muster(history.now))
        for each in _of_an_army(army, side, history.units(history.now, side))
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
    army, unit = history.sides[who.side], who.unit
    own = [
        each
        for each in found
        if who.name in each.event.characters and (who.side == each.event.side or not each.deed)
    ]
    yield Passage(who.name, strong=True)
    counters = history.counters(history.now)
    alone = unit and who.condition and is_one_figure([counters.get(key) for key in unit.ids])
    place = f"{unit.name} ({army})" if unit else army
    yield Passage(f"fought {'as' if alone else 'with'} {place}, {_ending(history, who)}.")
    if deeds := [each for each in own if each.deed]:
        when = listed(dict.fromkeys(each.turn for each in deeds))
        yield Passage(f"{counted(len(deeds), 'deed')} of note: {when.lower()}.")
    reminders = [each for each in own if each.reminder and history.seat is Seat.GM]
    if reminders and _OWN_FATES.get(who.condition) != _KILLED:
        last = reminders[-1].line
        # A stored battle may ask about a whole party in one line.
        asked = last.event.text.replace(listed(last.event.characters), who.name)
        yield Passage(f"{last.clock}: {asked}", secret=last.tells_a_secret)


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
