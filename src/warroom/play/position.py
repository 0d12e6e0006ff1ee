"""A point in a battle as one seat knows it, from which the rest can be simulated."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from warroom.armies.characters.party import Party, Scene
from warroom.engine.choices import Bot, Choice
from warroom.engine.dice import Dice
from warroom.engine.errors import Refused
from warroom.engine.events import Outcome
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Seat, Side
from warroom.engine.table import Table
from warroom.play.entries import Answer, Kind
from warroom.play.plans.commands import UNTOLD, Commands, assumed, known, stated, told
from warroom.text.wording import Words

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V", int, str)


@dataclass(frozen=True)
class Position:
    """The first state of a beat and the beat's answers so far, less what `seat` may not know."""

    rules: AnyRules
    state: Any
    answers: Mapping[str, object] = field(default_factory=dict)
    outcome: Outcome | None = None
    seat: Seat = Seat.GM
    party: Party = field(default_factory=Party)
    """How the characters stand. Nothing that is simulated reads it."""
    commands: Commands = UNTOLD

    @property
    def scene(self) -> Scene:
        return Scene(self.state, self.party)

    @staticmethod
    def seen(
        rules: AnyRules,
        state: Any,
        answers: Iterable[Answer],
        outcome: Outcome | None,
        seat: Seat,
        commands: Commands = UNTOLD,
    ) -> "Position":
        given: dict[str, object] = {}
        unopened: list[Answer] = []
        for answer in answers:
            if seat in (Seat.GM, answer.seat) or not answer.secret:
                given[answer.key] = answer.value
            if answer.kind is Kind.SEALED:
                unopened = [] if answer.reveals else [*unopened, answer]
        for answer in unopened:
            if seat not in (Seat.GM, answer.seat):
                given.pop(answer.key, None)
        if seat is not Seat.GM:
            state = rules.known(state, seat.side)
        return Position(rules, state, given, outcome, seat, commands=known(commands, seat))

    @staticmethod
    def opening(rules: AnyRules) -> "Position":
        """The start of a battle, as the GM knows it."""
        return Position(rules, rules.start(), commands=stated(rules))

    def told(self, bots: Sequence[Bot]) -> list[Bot]:
        """The sides' bots, each following such plans for its side as the seat knows of."""
        plans = (assumed(self.commands[side], self.rules, self.state, side) for side in SIDES)
        return [told(bot, plan) for bot, plan in zip(bots, plans, strict=True)]

    def imagine(self, rng: Random) -> Any:
        """A whole state that fits what the seat knows."""
        if self.seat is Seat.GM:
            return self.state
        return self.rules.imagine(self.state, self.seat.side, rng)

    def finish_beat(self, state: Any, table: Table) -> Any:
        """Plays the open beat from `state`, asking `table` only what has not been answered."""
        return self.rules.beat(state, _Continued(self.answers, table) if self.answers else table)


class _Continued(Table):
    def __init__(self, answers: Mapping[str, object], rest: Table) -> None:
        self._answers, self._rest = answers, rest

    def _given(self, key: str, kind: type[V], otherwise: Callable[[], V]) -> V:
        value = self._answers.get(key)
        return value if isinstance(value, kind) else otherwise()

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        return self._given(key, int, lambda: self._rest.roll(key, dice, side, prompt))

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        if key in self._answers:
            return self._answers[key] in passes
        return self._rest.check(key, dice, passes, side, prompt)

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return self._given(key, int, lambda: self._rest.pool(key, count, die, hits, side, prompt))

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return self._given(key, str, lambda: self._rest.draw(key, bag, side, prompt))

    def choose(self, choice: Choice[T]) -> T:
        if choice.key in self._answers:
            with suppress(Refused):  # It may not fit an imagined state.
                return choice.accept(self._answers[choice.key])
        return self._rest.choose(choice)

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        if first.key in self._answers or second.key in self._answers:
            return super().sealed(first, second)
        return self._rest.sealed(first, second)

    def result(self, key: str, value: int, most: int, label: Words) -> int:
        return min(most, self._given(key, int, lambda: value))
