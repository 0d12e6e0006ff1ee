"""Trying an answer out: the real rules are played on from a world that fits what the seat knows."""

import itertools
from collections.abc import Mapping
from random import Random
from typing import Any, TypeVar

from msgspec import Struct

from warroom.engine.choices import Choice
from warroom.engine.dice import Dice
from warroom.engine.errors import Refused
from warroom.engine.events import Outcome
from warroom.engine.forms import Values
from warroom.engine.plans.model import Plan
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.play.position import Position
from warroom.text.wording import Words

T = TypeVar("T")
U = TypeVar("U")


class WrongWorld(Exception):
    """In this imagined world the question does not come up as it really did."""


class _KeyedRandom(Random):
    """Each key has a run of luck of its own in each round, the same in every trial of one world.

    Answers are then compared on equal dice, even when one of them adds or skips a roll.
    """

    def __init__(self, source: Random, opposite: "_KeyedRandom | None" = None) -> None:
        self._source = source
        self._drawn: dict[tuple[int, str, int], float] = {}
        if opposite:
            self._drawn = {key: (1 - each) % 1 for key, each in opposite._drawn.items()}
        self._used: dict[str, int] = {}
        self._round, self.key = 0, ""

    def enter(self, rounds: int, afresh: bool = False) -> None:
        if afresh or rounds != self._round:
            self._round, self._used = rounds, {}

    def random(self) -> float:
        nth = self._used[self.key] = self._used.get(self.key, 0) + 1
        if (drawn := self._drawn.get(place := (self._round, self.key, nth))) is None:
            drawn = self._drawn[place] = self._source.random()
        return drawn


class _Trial(QuickTable):
    """Gives the answer on trial, then leaves each side to its plan, or else to drill.

    Hits and casualties are their averages, which are far less noisy than the dice.
    """

    __slots__ = (
        "asked",
        "averages",
        "luck",
        "plans",
        "reply",
        "sealed_against",
        "strict",
        "values",
    )

    def __init__(self, luck: _KeyedRandom, asked: Choice[Any] | None, strict: bool) -> None:
        super().__init__(luck)
        self.luck, self.asked, self.strict = luck, asked, strict
        self.values: Values = {}
        self.averages: Mapping[str, float] = {}
        self.plans: Mapping[Side | None, Plan | None] = {}
        self.reply = 0
        self.sealed_against = 0

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        self.luck.key = key
        return dice.total(self.luck)

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self.roll(key, dice, side, prompt) in passes

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return self._rounded(key, count * die.chance(hits))

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        self.luck.key = key
        return super().draw(key, bag, side, prompt)

    def result(self, key: str, value: int, most: int, label: Words) -> int:
        average = self.averages.get(key)
        return value if average is None else min(most, self._rounded(key, average))

    def _rounded(self, key: str, average: float) -> int:
        """Up as often as its fraction says."""
        self.luck.key = key
        return int(average + self.luck.random())

    def choose(self, choice: Choice[T]) -> T:
        answer = self._answer(choice)
        self.averages = choice.averages(answer)
        return answer

    def _answer(self, choice: Choice[T]) -> T:
        key = self.luck.key = choice.key
        if self.asked is None or key != self.asked.key:
            plan = self.plans.get(choice.side)
            return choice.follow(plan, self.luck) if plan else choice.drill(self.luck)
        if self.strict and choice != self.asked:
            raise WrongWorld
        self.asked = None
        try:
            return choice.accept(self.values)
        except Refused:
            raise WrongWorld from None

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        wanted = self.asked and self.asked.key
        return self._half(first, second.key == wanted), self._half(second, first.key == wanted)

    def _half(self, choice: Choice[T], opposes: bool) -> T:
        if not opposes:
            return self.choose(choice)
        self.sealed_against = len(replies := choice.candidates())
        return replies[(self.reply - 1) % len(replies)] if self.reply else self.choose(choice)


class Result(Struct, frozen=True):
    worth: float
    """To the seat: 1 for a win and -1 for a defeat, plus what its survivors are worth."""
    inflicted: float
    suffered: float
    rounds: int
    """How far ahead it looked."""
    sealed_against: int
    """How many replies the enemy had, if it was choosing at the same time."""


class Rollouts:
    """Runs trials for one seat's position, and counts the beats that they take."""

    def __init__(self, position: Position, side: Side, rng: Random) -> None:
        self.position, self.rules, self.side, self.rng = position, position.rules, side, rng
        self.work = 0
        self._unpaired: _KeyedRandom | None = None
        self.strict = False
        """Accept only worlds in which the question is, in every detail, the one that was asked."""
        self.plan: Plan | None = position.commands[side].chosen
        self.enemy_plan: Plan | None = None

    def world(self) -> tuple[Any, _KeyedRandom]:
        """Every second world has the opposite luck of the one before, so much of it cancels."""
        luck = _KeyedRandom(self.rng, self._unpaired)
        self._unpaired = None if self._unpaired else luck
        return self.position.imagine(self.rng), luck

    def trial(
        self,
        world: tuple[Any, _KeyedRandom],
        choice: Choice[Any] | None = None,
        values: Values | None = None,
        reply: int = 0,
        turns: int = 0,
    ) -> Result:
        """`reply` numbers the enemy's half of a sealed pair; 0 leaves it to drill.

        It plays out so many `turns`, this one included, or else `foresight` beats.
        """
        (start, luck), rules, side = world, self.rules, self.side
        luck.enter(rules.rounds(start), afresh=True)
        table = _Trial(luck, choice, self.strict)
        table.values, table.reply = values or {}, reply
        table.plans = {side: self.plan, 1 - side: self.enemy_plan}
        self.work += 1
        state = self.position.finish_beat(start, table)
        if table.asked:
            raise WrongWorld
        end = turns and rules.clock(start).turn + turns
        judge, judged = rules.judge(start) if choice else None, None
        for _ in itertools.count() if turns or judge else range(rules.foresight):
            if rules.outcome(state) or (turns and rules.clock(state).turn >= end):
                break
            if judge and (judged := judge(state)) is not None:
                break
            luck.enter(rules.rounds(state))
            state = rules.beat(state, table)
            self.work += 1
        before, after = rules.losses(start), rules.losses(state)
        return Result(
            worth=self.worth(state, advantage=judged),
            inflicted=after[1 - side] - before[1 - side],
            suffered=after[side] - before[side],
            rounds=rules.rounds(state) - rules.rounds(start),
            sealed_against=table.sealed_against,
        )

    def worth(
        self, state: Any, outcome: Outcome | None = None, advantage: float | None = None
    ) -> float:
        rules, side = self.rules, self.side
        if outcome := outcome or rules.outcome(state):
            worth = 0.0 if outcome.winner is None else 1.0 if outcome.winner == side else -1.0
        else:
            advantage = rules.advantage(state) if advantage is None else advantage
            worth = advantage * (-1 if side else 1)
        if percent := rules.scenario.sides[side].value_of_survivors:
            worth += 2 * percent / 100 * rules.share_alive(state, side)
        return worth
