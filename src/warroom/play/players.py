"""Players who hold part of a side, and whose turn it is to answer that side's question.

A question goes to whoever holds the character or unit that it is for. If several could answer it,
the players are asked in order, and then the side's commander, who holds all the rest. Each is
offered only their own units. One who ends their turn or passes only hands the question on, and the
rules hear of it when nobody is left to ask. Groups that have been given postures count as one
more holder, who is asked first.
"""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from warroom.armies.characters.party import whose_dice
from warroom.engine.choices import Choice, Ending
from warroom.engine.errors import Refused
from warroom.engine.forms import Values
from warroom.engine.seats import Seat
from warroom.play.entries import Answer, Postures
from warroom.play.questions import Pending
from warroom.play.record import Record

COMMANDER = ""
"""In place of a player's id, for whoever has the rest of the side."""
POSTED = "postures"
"""In place of a player's id, for the units that are played by their groups' postures."""


@dataclass(frozen=True)
class Player:
    name: str
    seat: Seat
    """Whose view they get."""
    characters: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    dice: bool = True
    """Their units' dice are rolled for them. Their characters' never are."""
    routine: bool = False
    """Their standing answers are given for them."""


class _Turn(NamedTuple):
    """One holder's part in a side's decision, in one turn of the game."""

    holder: str
    seat: Seat
    key: str
    turn: int
    postures: Postures | None
    """For the groups that have them, which are asked afresh when they change."""


class _Ended(NamedTuple):
    checkpoint: int
    """It stands for as long as no undo drops this checkpoint."""
    values: Values


@dataclass(eq=False)
class Players:
    """Who has passed or ended a turn is not saved, so a battle that is reopened asks again."""

    by_id: Mapping[str, Player] = field(default_factory=dict)
    ready: dict[str, int] = field(default_factory=dict)
    """The last round in which each has had the chance of an exploit."""
    _ended: dict[_Turn, _Ended] = field(default_factory=dict)
    _passed: dict[_Turn, int] = field(default_factory=dict)
    """The checkpoint of the beat in which each last passed."""

    def of_character(self, seat: Seat, character: str | None) -> str:
        holders = (key for key, each in self._on(seat) if character in each.characters)
        return next(holders, COMMANDER)

    def of_unit(self, seat: Seat, unit: str) -> str:
        return next((key for key, each in self._on(seat) if unit in each.units), COMMANDER)

    def divide(self, seat: Seat) -> bool:
        """Whether any of that side's units are a player's."""
        return any(each.units for _, each in self._on(seat))

    def put(self, whole: Pending, record: Record) -> Pending:
        """The question as it is put to whoever's turn it is."""
        if character := whose_dice(whole.key):
            return _for(whole, self.of_character(whole.seat, character))
        if not (self.divide(whole.seat) or _posted(whole.seat, record)):
            return whole
        if not isinstance(choice := whole.about, Choice):
            return _for(whole, self.of_unit(whole.seat, whole.unit))
        holder = next(iter(self._to_ask(whole, choice, record)), COMMANDER)
        part = self._part(whole, choice, holder, record)
        return dataclasses.replace(_for(whole, holder), about=part, prompt=part.prompt)

    def take(self, whole: Pending, put: Pending, answer: Answer, record: Record) -> Answer | None:
        """The answer as the rules are to have it; None if it only hands the question on."""
        answer = replace(answer, player=put.player)
        choice, part = whole.about, put.about
        if not (isinstance(choice, Choice) and isinstance(part, Choice)) or part is choice:
            return answer
        # It is written out in full, as "all who are ready" would mean more to the whole side.
        chosen = part.accept(answer.value)
        ends, passing = part.ends_turn(chosen), choice.passing()
        if ends or (passing is not None and chosen == passing):
            turn, now = _turn(whole, put.player, record), record.checkpoint()[0]
            others = [
                each for each in self._unfinished(whole, choice, record) if each != put.player
            ]
            if others and ends:
                self._ended[turn] = _Ended(now, part.write(chosen))
            elif others:
                self._passed[turn] = now
            if self._to_ask(whole, choice, record) and others:
                return None
            if others:
                chosen = passing
            elif ends:
                chosen = choice.joint_ending(
                    [*self._endings(whole, choice, record), (part, chosen)]
                )
        return replace(answer, value={**choice.write(chosen)})

    def _on(self, seat: Seat) -> list[tuple[str, Player]]:
        return [(key, each) for key, each in self.by_id.items() if each.seat is seat]

    def _given(self, seat: Seat, record: Record) -> dict[str, str]:
        given = {unit: key for key, each in self._on(seat) for unit in each.units}
        return given | dict.fromkeys(_posted(seat, record), POSTED)

    def _part(
        self, whole: Pending, choice: Choice[Any], holder: str, record: Record
    ) -> Choice[Any]:
        given = self._given(whole.seat, record)
        return choice.limited_to(lambda unit: given.get(unit, COMMANDER) == holder)

    def _ending(self, whole: Pending, holder: str, record: Record) -> Values | None:
        ended = self._ended.get(_turn(whole, holder, record))
        return ended.values if ended and ended.checkpoint in record.checkpoints else None

    def _endings(self, whole: Pending, choice: Choice[Any], record: Record) -> list[Ending[Any]]:
        endings = []
        for holder in (POSTED, *dict(self._on(whole.seat)), COMMANDER):
            if (values := self._ending(whole, holder, record)) is not None:
                part = self._part(whole, choice, holder, record)
                with suppress(Refused):  # The GM may have changed what it speaks of.
                    endings.append((part, part.accept(values)))
        return endings

    def _unfinished(self, whole: Pending, choice: Choice[Any], record: Record) -> list[str]:
        """Those who have a unit that could answer, and have not ended their turn, in order."""
        given = self._given(whole.seat, record)
        able = {given.get(unit, COMMANDER) for unit in choice.actors()}
        holders = (each for each in (POSTED, *self.by_id, COMMANDER) if each in able)
        return [each for each in holders if self._ending(whole, each, record) is None]

    def _to_ask(self, whole: Pending, choice: Choice[Any], record: Record) -> list[str]:
        now, holders = record.checkpoint()[0], self._unfinished(whole, choice, record)
        return [each for each in holders if self._passed.get(_turn(whole, each, record)) != now]


def awaits_word(seat: Seat, record: Record) -> bool:
    """Whether a side's groups wait to be told to carry on. Until then, its units are asked."""
    postures = record.postures(seat.side)
    return postures is not None and 0 < postures.last_turn < record.checkpoint()[1].clock.turn


def _posted(seat: Seat, record: Record) -> list[str]:
    if not (postures := record.postures(seat.side)) or awaits_word(seat, record):
        return []
    return [*(unit for group in postures.groups for unit in group.units), *postures.leaders]


def _turn(whole: Pending, holder: str, record: Record) -> _Turn:
    postures = record.postures(whole.seat.side) if holder == POSTED else None
    return _Turn(holder, whole.seat, whole.key, record.checkpoint()[1].clock.turn, postures)


def _for(whole: Pending, holder: str) -> Pending:
    """A player's question has an id of its own, so that a double click cannot end two turns."""
    return dataclasses.replace(whole, id=f"{whole.id}-{holder}", player=holder) if holder else whole
