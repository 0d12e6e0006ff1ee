"""Answers raced against drill's in the same worlds, until one is clearly best or work runs out."""

from collections.abc import Sequence
from math import ceil, log2, sqrt
from statistics import fmean
from typing import Any

from warroom.bots.rollouts import Lookout, Misfit, Result
from warroom.engine.choices import Choice

DRILL = 0
"""Drill's answer is the first, and stays in the race as the measure of the others."""

FEWEST_WORLDS, MOST_WORLDS = 2, 400
TRIES_TO_FIT = 12
HOPE = 1.5
"""An answer stays in the race while so many standard errors could put it ahead."""
NEGLIGIBLE = 0.01
"""A gain that is not worth more work to confirm, where a win is worth 1."""
DOUBT = 6
"""Where luck hides how the answers differ, it is taken to be this many times their difference."""


def scatter(values: Sequence[float]) -> float:
    """The sum of the squares of their distances from their mean."""
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


def doubt(gains: Sequence[float], usual_variance: float = 0) -> float:
    """How much of their mean to put down to luck, where nothing says how large real gains are."""
    return DOUBT * sqrt((usual_variance + scatter(gains)) / len(gains)) / len(gains)


class Race:
    def __init__(self, lookout: Lookout, choice: Choice[Any], answers: Sequence[Any]) -> None:
        self.lookout, self.choice = lookout, choice
        self.values = [choice.write(answer) for answer in answers]
        self.field = [*range(len(answers))]
        """The answers that are still in the race."""
        self._rivals = range(1, len(answers))
        self.results: list[list[Result]] = [[] for _ in answers]
        """By answer and by world."""

    def start(self) -> bool:
        """Runs the first world, and says whether any could be found that fits the question."""
        for strict in (True, False):
            self.lookout.strict = strict
            if self._another_world():
                return True
        return False

    def narrow(self, to: int, budget: float) -> None:
        """Halves the field as the work is spent, until so many answers are left."""
        stages = max(ceil(log2(len(self.field) / to)), 1)
        for stage in range(1, stages + 1):
            while self.lookout.work < budget * stage / stages and self._undecided():
                self._another_world()
                # An answer that is poor against drill's sealed reply may be the cure for another.
                if not self.replies and self.worlds >= FEWEST_WORLDS:
                    self._drop_hopeless()
            places = max(ceil(len(self._rivals) / 2**stage), to - 1)
            rivals = sorted(self.field[1:], key=self.credit, reverse=True)
            self.field = [DRILL, *rivals[:places]]

    @property
    def worlds(self) -> int:
        return len(self.results[DRILL])

    @property
    def replies(self) -> int:
        """How many answers the enemy has, if it is choosing at the same time."""
        return self.results[DRILL][0].sealed_against

    def best(self) -> int:
        return max(self.field, key=self.credit)

    def trials(self, replies: int = 0) -> list[list[Result]] | None:
        """A new world's results, by answer in the field and by the enemy's sealed reply."""
        lookout = self.lookout
        for _ in range(TRIES_TO_FIT):
            world = lookout.world()
            try:
                return [
                    [
                        lookout.trial(world, self.choice, self.values[answer], reply)
                        for reply in range(replies + 1)
                    ]
                    for answer in self.field
                ]
            except Misfit:
                continue
        return None

    def _another_world(self) -> bool:
        rows = self.trials()
        for answer, (result,) in zip(self.field, rows or (), strict=False):
            self.results[answer].append(result)
        return rows is not None

    def gains(self, answer: int) -> list[float]:
        """World by world, how much better it did than drill's."""
        pairs = zip(self.results[answer], self.results[DRILL], strict=False)
        return [ours.worth - drills.worth for ours, drills in pairs]

    def _variance(self, answer: int) -> float:
        """Of one world's gain. A few worlds say little of it, so it starts from the usual one."""
        everyones = [self.gains(each) for each in self._rivals]
        if freedom := sum(len(gains) - 1 for gains in everyones):
            usual = sum(map(scatter, everyones)) / freedom
        else:
            usual = fmean(gains[0] ** 2 for gains in everyones)
        gains = self.gains(answer)
        return (usual + scatter(gains)) / len(gains)

    def _error(self, answer: int) -> float:
        return sqrt(self._variance(answer) / len(self.results[answer]))

    def credit(self, answer: int) -> float:
        """Its mean gain, less what may be luck or a fault of the rule set's guess.

        Most answers are worse than drill's, so a lead counts for little while the noise is large
        beside the real differences between answers.
        """
        if answer == DRILL:
            return 0
        means = [0.0, *(fmean(self.gains(each)) for each in self._rivals)]
        noise = fmean(self._error(each) ** 2 for each in self._rivals)
        real = max(scatter(means) / len(means) - noise, self._variance(answer) / DOUBT**2)
        luck = self._error(answer) ** 2 / sqrt(real) if real else 0
        return means[answer] - luck - NEGLIGIBLE / 2

    def _drop_hopeless(self) -> None:
        leader = self.best()
        to_beat = self.credit(leader) + NEGLIGIBLE
        self.field = [
            answer
            for answer in self.field
            if answer in (DRILL, leader)
            or fmean(self.gains(answer)) + HOPE * self._error(answer) > to_beat
        ]

    def _undecided(self) -> bool:
        if self.worlds >= MOST_WORLDS or len(self.field) == 1:
            return False
        if self.worlds < FEWEST_WORLDS or len(self.field) > 2:
            return True
        rival = self.field[1]
        return fmean(self.gains(rival)) - HOPE * self._error(rival) < -NEGLIGIBLE
