"""Many wars, compared. A seed gives the same findings on one core, on many, or on a cluster."""

import time
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from warroom.analysis.playtests.findings import Value
from warroom.analysis.playtests.variation import Axis, variants
from warroom.analysis.playtests.workers import Job, Workers, job_rules, share_out
from warroom.analysis.wars import Waged, WarOdds, faction_bots, summed_up, wage
from warroom.engine.scenario import Scenario
from warroom.play.position import Position

USUAL_GAMES = 100


class WarCell(WarOdds, frozen=True):
    vary: dict[str, Value]


class WarReport(Struct, frozen=True):
    name: str
    cells: tuple[WarCell, ...]
    bots: tuple[str, ...]
    seed: int
    seconds: float
    complete: bool


def wage_one(job: Job) -> Waged:
    rules, (number,) = job_rules(job.scenario), job.numbers
    bots = faction_bots(job.bots, len(job.bots))
    return wage(Position(rules, rules.start()), bots, f"{job.seed}/{number}")


class WarPlaytest:
    """Each combination of the varied values is a cell, and is waged `games` times."""

    def __init__(
        self,
        campaign: Scenario,
        vary: Sequence[Axis] = (),
        games: int | None = None,
        bots: str | Sequence[str] = "drill",
        seed: int = 0,
    ) -> None:
        self._name, self._games, self._seed = campaign.name, games or USUAL_GAMES, seed
        self._bots = tuple(each.name for each in faction_bots(bots, len(campaign.sides)))
        self._variants = variants(campaign, vary)
        self._waged: list[list[Waged]] = [[] for _ in self._variants]
        self._seconds = 0.0
        self.planned = self._games * len(self._variants)

    @property
    def played(self) -> int:
        return sum(map(len, self._waged))

    def run(self, workers: Workers) -> Iterator[int]:
        """Wages a war of each cell in turn, and gives the count several times a second."""
        stated = [
            msgspec.json.encode(each.scenario.model_dump(mode="json", exclude_none=True))
            for each in self._variants
        ]
        jobs = (
            Job(cell, scenario, self._bots, self._seed, range(number, number + 1))
            for number in range(self._games)
            for cell, scenario in enumerate(stated)
        )
        began = time.monotonic()
        for finished in share_out(workers, wage_one, lambda: next(jobs, None)):
            for job, waged, _ in finished:
                self._waged[job.cell].append(waged)
            self._seconds = time.monotonic() - began
            yield self.played

    def report(self) -> WarReport:
        cells = tuple(
            WarCell(**asdict(summed_up(each.scenario.side_names, waged)), vary=each.vary)
            for each, waged in zip(self._variants, self._waged, strict=True)
        )
        complete = self.played == self.planned
        return WarReport(self._name, cells, self._bots, self._seed, self._seconds, complete)
