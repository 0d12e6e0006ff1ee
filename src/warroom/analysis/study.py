"""A designer's question of a scenario, as every front end puts it."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict, replace

from warroom.analysis import variation
from warroom.analysis.balance import Balance, Balancing
from warroom.analysis.playtest import Playtest, Report
from warroom.analysis.variation import Axis
from warroom.analysis.workers import Workers
from warroom.engine.scenario import Scenario


class Results(Report, frozen=True, omit_defaults=True):
    balance: Balance | None = None
    """The nearest to even of the values tried, where a balance was asked for."""


class Study:
    """Give at most one of `vary`, `balance` (a key, and "LOW..HIGH" or "") and `duels` (points).

    Making it checks all that can be checked without playing.
    """

    def __init__(
        self,
        playtest: Playtest,
        scenario: Scenario,
        vary: Sequence[Axis] = (),
        balance: tuple[str, str] | None = None,
        duels: int | None = None,
        kinds: Sequence[str] = (),
    ) -> None:
        self.playtest, self.scenario, self._complete = playtest, scenario, False
        self.search = Balancing(playtest, scenario, *balance) if balance else None
        if duels:
            playtest.add(variation.duels(scenario, duels, kinds))
        elif not balance:
            playtest.add(variation.variants(scenario, vary))

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> None:
        self._complete = (self.search or self.playtest).run(workers, keep_going)

    def results(self) -> Results:
        """At any time, from any thread. The balance is read first, so that its cell is there."""
        complete = self._complete
        balance = self.search.result() if self.search and self.playtest.played else None
        report = replace(self.playtest.report(), complete=complete)
        return Results(**asdict(report), balance=balance)
