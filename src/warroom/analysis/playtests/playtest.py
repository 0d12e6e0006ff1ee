"""Many battles, compared. A seed gives the same findings on one core, on many, or on a cluster."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct

from warroom.analysis.playtests import findings
from warroom.analysis.playtests.findings import Cell
from warroom.analysis.playtests.tally import Tally
from warroom.analysis.playtests.variation import Variant
from warroom.analysis.playtests.workers import (
    Job,
    Workers,
    decode_record,
    play_games,
    record_game,
    share_out,
)
from warroom.bots import opponents
from warroom.engine.errors import WarroomError
from warroom.play.battle import Battle
from warroom.play.registry import rules_for

T = TypeVar("T")

MOST_GAMES = 10_000_000
JOB_SECONDS = 0.4
"""Long enough that handing a job out costs little, and short enough that little is lost."""


class Report(Struct, frozen=True):
    cells: tuple[Cell, ...]
    bots: tuple[str, str]
    seed: int
    decisions: int
    seconds: float
    complete: bool
    round_name: str
    loss_name: str


class Playtest:
    """`report` may be called at any time, from any thread, and after a Ctrl-C."""

    def __init__(
        self, games: int = 1000, bots: str | Sequence[str] = "drill", seed: int = 0
    ) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise WarroomError(f"Ask for 1 to {MOST_GAMES:,} games.")
        first, second = opponents.pair(bots)
        self.games, self.bots, self.seed = games, (first.name, second.name), seed
        self.variants: list[Variant] = []
        self._cells: list[_Progress] = []
        self._seconds = 0.0

    def add(self, variants: Sequence[Variant]) -> None:
        self._cells += [_Progress(each) for each in variants]
        self.variants += variants

    @property
    def played(self) -> int:
        return sum(each.tally.games for each in self._cells)

    @property
    def planned(self) -> int:
        return self.games * len(self._cells)

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> bool:
        """Plays every cell's games, a few of each in turn, and says whether it got to the end.

        `keep_going` is called several times a second.
        """
        for finished in self.timed(share_out(workers, play_games, self._job), keep_going):
            for job, tally, seconds in finished:
                self.take(job.cell, tally, seconds)
        return self.played == self.planned

    def timed(self, batches: Iterable[T], keep_going: Callable[[], bool]) -> Iterator[T]:
        """Passes them on while it is to keep going, and adds up the time that they take."""
        began = time.monotonic() - self._seconds
        for batch in batches:
            yield batch
            self._seconds = time.monotonic() - began
            if not keep_going():
                break

    def _job(self) -> Job | None:
        """For the cell that is furthest behind."""
        return self.hand_out(min(enumerate(self._cells), key=lambda each: each[1].handed_out)[0])

    def hand_out(self, place: int) -> Job | None:
        """The cell's next games, in whole pairs."""
        cell = self._cells[place]
        if cell.handed_out == self.games:
            return None
        size = 2 * max(min(cell.pairs, (self.games - cell.handed_out) // 8), 1)
        numbers = range(cell.handed_out, min(cell.handed_out + size, self.games))
        cell.handed_out = numbers.stop
        return Job(place, cell.scenario, self.bots, self.seed, numbers)

    def take(self, place: int, tally: Tally, seconds: float) -> None:
        self._cells[place].take(tally, seconds)

    def cell(self, place: int) -> Cell:
        """It is worked out again only when it has more games."""
        each = self._cells[place]
        if (found := each.found) is None or found.games != each.tally.games:
            found = findings.cell(each.vary, each.rules, each.armies, self.bots, each.tally)
            each.found = found
        return found

    def report(self) -> Report:
        rules = self._cells[0].rules
        return Report(
            cells=tuple(map(self.cell, range(len(self.variants)))),
            bots=self.bots,
            seed=self.seed,
            decisions=sum(each.tally.decisions for each in self._cells),
            seconds=self._seconds,
            complete=self.played == self.planned,
            round_name=rules.round_name,
            loss_name=rules.loss_name,
        )

    def typical(self, place: int) -> Job:
        """The cell's typical game, for a worker to `record_game`."""
        if (number := self.cell(place).typical) is None:
            raise WarroomError("No game of this cell has finished yet.")
        return Job(place, self.stated()[place], self.bots, self.seed, range(number, number + 1))

    def stated(self) -> list[bytes]:
        """Each cell's scenario, as a `Job` carries it."""
        return [each.scenario for each in self._cells]

    def battle(self, place: int) -> Battle:
        """The cell's typical game, played again here as a whole battle."""
        return Battle.resume(decode_record(record_game(self.typical(place))))


class _Progress:
    def __init__(self, variant: Variant) -> None:
        self.rules = rules_for(variant.scenario)
        if self.rules.needs_people:
            raise WarroomError(self.rules.needs_people)
        stated = variant.scenario.model_dump(mode="json", exclude_none=True)
        self.scenario = msgspec.json.encode(stated)
        self.vary, self.armies = variant.vary, self.rules.muster(self.rules.start())
        self.tally, self.handed_out, self.pairs = Tally(), 0, 1
        self.found: Cell | None = None

    def take(self, more: Tally, seconds: float) -> None:
        """The tally is replaced whole, so that a reader or a Ctrl-C never meets half of a job."""
        total = Tally()
        total.add(self.tally)
        total.add(more)
        self.tally = total
        self.pairs = max(min(int(more.games * JOB_SECONDS / max(seconds, 1e-3)), 2 * more.games), 1)
