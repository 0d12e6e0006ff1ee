"""The events that a battle can tell. Each rule words its own."""

from collections.abc import Sequence

from warroom.engine.events import Event
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book.state import Figure
from warroom.text.wording import listed

KINDS = (
    *("initiative", "advantage", "move", "obstacle", "boarding", "roaming", "ambush"),
    *("shot", "throw", "hand-to-hand", "no shot", "scatter", "blast", "mine", "mine laid"),
    *("no damage", "scratch", "injury", "kill", "wreck", "healing", "repair"),
    *("morale", "flight", "panic", "rally", "commander lost", "shock", "objective"),
)


def with_characters(text: str, figures: Sequence[Figure]) -> str:
    """A text of death or flight, which goes on to name the characters that it has left out."""
    unnamed = (name for f in figures for name in f.characters if f"{name} ({f.id})" not in text)
    return f"{text} With it: {names}." if (names := listed(unnamed)) else text


def event(
    kind: str,
    text: str,
    figures: Sequence[Figure],
    working: Sequence[str] = (),
    numbers: dict[str, float] | None = None,
    reveals: bool = False,
) -> Event:
    """What everyone sees happen to some figures, of which the first acted."""
    ids = tuple(each.id for each in figures)
    characters = tuple(name for each in figures for name in each.characters)
    side = figures[0].side
    return Event(kind, text, Seen.ALL, side, (*working,), numbers or {}, ids, characters, reveals)
