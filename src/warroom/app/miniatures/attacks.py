"""A whole attack as one step. The record gets the same answers as if each had been asked."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warroom.app.roles import Role
from warroom.app.seating import Control
from warroom.armies.characters.party import whose_dice
from warroom.engine.errors import Malformed, NotOpen, Refused
from warroom.engine.forms import Filled, fill
from warroom.engine.miniatures import Combined, PlayedWithMiniatures, Screen
from warroom.engine.picture import Fact
from warroom.engine.seats import Seat
from warroom.play import replies
from warroom.play.battle import Battle
from warroom.play.entries import Answer, Kind
from warroom.play.questions import Chance, Hits, Pending, Question, Roll
from warroom.text.wording import counted, spoken

MOST_THROWS = 1000


class NextThrow(Struct, frozen=True):
    prompt: str
    dice: str
    low: int
    high: int
    pool: bool
    """It is answered with how many dice succeed, and not with their total."""


def beside_miniatures(battle: Battle) -> bool:
    return isinstance(battle.rules, PlayedWithMiniatures) and not battle.board


def _combined(battle: Battle, question: Question) -> Combined[Any] | None:
    about = battle.pending(question.id).about
    assert isinstance(battle.rules, PlayedWithMiniatures)
    return None if isinstance(about, Chance) else battle.rules.combined(about)


def screen_for(battle: Battle, question: Question) -> Screen | None:
    """None where the question is best asked by itself."""
    if not beside_miniatures(battle):
        return None
    if question.kind is Kind.DICE:
        return Screen(question.prompt) if question.dice and not whose_dice(question.key) else None
    return combined.screen() if (combined := _combined(battle, question)) else None


@dataclass(frozen=True)
class Attack:
    """What one person has filled in on the screen of an open question."""

    role: Role
    control: Control
    question: str
    value: object = None
    throws: Sequence[object] = ()
    """Real dice, in the order in which they are needed."""

    def outlook(self, battle: Battle) -> list[Fact]:
        """Nothing, until the screen is rightly filled in."""
        try:
            _, combined, filled = self._read(battle)
            facts = combined.outlook(filled) if combined else ()
        except Refused:
            return []
        return [each for each in facts if each.seen_by.admits(self.role.seat)]

    def next_throw(self, battle: Battle) -> NextThrow | None:
        """The throw that is needed after `throws`, if any. The battle is left as it is."""
        trial = Battle.resume(battle.record.entries, battle.rules)
        trial.players = deepcopy(battle.players)
        follow_up = self._play(trial, roll=False)
        if extra := len(self.throws) - follow_up.used:
            raise Malformed(f"That is {counted(extra, 'throw')} too many.", "throws")
        if (wanted := follow_up.lacking) is None:
            return None
        prompt, chance = spoken(wanted.prompt), wanted.about
        if isinstance(chance, Hits):
            return NextThrow(prompt, chance.name, 0, chance.count, pool=True)
        assert isinstance(chance, Roll)
        return NextThrow(prompt, chance.name, chance.dice.lowest, chance.dice.highest, pool=False)

    def carry_out(self, battle: Battle, *, roll: bool) -> None:
        """Goes on until a decision, a new turn, or dice that are not this person's to throw.

        With `roll`, the dice beyond `throws` are rolled. Without, the first is left open.
        """
        if self.throws:
            self.next_throw(battle)
        self._play(battle, roll=roll)

    def _play(self, battle: Battle, *, roll: bool) -> "_FollowUp":
        question, combined, filled = self._read(battle)
        follow_up, pending = (
            _FollowUp(self, battle, combined, filled, roll),
            battle.pending(question.id),
        )
        if combined:
            answer = replies.typed(pending, combined.first(filled), battle.record.header.seed)
            battle.answer_onward(pending, answer, follow_up)
        elif thrown := follow_up.thrown(pending, own=True):
            battle.answer_onward(pending, thrown, follow_up)
        return follow_up

    def _read(self, battle: Battle) -> tuple[Question, Combined[Any] | None, Filled]:
        question = next((q for q in self.role.questions(battle) if q.id == self.question), None)
        if question is None:
            raise NotOpen(
                "That question is not open to this seat any more. Look at the table again."
            )
        if (screen := screen_for(battle, question)) is None:
            raise NotOpen("This question has no attack to go with it. Answer it by itself.")
        if len(self.throws) > MOST_THROWS:
            raise Malformed(f"The limit is {MOST_THROWS:,} throws. Give fewer.", "throws")
        return question, _combined(battle, question), fill(screen.form, self.value or {})


class _FollowUp:
    """Answers the questions that follow from a screen."""

    def __init__(
        self,
        attack: Attack,
        battle: Battle,
        combined: Combined[Any] | None,
        filled: Filled,
        roll: bool,
    ) -> None:
        self.attack, self.battle, self.roll = attack, battle, roll
        self.combined, self.filled = combined, filled
        self.began = battle.record.checkpoint()[1].clock
        self.used = 0
        self.lacking: Pending | None = None

    def __call__(self, pending: Pending) -> Answer | None:
        record, role = self.battle.record, self.attack.role
        holder = self.battle.players.put(pending, record).player
        if record.checkpoint()[1].clock.turn != self.began.turn or holder != role.player:
            return None
        own = role.gm or role.seat in (pending.seat, Seat.GM)
        if isinstance(pending.about, Chance):
            answer = self.thrown(pending, own)
        else:
            answer = self._told(pending) if own else None
        return answer and replace(answer, follows=True)

    def thrown(self, pending: Pending, own: bool) -> Answer | None:
        seed, throws = self.battle.record.header.seed, self.attack.throws
        if whose_dice(pending.key):
            return None
        if own and isinstance(pending.about, Roll | Hits):
            if self.used < len(throws):
                self.used += 1
                return self._typed(pending, throws[self.used - 1])
            self.lacking = None if self.roll else pending
        rolled = self.roll and (own or pending.seat in self.attack.control.rolled)
        return replies.rolled(pending, seed) if rolled else None

    def _typed(self, pending: Pending, throw: object) -> Answer:
        """A blank is refused, or a trial of the attack would show what the dice will roll."""
        try:
            return replies.thrown(pending, throw)
        except Malformed as error:
            raise Malformed(f"{spoken(pending.prompt)}: {error}", "throws") from None

    def _told(self, pending: Pending) -> Answer | None:
        combined, choice = self.combined, pending.about
        assert not isinstance(choice, Chance)
        if not combined or not (combined.across_beats or pending.clock == self.began.key):
            return None
        if (values := combined.later(self.filled, choice)) is not None:
            with suppress(Refused):  # It no longer fits, and is asked by itself.
                return replies.typed(pending, values, self.battle.record.header.seed)
        return None
