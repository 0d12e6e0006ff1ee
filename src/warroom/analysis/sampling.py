"""Sampled odds: the rules are run to the end many times, on dice of their own."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from warroom.analysis.deadlines import Deadline
from warroom.engine.choices import Bot
from warroom.engine.forecast import Forecast
from warroom.engine.simulation import QuickTable, chances
from warroom.engine.table import Table
from warroom.play.position import Position


def play_out(
    position: Position, table: Table, rng: Random, deadline: Deadline | None = None
) -> Any:
    """The final state of one battle fought on from a position, or its state at the deadline."""
    rules, state = position.rules, position.imagine(rng)
    if rules.outcome(state) is None:
        state = position.finish_beat(state, table)
    while rules.outcome(state) is None and not (deadline and deadline.passed()):
        state = rules.beat(state, table)
    return state


def in_batches(position: Position, seed: int, most: int) -> Iterator[tuple[int, Forecast]]:
    """As `sample` between `drill` players, through the rule set's fast path."""
    rules, start, tally = position.rules, position.state, Forecast()
    starts = chances(partial(position.finish_beat, start)) if position.answers else {start: 1.0}
    took = rules.rounds(next(iter(starts))) - rules.rounds(start)
    for batch in rules.batches(starts, seed, most):
        tally.include(batch, after=took)
        yield round(sum(tally.endings.values())), tally


def sample(
    position: Position, bots: Sequence[Bot], seed: int, most: int, seconds: float | None = None
) -> Iterator[tuple[int, Forecast]]:
    """Fights battle after battle, giving the count and the same growing tally after each.

    After `seconds`, or when its worker is told to stop, it gives up the battle in hand, unless
    that is the first.
    """
    deadline = Deadline(seconds)
    rules, rng, tally = position.rules, Random(seed), Forecast()
    table, fought = QuickTable(rng, bots), rules.rounds(position.state)
    for count in range(1, most + 1):
        state = play_out(position, table, rng, deadline if count > 1 else None)
        if (outcome := rules.outcome(state)) is None:
            return
        tally.end(outcome, rules.losses(state), 1)
        tally.last(rules.rounds(state) - fought, 1)
        yield count, tally
