"""Who plays each seat of a battle. The terminal reads and writes the same note in the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

import msgspec

from warroom.bots import opponents
from warroom.engine.acts import ActKind
from warroom.engine.errors import Illegal
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.play.questions import Question
from warroom.play.views import Offer
from warroom.text.parsing import look_up

PLAYING = (Seat.SIDE1, Seat.SIDE2, Seat.GM)
"""The seats that can be asked a question."""


@dataclass(frozen=True)
class Control:
    """A side that has neither a bot nor a link is played by the GM."""

    bots: dict[Seat, str] = field(default_factory=dict)
    links: tuple[Seat, ...] = ()
    dice: tuple[Seat, ...] = ()
    """The seats whose dice are rolled for them."""
    routine: tuple[Seat, ...] = ()
    """The seats whose standing answers are given for them."""
    solo: Seat | None = None
    """The side of a lone player, who has the GM's powers and only that side's sight."""
    shared: bool = False
    """One device is passed between the sides."""

    @classmethod
    def noted(cls, note: object, battle: Battle) -> Self:
        """Until the GM says otherwise, the many dice of a map are rolled for everyone.

        Raises `ValueError` for a note that is damaged, or names a bot that is not installed.
        """
        if note is None:
            return cls(dice=PLAYING if battle.board else ())
        control = msgspec.convert(note, cls)
        for name in control.bots.values():
            look_up(name, opponents.BOTS, "a bot")
        return control

    def check(self, battle: Battle) -> None:
        """Raises `WarroomError` if the battle cannot be played so."""
        for name in self.bots.values():
            opponents.bot(name)
        players = [*self.bots, *self.links, *([self.solo] if self.solo else [])]
        if any(seat.side is None for seat in players) or len(set(players)) < len(players):
            raise Illegal("Give side1 and side2 at most one each of a bot, a link or solo play.")
        if self.solo and not self.bots:
            raise Illegal("A solo player needs a bot on the other side. Choose one.")
        if self.shared and players:
            raise Illegal("A device is shared by two people. Take away the bots and links.")
        if self.bots and battle.rules.needs_people:
            raise Illegal(battle.rules.needs_people)

    @contextmanager
    def logging_reopening(self, battle: Battle) -> Iterator[None]:
        """Logs an undo or a ruling that reopens a battle whose end showed players its secrets."""
        was_over = battle.outcome
        yield
        players = self.solo or self.shared or self.links
        if was_over and not battle.outcome and players and battle.rules.keeps_secrets:
            battle.remark("The end of the battle was taken back, after it had shown every secret.")

    def following(self, act: Offer) -> Self:
        """A side that gives its units standing orders means them to be carried out unasked."""
        standing = act.kind is ActKind.ORDER and any(each.name == "units" for each in act.form)
        seat = Seat.of(act.side)
        if not standing or seat in self.routine:
            return self
        return replace(self, routine=(*self.routine, seat))

    def answers(self, question: Question) -> bool:
        """Whether the question is answered without waiting for a person."""
        if question.seat in self.bots:
            return True
        if question.kind is Kind.DICE:
            return question.seat in self.dice
        return question.routine and question.seat in self.routine
