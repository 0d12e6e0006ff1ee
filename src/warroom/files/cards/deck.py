"""A card for each army, and one for each kind of unit in it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.picture import Counter, Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seat, Side
from warroom.engine.words import listed

MOST_TRACKS = 5
"""More like units than this go on to another card."""


class Card(Struct, frozen=True):
    side: Side
    title: str
    subtitle: str
    facts: tuple[Fact, ...]
    counters: tuple[Counter, ...] = ()
    """Each gets a track on which to mark its losses."""
    characters: str = ""


def cards(army: Muster, side: Side, counters: Mapping[str, Counter], seat: Seat) -> Iterator[Card]:
    def facts(muster: Muster) -> tuple[Fact, ...]:
        return tuple(each for each in muster.facts if each.seen_by.admits(seat))

    def characters(muster: Muster) -> str:
        stated = " ".join(f"{each.label} {each.text}" for each in muster.facts)
        return listed(name for name in muster.characters if name not in stated)

    if [unit.name for unit in army.units] == [army.name]:
        army = replace(army, units=(), characters=army.characters + army.units[0].characters)
    yield Card(side, army.name, _with_fate("The army", army), facts(army), (), characters(army))
    alike: dict[tuple[str, str, tuple[Fact, ...], str], list[Counter]] = {}
    for unit in army.units:
        own = [counters[key] for key in unit.ids if key in counters]
        name = unit.name.removesuffix(f" {own[0].id}") if own else unit.name
        if unit.fate != "destroyed":
            kind = name, _with_fate(army.name, unit), facts(unit), characters(unit)
            alike.setdefault(kind, []).extend(each for each in own if each.strength)
    for (name, subtitle, shown, who), own in alike.items():
        for batch in _batches(own):
            yield Card(side, name, subtitle, shown, batch, who)


def _with_fate(words: str, muster: Muster) -> str:
    return f"{words} ({muster.fate})" if muster.fate else words


def _batches(counters: Sequence[Counter]) -> list[tuple[Counter, ...]]:
    """Short tracks stand two abreast."""
    size = MOST_TRACKS * (2 if all(each.full <= 5 for each in counters) else 1)
    return [(*counters[at : at + size],) for at in range(0, len(counters) or 1, size)]
