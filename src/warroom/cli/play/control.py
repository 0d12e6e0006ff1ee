"""Who plays each seat. It is kept beside the battle, where the web table reads it too."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

import msgspec
from msgspec import Struct

from warroom.bots import roster
from warroom.engine.battle import Battle
from warroom.engine.choices import Bot
from warroom.engine.errors import WarroomError
from warroom.engine.seats import SIDES, Seat
from warroom.engine.words import look_up
from warroom.library.store import Library

NOTE = "control"
PERSON = "you"
_PEOPLE = (PERSON, "me", "person", "human")


class Control(Struct):
    bots: dict[Seat, str] = {}
    dice: set[Seat] = set()
    """Seats whose dice are rolled for them."""
    routine: set[Seat] = set()
    """Seats whose standing answers are given for them."""
    solo: Seat | None = None
    """The side of a person who plays against a bot."""
    referee: bool = False
    """One person runs the table, and sees every secret."""

    @classmethod
    def recall(cls, library: Library, number: int) -> Self:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(library.note(number, NOTE), cls)
        return cls()

    def remember(self, library: Library, number: int) -> None:
        """What else the web table keeps in the note stays as it is."""
        ours = msgspec.to_builtins(self, order="deterministic")
        library.set_note(number, NOTE, (library.note(number, NOTE) or {}) | ours)

    def seat(self, names: str) -> None:
        """Reads "you,drill". A single bot takes the second side."""
        known = dict.fromkeys(_PEOPLE, PERSON) | {name: name for name in roster.BOTS}
        try:
            players = [look_up(name, known, "a player") for name in names.split(",")]
        except ValueError as error:
            raise WarroomError(str(error)) from None
        if len(players) > 2:
            raise WarroomError("Name a player for each of two sides, such as you,drill.")
        sides = dict(zip(map(Seat.of, SIDES), [PERSON, *players][-2:], strict=True))
        self.bots = {seat: name for seat, name in sides.items() if name != PERSON}
        self.solo = self.people[0] if len(self.people) == 1 else None

    @contextmanager
    def reseating(self, battle: Battle) -> Iterator[None]:
        """Crossing to a seat whose secrets were hidden is a peek, and is logged as one."""
        before = self.eyes
        yield
        crossed = self.eyes is Seat.GM or (before.side is not None and self.eyes.side is not None)
        if crossed and before not in (self.eyes, Seat.GM) and not battle.outcome:
            battle.remark("A player changed seats, and may have seen the other side's secrets.")

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in map(Seat.of, SIDES) if seat not in self.bots]

    @property
    def players(self) -> dict[Seat, Bot]:
        return {seat: roster.bot(name) for seat, name in self.bots.items()}

    @property
    def eyes(self) -> Seat:
        """Whose view is on the screen. Two people who share it see only what both may know."""
        if self.referee or not self.people:
            return Seat.GM
        return self.people[0] if len(self.people) == 1 else Seat.AUDIENCE
