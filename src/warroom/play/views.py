"""The one gate between the record and a seat. Nothing is shown unless it names that seat.

When the battle is over there are no more secrets, and every seat is shown what the GM sees.
"""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import merge

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.acts import ActKind, Placement, StandingOrders
from warroom.engine.board import Layout
from warroom.engine.events import Event, Reason
from warroom.engine.forms import Form
from warroom.engine.picture import Picture
from warroom.engine.plans import wording
from warroom.engine.previews import Profile
from warroom.engine.seats import Seat, Seen, Side
from warroom.play.entries import Answer, Briefing, Checkpoint, Header, Postures, Remark
from warroom.play.questions import Question
from warroom.play.record import Damaged, Record, Snapshot


class Verdict(Struct, frozen=True):
    """An outcome, with its winner by name."""

    winner: str | None
    reason: Reason
    text: str


class Offer(Struct, frozen=True):
    """An act that a seat may take now."""

    key: str
    kind: ActKind
    title: str
    form: Form
    side: Side | None
    seen_by: Seen
    gesture: StandingOrders | Placement | None = None
    character: str | None = None


class View(Struct, frozen=True):
    name: str
    rules: str
    sides: tuple[str, ...]
    seat: Seat
    clock: str
    rounds: int
    picture: Picture
    questions: tuple[Question, ...]
    awaited: tuple[Seat, ...]
    can_undo: bool
    outcome: Verdict | None


class Line(Struct, frozen=True):
    """An event in a seat's log."""

    clock: str
    event: Event
    was_secret: bool = False

    @property
    def tells_a_secret(self) -> bool:
        """Whether it shows something that was kept from a side.

        The vaguer event that stands in for a secret is hidden from the GM, and does not count.
        """
        return self.was_secret and self.event.seen_by.admits(Seat.GM)


class Moment(Struct, frozen=True):
    """A step of a replay: the position at a checkpoint, and the events that led to it."""

    number: int
    clock: str
    rounds: int
    picture: Picture
    lines: tuple[Line, ...]


def viewing_seat(record: Record, seat: Seat) -> Seat:
    """The seat whose view this seat gets: its own, or the GM's once the battle is over."""
    return Seat.GM if record.checkpoint()[1].outcome and not record.sealed else seat


def verdict(record: Record) -> Verdict | None:
    if (outcome := record.checkpoint()[1].outcome) is None:
        return None
    sides = record.header.sides
    winner = None if outcome.winner is None else sides[outcome.winner]
    return Verdict(winner, outcome.reason, outcome.sentence(sides))


def picture_for(picture: Picture, seat: Seat) -> Picture:
    panels = (
        replace(panel, gauges=tuple(each for each in panel.gauges if each.seen_by.admits(seat)))
        for panel in picture.panels
    )
    return Picture(
        tuple(panel for panel in panels if panel.gauges),
        tuple(counter for counter in picture.counters if counter.seen_by.admits(seat)),
        tuple(area for area in picture.areas if area.seen_by.admits(seat)),
        tuple(card for card in picture.characters if card.seen_by.admits(seat)),
        picture.turn_order,
    )


def profile_for(profile: Profile, seat: Seat) -> Profile:
    return Profile(
        tuple(gauge for gauge in profile.gauges if gauge.seen_by.admits(seat)),
        tuple(area for area in profile.areas if area.seen_by.admits(seat)),
        profile.targets,
    )


def stored_picture(snapshot: Snapshot, index: int) -> Picture:
    try:
        return msgspec.convert(snapshot["picture"], Picture)
    except msgspec.ValidationError as error:
        raise Damaged(index, f"has a picture that cannot be read ({error})") from None


def _lines(record: Record, seat: Seat, first: int) -> Iterator[Line | Checkpoint]:
    """What led to the moment `first`, and everything since."""
    after = record.checkpoints[first - 1] if first else 0
    clock = record.checkpoint(after)[1].clock.label if first else ""
    later = (each[bisect_right(each, after) :] for each in (record.line, record.remarks))
    for index in merge(*later):
        entry = record.entries[index]
        if isinstance(entry, Checkpoint):
            clock = entry.clock.label
            yield entry
        elif isinstance(entry, Remark):
            yield Line(clock, Event("remark", entry.text, Seen.ALL))
        elif isinstance(entry, Answer):
            if told := _reason(entry, seat, record.header.sides):
                yield Line(clock, told, told.seen_by is not Seen.ALL)
        elif isinstance(entry, Briefing | Postures):
            if (told := _plan_given(entry, record.header)).seen_by.admits(seat):
                yield Line(clock, told, was_secret=True)
        elif isinstance(entry, Event) and entry.seen_by.admits(seat):
            yield Line(clock, entry, entry.seen_by is not Seen.ALL)


def _plan_given(entry: Briefing | Postures, header: Header) -> Event:
    side, layout = header.sides[entry.side], header.board.layout if header.board else Layout.SQUARES
    if isinstance(entry, Postures):
        text = f"Postures of {side}. {wording.tasks(entry.groups, layout) or 'No group has one.'}"
    elif entry.plan is None:
        text = f"The GM leaves {side} to make its own plans."
    elif entry.binding:
        tasks = wording.tasks(entry.plan.groups, layout)
        text = f"The GM gives {side} {wording.titled(entry.plan)}. {tasks}"
    else:
        text = f"The GM makes {side} {entry.plan.temper}."
    return Event("plan", text, Seen.own(entry.side), entry.side)


def _reason(answer: Answer, seat: Seat, sides: tuple[str, ...]) -> Event | None:
    """Why a bot answered so, as far as the seat may be told."""
    text = answer.reason if seat in (Seat.GM, answer.seat) else answer.public_reason
    if not text:
        return None
    side = answer.seat.side
    who = "The GM" if side is None else sides[side]
    seen_by = Seen.ALL if text == answer.public_reason else Seen.own(side)
    return Event("reason", f"{who}: \u201c{text}\u201d", seen_by, side)


class Log:
    """One seat's log. Each reading goes on from the last checkpoint that no undo has dropped."""

    def __init__(self, record: Record, sight: Seat) -> None:
        self._record, self._sight = record, sight
        self._lines: list[Line] = []
        self._read: list[int] = []
        """The checkpoints that were on the line at the last reading."""
        self._lengths = [0]
        """How many lines lead up to none of them, to the first, and so on."""

    def lines(self) -> list[Line]:
        checkpoints = self._record.checkpoints
        # The record is a tree, so all that comes before a checkpoint stands for as long as it does.
        kept = min(len(self._read), len(checkpoints))
        while kept and self._read[kept - 1] != checkpoints[kept - 1]:
            kept -= 1
        del self._read[kept:], self._lengths[kept + 1 :], self._lines[self._lengths[kept] :]
        for line in _lines(self._record, self._sight, kept):
            if isinstance(line, Line):
                self._lines.append(line)
            else:
                self._lengths.append(len(self._lines))
        self._read += checkpoints[kept:]
        return [*self._lines]


def log(record: Record, seat: Seat) -> list[Line]:
    return Log(record, viewing_seat(record, seat)).lines()


def lines_by_moment(record: Record, seat: Seat, first: int = 0) -> Iterator[tuple[Line, ...]]:
    """The lines that led to each moment from `first` on, without the cost of its picture."""
    if not 0 <= first <= record.moment():
        return
    lines: list[Line] = []
    for line in _lines(record, viewing_seat(record, seat), first):
        if isinstance(line, Line):
            lines.append(line)
        else:
            yield tuple(lines)
            lines = []


def moments(record: Record, seat: Seat, first: int = 0) -> Iterator[Moment]:
    """The battle checkpoint by checkpoint, from its start or a later moment. No rule code runs."""
    sight = viewing_seat(record, seat)
    steps = zip(lines_by_moment(record, seat, first), record.snapshots(first), strict=True)
    for number, (lines, (index, checkpoint, data)) in enumerate(steps, first):
        picture = picture_for(stored_picture(data, index), sight)
        clock = lines[-1].clock if lines else checkpoint.clock.label
        yield Moment(number, clock, checkpoint.rounds, picture, lines)
