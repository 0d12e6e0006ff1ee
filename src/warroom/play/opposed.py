"""The live table of a battle without a map, one side of which is played by the opponent."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.errors import Refused
from warroom.engine.facts import Told
from warroom.engine.mapless import BeatContext, Impression, Opponent, Recalled
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.play.entries import Answer, By, Kind
from warroom.play.live import LiveTable
from warroom.play.questions import Chance, Pending
from warroom.play.record import Record
from warroom.play.replies import Replier
from warroom.text.wording import Words

T = TypeVar("T")


def _opponent(rules: AnyRules, context: BeatContext) -> Opponent[Any]:
    opponent = rules.opponent(context)
    assert opponent
    return opponent


class OpposedTable(LiveTable):
    """The opponent decides within the beat, so only dice are ever left open for its side.

    Whatever has to be measured, for either side, is asked of the player.
    """

    def __init__(
        self,
        record: Record,
        clock: str,
        so_far: Sequence[object],
        reply: Replier,
        rules: AnyRules,
        impression: Impression,
    ) -> None:
        super().__init__(record, clock, so_far, reply)
        self.impression, self._rules, self._side = deepcopy(impression), rules, impression.side
        rng = Random(f"{record.header.seed}/opponent/{clock}")
        self._opponent = _opponent(rules, BeatContext(self.impression, self._side, rng, self))

    def beat(self, state: Any) -> Any:
        self._opponent.begin(self._rules.known(state, self._side))
        self.show(after := self._rules.beat(state, self))
        if not self._rules.outcome(after):
            self._opponent.end(self._rules.known(after, self._side))
        return after

    def choose(self, choice: Choice[T]) -> T:
        if choice.side != self._side:
            return super().choose(choice)
        return self._decided(choice, Kind.CHOICE)

    def observe(self, question: Choice[T], measure: Callable[[], T] | None) -> T:
        if self._opponent.settled(question):
            return self._decided(question, Kind.OBSERVATION)
        answer = super().observe(question, measure)
        self._opponent.overhear(question, answer)
        return answer

    def tell(self, event: Told) -> None:
        super().tell(event)
        self._opponent.hear(event)

    def _decided(self, choice: Choice[T], kind: Kind) -> T:
        """It is recorded like any bot's answer, so the rules alone can play the record again."""
        if (given := self._given.get(choice.key)) and given.by is By.PERSON:
            with suppress(Refused):
                return choice.accept(given.value)
        chosen = self._opponent.choose(choice)
        if given:
            with suppress(Refused):
                return choice.accept(given.value)
        asked = super()._ask(choice.key, self._side, kind, choice.prompt, choice)
        values = {**choice.write(chosen)}
        answer = Answer(asked.clock, asked.key, kind, asked.seat, values, By.BOT, follows=True)
        self._keep(replace(answer, secret=choice.secret))
        return choice.accept(values)

    def _ask(
        self, key: str, side: Side | None, kind: Kind, prompt: Words, about: Chance | Choice[Any]
    ) -> Pending:
        measures = kind is Kind.OBSERVATION and side == self._side
        return super()._ask(key, 1 - self._side if measures else side, kind, prompt, about)


def recall(rules: AnyRules, known: Any, impression: Impression) -> Recalled:
    return _opponent(rules, BeatContext(impression, impression.side, Random(0), None)).recall(known)


def hint(rules: AnyRules, state: Any, impression: Impression, pending: Pending) -> Answer:
    """What the opponent would do in the player's place, on its picture but without its secrets."""
    choice, side = pending.about, 1 - impression.side
    assert isinstance(choice, Choice)
    public = replace(deepcopy(impression), secrets=None, brigades=[], act="")
    adviser = _opponent(rules, BeatContext(public, side, Random(pending.id), None))
    adviser.begin(rules.known(state, side))
    values = {**choice.write(adviser.choose(choice))}
    answer = Answer(pending.clock, pending.key, pending.kind, pending.seat, values, By.BOT)
    return replace(answer, reason=adviser.advice)
