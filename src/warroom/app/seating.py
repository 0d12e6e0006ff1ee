"""Who plays each seat of a battle, and what is played without asking. Both fronts share it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

import msgspec

from warroom.bots import opponents
from warroom.engine.acts import StandingOrders
from warroom.engine.choices import Bot
from warroom.engine.errors import Illegal
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.play.questions import Question
from warroom.play.views import Offer
from warroom.text.parsing import look_up

BOTH_SIDES = (Seat.SIDE1, Seat.SIDE2)
PLAYING = (*BOTH_SIDES, Seat.GM)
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

    def log_change(self, battle: Battle, new: "Control") -> None:
        """Logs a change of seats that shows a player the secrets that were kept from them."""
        left_solo = self.solo not in (None, new.solo)
        uncovered = self.shared and new.viewer is Seat.GM
        if (left_solo or uncovered) and not battle.outcome:
            battle.remark("A player changed seats, and may have seen any secret.")

    @property
    def people(self) -> tuple[Seat, ...]:
        """The sides that no bot plays."""
        return tuple(seat for seat in BOTH_SIDES if seat not in self.bots)

    @property
    def viewer(self) -> Seat:
        """Whose view the host's screen shows. Two who share it see only what both may know."""
        return self.solo or (Seat.AUDIENCE if self.shared else Seat.GM)

    @property
    def rolled(self) -> set[Seat]:
        """All whose dice are rolled unasked. In a solo game the GM's may tell the bot's secrets."""
        return {*self.dice, *self.bots, *([Seat.GM] if self.solo else [])}

    def players(self) -> dict[Seat, Bot]:
        return {seat: opponents.bot(name) for seat, name in self.bots.items()}

    def after_act(self, act: Offer) -> Self:
        """A side that gives its units standing orders means them to be carried out unasked."""
        seat = Seat.of(act.side)
        if not isinstance(act.gesture, StandingOrders) or seat in self.routine:
            return self
        return replace(self, routine=(*self.routine, seat))

    def running_on(self, seats: Collection[Seat]) -> Self:
        """The same, but these seats are asked only real decisions."""
        return replace(self, dice=(*self.dice, *seats), routine=(*self.routine, *seats))

    def keeping(self, seats: Collection[Seat]) -> Self:
        """For the next battle, in which only these sides keep their bots and links."""
        bots = {seat: bot for seat, bot in self.bots.items() if seat in seats}
        links = tuple(seat for seat in self.links if seat in seats)
        return replace(self, bots=bots, links=links, solo=self.solo if bots else None)

    def answers(self, question: Question) -> bool:
        """Whether the question is answered without waiting for a person."""
        if question.kind is Kind.DICE:
            return question.seat in self.rolled
        return question.seat in self.bots or (question.routine and question.seat in self.routine)

    def play_on(
        self, battle: Battle, beats: int, *, asked: bool = False, bots_decide: bool = True
    ) -> None:
        """Gives all that it `answers`, for so many beats at most. `asked` is as in `Battle`."""
        bots = self.players() if bots_decide else {}
        routine = [seat for seat in self.routine if seat not in self.bots]
        battle.play_on(bots, dice=self.rolled, routine=routine, beats=beats, asked=asked)


FINISHING = Control(bots=dict.fromkeys(PLAYING, opponents.DRILL.name))
"""Plays a battle to its end."""
