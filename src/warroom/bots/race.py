"""Answers raced against drill's in the same worlds, until one is clearly best or work runs out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import ceil, log2
from typing import Any

from warroom.bots.evidence import NEGLIGIBLE, Lead, leads
from warroom.bots.rollouts import Result, Rollouts, WrongWorld
from warroom.engine.choices import Choice

DRILL = 0
"""Drill's answer is the first, and stays in the race as the measure of the others."""

FEWEST_WORLDS, MOST_WORLDS = 2, 400
TRIES_TO_FIT = 12


class Contest(ABC):
    """A race between so many answers, which may be whole plans."""

    def __init__(self, rollouts: Rollouts, answers: int) -> None:
        self.rollouts = rollouts
        self.remaining: list[int] = [*range(answers)]
        """The answers that are still in the race."""
        self.results: list[list[Result]] = [[] for _ in range(answers)]
        """By answer and by world."""
        self.leads: list[Lead] = []

    def start(self) -> bool:
        """Runs the first world, and says whether any could be found that fits the question."""
        for strict in (True, False):
            self.rollouts.strict = strict
            if self._another_world():
                return True
        return False

    def narrow(self, to: int, budget: float) -> None:
        """Halves the remaining answers as the work is spent, until so many are left."""
        stages = max(ceil(log2(len(self.remaining) / to)), 1)
        for stage in range(1, stages + 1):
            while self.rollouts.work < budget * stage / stages and self._undecided():
                self._another_world()
                # An answer that is poor against drill's sealed reply may be good against another.
                if not self.replies and self.worlds >= FEWEST_WORLDS:
                    self._drop_hopeless()
            places = max(ceil((len(self.results) - 1) / 2**stage), to - 1)
            rivals = sorted(self.remaining[1:], key=self._discounted, reverse=True)
            self.remaining = [DRILL, *rivals[:places]]

    @property
    def worlds(self) -> int:
        return len(self.results[DRILL])

    @property
    def replies(self) -> int:
        """How many answers the enemy has, if it is choosing at the same time."""
        return self.results[DRILL][0].sealed_against

    def best(self) -> int:
        return max(self.remaining, key=self._discounted)

    @abstractmethod
    def trials(self, replies: int = 0) -> list[list[Result]] | None:
        """A new world's results, by remaining answer and by the enemy's sealed reply."""

    def _another_world(self) -> bool:
        if (rows := self.trials()) is None:
            return False
        for answer, (result,) in zip(self.remaining, rows, strict=True):
            self.results[answer].append(result)
        self.leads = leads([[result.worth for result in each] for each in self.results])
        return True

    def _discounted(self, answer: int) -> float:
        return self.leads[answer].discounted

    def _drop_hopeless(self) -> None:
        leader = self.best()
        to_beat = self._discounted(leader) + NEGLIGIBLE
        self.remaining = [
            answer
            for answer in self.remaining
            if answer in (DRILL, leader) or self.leads[answer].at_best > to_beat
        ]

    def _undecided(self) -> bool:
        if self.worlds >= MOST_WORLDS or len(self.remaining) == 1:
            return False
        if self.worlds < FEWEST_WORLDS or len(self.remaining) > 2:
            return True
        return self.leads[self.remaining[1]].at_worst < -NEGLIGIBLE


class Race(Contest):
    """A race between answers to one choice."""

    def __init__(self, rollouts: Rollouts, choice: Choice[Any], answers: Sequence[Any]) -> None:
        super().__init__(rollouts, len(answers))
        self.choice, self.values = choice, [choice.write(answer) for answer in answers]

    def trials(self, replies: int = 0) -> list[list[Result]] | None:
        rollouts = self.rollouts
        for _ in range(TRIES_TO_FIT):
            world = rollouts.world()
            try:
                return [
                    [
                        rollouts.trial(world, self.choice, self.values[answer], reply)
                        for reply in range(replies + 1)
                    ]
                    for answer in self.remaining
                ]
            except WrongWorld:
                continue
        return None
