"""Exact odds: the rules are run down every branch, and equal positions are merged."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from warroom.engine.choices import Bot
from warroom.engine.forecast import Forecast
from warroom.engine.simulation import Unsettled, branches
from warroom.engine.table import Table
from warroom.play.position import Position

BUDGET = 20_000
"""Beats run before the states count as too many: about half a second."""
STEPS_PER_BEAT = 100
"""Following a known branch again is about this much cheaper than running its beat."""
BEATS_PER_FORECAST = 100
NEGLIGIBLE = 1e-14

Frontier = dict[tuple[int, int], float]
"""The chance of each position, by its number and the rounds that it took to reach."""
Move = tuple[Any, int, float]
"""The next position, the rounds that it took, and its chance."""


class _TooMany(Exception):
    pass


def exact(
    position: Position, bots: Sequence[Bot], budget: int = BUDGET, fast: bool = True
) -> Forecast | None:
    """None if the states are too many, or a player's choice is not settled by the position.

    `fast` lets the rule set's fast path take over from the positions that suit it.
    """
    if position.rules.essence(position.state) is None:
        return None
    try:
        return _Chain(position, bots, budget).follow(fast)
    except (_TooMany, Unsettled):
        return None


class _Chain:
    def __init__(self, position: Position, bots: Sequence[Bot], budget: int) -> None:
        self.position, self.rules, self.bots = position, position.rules, bots
        self.budget: float = budget
        # Positions go by number, because hashing a whole state again and again is slow.
        self.numbers: dict[Any, int] = {}
        self.states: list[Any] = []
        self.moves: dict[int, list[Move]] = {}

    def follow(self, fast: bool) -> Forecast:
        start, result = self.position.state, Forecast()
        frontier = {(self._number(start), 0): 1.0}
        if self.position.answers:
            moves = self._expand(start, partial(self.position.finish_beat, start))
            frontier = {(after, took): chance for after, took, chance in moves}
        while frontier := self._collect_ended(frontier, result):
            frontier = self._advance(self._forecast_fast(frontier, result) if fast else frontier)
        return result

    def _forecast_fast(self, frontier: Frontier, result: Forecast) -> Frontier:
        by_rounds: defaultdict[int, list[int]] = defaultdict(list)
        for number, rounds in frontier:
            if number not in self.moves and self.rules.foreseeable(self.states[number]):
                by_rounds[rounds].append(number)
        for rounds, numbers in by_rounds.items():
            self._spend(BEATS_PER_FORECAST)
            starts = {self.states[number]: frontier[number, rounds] for number in numbers}
            if rest := self.rules.forecast(starts):
                result.include(rest, after=rounds)
                for number in numbers:
                    del frontier[number, rounds]
        return frontier

    def _collect_ended(self, frontier: Frontier, result: Forecast) -> Frontier:
        going = {}
        for (number, rounds), chance in frontier.items():
            if outcome := self.rules.outcome(state := self.states[number]):
                result.end(outcome, self.rules.losses(state), chance)
                result.last(rounds, chance)
            elif chance > NEGLIGIBLE:
                going[number, rounds] = chance
        return going

    def _advance(self, frontier: Frontier) -> Frontier:
        ahead: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (number, rounds), reached in frontier.items():
            if number not in self.moves:
                state = self.states[number]
                self.moves[number] = self._expand(state, partial(self.rules.beat, state))
            self._spend(len(self.moves[number]) / STEPS_PER_BEAT)
            for after, took, chance in self.moves[number]:
                ahead[after, rounds + took] += reached * chance
        return ahead

    def _expand(self, state: Any, beat: Callable[[Table], Any]) -> list[Move]:
        merged: defaultdict[tuple[int, int], float] = defaultdict(float)
        before = self.rules.rounds(state)
        for after, chance in branches(beat, self.bots):
            self._spend(1)
            merged[self._number(after), self.rules.rounds(after) - before] += chance
        return [(after, took, chance) for (after, took), chance in merged.items()]

    def _number(self, state: Any) -> int:
        if (essence := self.rules.essence(state)) is None:
            raise _TooMany
        number = self.numbers.setdefault(essence, len(self.states))
        if number == len(self.states):
            self.states.append(essence)
        return number

    def _spend(self, work: float) -> None:
        self.budget -= work
        if self.budget < 0:
            raise _TooMany
