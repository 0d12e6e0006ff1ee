"""The course of a war, in chapters, each with a map of its marches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from msgspec.structs import replace

from warroom.campaign.interface.wording import ROUTINE
from warroom.campaign.scenario.model import Campaign
from warroom.engine.board import Point
from warroom.engine.picture import Area, Marking
from warroom.engine.seats import Seat, Seen
from warroom.files.reports.blocks import Block, Heading, Paragraph, Passage, RegionMap, aside
from warroom.files.reports.chapters import MOST_CELLS_TO_REDRAW
from warroom.files.reports.chronicle.history import WarHistory
from warroom.files.reports.happenings import Happening
from warroom.text.wording import listed

MOST_CHAPTERS, EVENTFUL_DAYS_TO_A_CHAPTER, MOST_MARCHES_TOLD, MOST_SIGHTINGS_A_DAY = 8, 3, 4, 2
HEADLINES = ("out", "treachery", "battle", "place taken", "siege")
"""The kinds of event that make a day eventful, the greatest first."""

Chapter = Sequence[Happening]


def course(history: WarHistory) -> Iterator[Block]:
    campaign, side = history.setting.campaign, history.seat.side
    fog = side is not None
    stated = history.battle.scenario
    assert isinstance(stated, Campaign)
    # Each map would hold its own copy of a backdrop, so only the first has it.
    yield RegionMap(stated, history.picture(0), "On the eve of the war", fog)
    chapters, unmapped, since = _chapters(history.happenings), list[Happening](), 0
    for chapter in chapters:
        last, day = chapter is chapters[-1], _day(chapter[-1])
        yield Heading(_title(since + 1, chapter), 3)
        yield from _days(history, chapter)
        if marches := _marches_told(history, chapter):
            yield aside(marches)
        unmapped += chapter
        if last or len(campaign.map.rows) * len(campaign.map.rows[0]) <= MOST_CELLS_TO_REDRAW:
            picture = history.picture(history.now if last else chapter[-1].moment)
            sight = (each for each in picture.areas if each.marking is Marking.SIGHT)
            picture = replace(picture, areas=(*sight, *_marches(history, unmapped)))
            fields = (e.at for e in history.known.state.fought if _day(unmapped[0]) <= e.day <= day)
            caption = f"Day {day}, with the marches and battles since the last map"
            yield RegionMap(campaign, picture, caption, fog, (*dict.fromkeys(fields),))
            unmapped = []
        since = day


def _day(happening: Happening) -> int:
    return int(happening.turn.rpartition(" ")[2])


def _chapters(found: Chapter) -> list[Chapter]:
    """All have about as many eventful days, and all but the last end with one."""
    eventful = sorted({_day(each) for each in found if each.event.kind in HEADLINES})
    step = max(EVENTFUL_DAYS_TO_A_CHAPTER, ceil(len(eventful) / MOST_CHAPTERS))
    ends = [0, *eventful[step - 1 : -1 : step], _day(found[-1])] if found else []
    return [[each for each in found if after < _day(each) <= end] for after, end in pairwise(ends)]


def _title(first: int, chapter: Chapter) -> str:
    last = _day(chapter[-1])
    days = f"Days {first} {'and' if last == first + 1 else 'to'} {last}"
    greatest = (e for kind in HEADLINES for e in reversed(chapter) if e.event.kind == kind)
    headline = next((f": {each.event.text.removesuffix('.')}" for each in greatest), "")
    return (f"Day {last}" if first == last else days) + headline


def _days(history: WarHistory, chapter: Chapter) -> Iterator[Paragraph]:
    """Losses and retreats are left to the battles. Only a faction's edition has sightings."""
    for day, events in groupby(chapter, _day):
        told, sightings = [], 0
        for each in events:
            if (kind := each.event.kind) == "sighting" and history.seat is not Seat.GM:
                sightings += 1
                told += [history.passage(each)] * (sightings <= MOST_SIGHTINGS_A_DAY)
            elif kind not in (*ROUTINE, "losses", "retreat"):
                told.append(history.passage(each))
        if told:
            yield Paragraph((Passage(f"Day {day}.", strong=True), *dict.fromkeys(told)))


def _marches_told(history: WarHistory, chapter: Chapter) -> str:
    km = Counter[int]()
    for event in (each.event for each in chapter if each.event.kind == "march"):
        assert event.side is not None
        km[event.side] += int(event.numbers["km"])
    names = history.setting.names
    told = [f"{far:,} km by {names[side]}" for side, far in km.most_common(MOST_MARCHES_TOLD)]
    return f"Marched, by all armies together: {listed(told)}." if told else ""


def _marches(history: WarHistory, chapter: Chapter) -> Iterator[Area]:
    """An army's marches are one arrow for as long as each begins where the last one ended."""
    layout = history.setting.campaign.map.lattice.layout
    paths: dict[tuple[str, int | None], list[list[Point]]] = {}
    for event in (each.event for each in chapter if each.event.kind == "march"):
        hexes = [*map(layout.point, event.working[0].split(", "))]
        own = paths.setdefault((event.units[0], event.side), [])
        if own and own[-1][-1] == hexes[0] and own[-1][-2:-1] != hexes[1:2]:
            own[-1] += hexes[1:]
        else:
            own.append(hexes)
    for (_, side), own in paths.items():
        yield from (Area(Marking.PATH, "", Seen.ALL, (*path,), side=side) for path in own)
