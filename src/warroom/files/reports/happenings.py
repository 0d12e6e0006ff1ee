"""The events that a seat saw, and which of them are worth telling in the referee's own words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warroom.engine.events import Event
from warroom.engine.seats import Seat
from warroom.files.reports.blocks import Passage
from warroom.play import views
from warroom.play.entries import Edit
from warroom.play.record import Record
from warroom.play.views import Line

GREATEST_HARM, NOVELTY, INTERVENTION = 2.5, 3, 4
"""What each adds to an event's weight."""
REPETITION, LEAST_WEIGHT = 0.5, 0.3
"""What is left of a weight for each like event that is told, and the least that is worth it."""

_BOOKKEEPING = ("outcome", "remark", "edit", "exploit limit")


@dataclass
class Happening:
    moment: int
    line: Line
    by_the_gm: bool
    """It came of an act on the battle as a whole, such as reinforcements."""
    weight: float = 0

    @property
    def event(self) -> Event:
        return self.line.event

    @property
    def turn(self) -> str:
        """The clock without its phase."""
        return self.line.clock.partition(",")[0]

    @property
    def deed(self) -> bool:
        return self.event.kind == "deed"

    @property
    def reminder(self) -> bool:
        """Whether it only asks the players what became of a character, and so is no news."""
        return bool(self.event.characters) and self.event.text.endswith("?") and not self.deed

    @property
    def passage(self) -> Passage:
        return Passage(self.event.text, self.deed, self.line.tells_a_secret)

    def blows(self) -> Iterator[tuple[str, str, float]]:
        """Who harmed whom, and by how much. The second is "" where the event does not say."""
        first, second, *_ = *self.event.units, "", ""
        for striker, struck, key in ((first, second, "inflicted"), (second, first, "returned")):
            if striker and (harm := self.event.numbers.get(key, 0)) > 0:
                yield striker, struck, harm


def happenings(record: Record, seat: Seat) -> list[Happening]:
    """The events that the seat saw, weighted by the harm they did and by how rare they are."""
    acted = {
        record.moment(index) + 1
        for index in record.line
        if isinstance(entry := record.entries[index], Edit)
        and (entry.seat, entry.unit) == (Seat.GM, None)
    }
    found = [
        Happening(moment, line, moment in acted)
        for moment, lines in enumerate(views.lines_by_moment(record, seat))
        for line in lines
        if line.event.kind not in _BOOKKEEPING
    ]
    harms = [sum(harm for *_, harm in each.blows()) for each in found]
    greatest, times = max(harms, default=0) or 1, Counter(each.event.kind for each in found)
    for each, harm in zip(found, harms, strict=True):
        each.weight = GREATEST_HARM * harm / greatest + NOVELTY / times[each.event.kind]
        each.weight += INTERVENTION * each.by_the_gm
    return found


def highlights(found: Sequence[Happening], most: int) -> list[Happening]:
    """Every deed, and a varied few of the weightiest events. Of equals, the last tells the most."""
    chosen = {place for place, each in enumerate(found) if each.deed}
    told = Counter[str]()

    def worth(place: int) -> tuple[float, int]:
        return found[place].weight * REPETITION ** told[found[place].event.kind], place

    for _ in range(min(most, len(found) - len(chosen))):
        weight, best = max(worth(place) for place in range(len(found)) if place not in chosen)
        if weight < LEAST_WEIGHT and told[found[best].event.kind]:
            break
        chosen.add(best)
        told[found[best].event.kind] += 1
    return [found[place] for place in sorted(chosen)]
