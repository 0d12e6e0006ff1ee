"""A battle's append-only record, and what can be read from it without any rule code."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from warroom.engine.errors import WarroomError
from warroom.play import difference
from warroom.play.entries import (
    Answer,
    Briefing,
    Checkpoint,
    Edit,
    Entry,
    Header,
    Postures,
    Remark,
    Ruling,
    Undo,
)

Snapshot = dict[str, Any]
"""A checkpoint's "state", "picture", "party" and "impression", as plain data."""


class Damaged(WarroomError):
    """A record whose entries do not fit together."""

    def __init__(self, index: int, fault: str) -> None:
        super().__init__(f"Entry {index + 1} of this battle {fault}. Use another copy of it.")
        self.index = index


class Record:
    """Entries are only ever added. One with `back_to` sends play on from that earlier entry.

    So the record is a tree, and `line` is the branch that the battle is now on.
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: list[Entry] = []
        self.line: list[int] = []
        self.checkpoints: list[int] = []
        """The checkpoints that no undo has dropped, oldest first. Moment N is the Nth of them."""
        self.steps: list[int] = []
        """The answers, acts and rulings, not yet undone, that an undo can go back to."""
        self.plans: list[int] = []
        """The briefings, postures and bots' reviews that no undo has dropped."""
        self.remarks: list[int] = []
        self.times_answered: Counter[tuple[str, str]] = Counter()
        self.undos = 0
        self.sealed = False
        """Its secrets stay kept when the battle is over, as in the players' report."""
        for entry in entries:
            self.append(entry)
        if not self.entries or not isinstance(self.entries[0], Header):
            raise Damaged(0, "is not a header")
        self.header = self.entries[0]

    def append(self, entry: Entry) -> None:
        index = len(self.entries)
        if isinstance(entry, Edit | Ruling | Undo):
            if not 0 < entry.back_to < index:
                raise Damaged(index, "goes back to an entry that is not there")
            self._go_back(entry.back_to)
        self.entries.append(entry)
        if isinstance(entry, Undo):
            self.undos += not entry.unseen
        elif isinstance(entry, Remark):
            self.remarks.append(index)
        else:
            self._extend_line(index)
        if isinstance(entry, Answer):
            self.times_answered[entry.clock, entry.key] += 1

    def _extend_line(self, index: int) -> None:
        self.line.append(index)
        entry = self.entries[index]
        if isinstance(entry, Briefing | Postures) or (isinstance(entry, Answer) and entry.review):
            self.plans.append(index)
        match entry:
            case Checkpoint():
                self.checkpoints.append(index)
            case Answer(follows=False) | Edit(follows=False) | Ruling():
                self.steps.append(index)
            case Briefing(follows=False) | Postures(follows=False):
                self.steps.append(index)

    def revise(self, entry: Edit | Ruling) -> None:
        """Goes back for an act or a ruling, and keeps the plans that people have given since."""
        since = [
            each for each in self.after(entry.back_to) if isinstance(each, Briefing | Postures)
        ]
        self.append(entry)
        for each in since:
            self.append(replace(each, follows=True))

    def postures(self, side: int | None) -> Postures | None:
        """Those that a side was last given."""
        given = (self.entries[index] for index in reversed(self.plans))
        return next((e for e in given if isinstance(e, Postures) and e.side == side), None)

    def _go_back(self, index: int) -> None:
        """The entry may lie on a branch that was left, as when an edit is undone."""
        branch = []
        while self.line[bisect_right(self.line, index) - 1] != index:
            entry = self.entries[index]
            if not isinstance(entry, Undo | Remark):
                branch.append(index)
            index = entry.back_to if isinstance(entry, Edit | Ruling | Undo) else index - 1
        for indexes in (self.line, self.checkpoints, self.steps, self.plans):
            del indexes[bisect_right(indexes, index) :]
        for each in reversed(branch):
            self._extend_line(each)

    def since(self, index: int) -> Iterator[Entry]:
        """The line from an entry on, read only as far as it is wanted."""
        places = range(bisect_left(self.line, index), len(self.line))
        return (self.entries[self.line[place]] for place in places)

    def after(self, index: int) -> list[Entry]:
        return [*self.since(index + 1)]

    def moment(self, upto: int | None = None) -> int:
        """The number of the last checkpoint, or of the last at or before an entry."""
        after = len(self.checkpoints) if upto is None else bisect_right(self.checkpoints, upto)
        if not after:
            raise Damaged(len(self.entries) - 1, "has no checkpoint before it")
        return after - 1

    def checkpoint(self, upto: int | None = None) -> tuple[int, Checkpoint]:
        return self._at_moment(self.moment(upto))

    def _at_moment(self, number: int) -> tuple[int, Checkpoint]:
        entry = self.entries[index := self.checkpoints[number]]
        assert isinstance(entry, Checkpoint)
        return index, entry

    def snapshot(self, upto: int | None = None) -> Snapshot:
        return next(self.snapshots(self.moment(upto)))[2]

    def snapshots(self, first: int = 0) -> Iterator[tuple[int, Checkpoint, Snapshot]]:
        """The checkpoints from a moment on. The data is changed in place from one to the next."""
        if not 0 <= first < len(self.checkpoints):
            return
        start, data = first, Snapshot()
        while start and not self._at_moment(start)[1].whole:
            start -= 1
        for number in range(start, len(self.checkpoints)):
            index, checkpoint = self._at_moment(number)
            data = _advance(data, index, checkpoint)
            if number >= first:
                yield index, checkpoint, data


def _advance(data: Snapshot, index: int, checkpoint: Checkpoint) -> Snapshot:
    try:
        if checkpoint.whole:
            data = msgspec.json.decode(checkpoint.whole)
            return {
                "state": data["state"],
                "picture": data["picture"],
                "party": data.get("party", {}),
                "impression": data.get("impression"),
            }
        if not data:
            raise Damaged(index, "has no state before it")
        difference.apply(data, checkpoint.changes)
    except (msgspec.DecodeError, LookupError, TypeError):
        raise Damaged(index, "does not fit the state before it") from None
    return data
