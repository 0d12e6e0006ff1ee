"""A playtest with its purpose: to vary values, compare, balance, fight duels or price a unit."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict, replace

from warroom.analysis.playtests import variation
from warroom.analysis.playtests.balance import Balance, Balancing
from warroom.analysis.playtests.comparison import Comparing, Comparison
from warroom.analysis.playtests.playtest import Playtest, Report
from warroom.analysis.playtests.pricing import Price, Pricing, Series, VariedDuels
from warroom.analysis.playtests.variation import Axis, Variant
from warroom.analysis.playtests.workers import Workers
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario


class Results(Report, frozen=True, omit_defaults=True):
    balance: Balance | None = None
    """The nearest to even of the values tried, where a balance was asked for."""
    series: Series | None = None
    """Where duels were fought at several values, their cells added up for each."""
    price: Price | None = None
    comparison: Comparison | None = None


class Study:
    """Give `vary`, `balance` (a key, and "LOW..HIGH" or ""), `price` (a kind of unit) or
    `compared` (the scenario before a change and after it), or none.

    `duels` gives the points a side for `price`, or pits unit against unit, along one axis at most.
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
        price: str | None = None,
        compared: tuple[Variant, Variant] | None = None,
    ) -> None:
        self.playtest, self.scenario, self._complete = playtest, scenario, False
        self._plan: Playtest | Comparing | Balancing | Pricing | VariedDuels = playtest
        self.searching = bool(balance or price)
        """It plans more games as it goes."""
        if compared:
            self._plan = Comparing(playtest, *compared)
        elif balance:
            self._plan = Balancing(playtest, scenario, *balance)
        elif price:
            self._plan = Pricing(playtest, scenario, price, duels, kinds)
        elif not duels:
            playtest.add(variation.variants(scenario, vary))
        elif not vary:
            playtest.add(variation.duels(scenario, duels, kinds))
        elif len(vary) == 1:
            self._plan = VariedDuels(playtest, scenario, vary[0], duels, kinds)
        else:
            raise WarroomError("In duels, vary one key at a time.")

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> None:
        self._complete = self._plan.run(workers, keep_going)

    def results(self) -> Results:
        """At any time, from any thread. The report is read last, so that it has every cell."""
        complete, plan, begun = self._complete, self._plan, self.playtest.played
        balance = plan.result() if begun and isinstance(plan, Balancing) else None
        price = plan.result() if begun and isinstance(plan, Pricing) else None
        series = plan.series() if isinstance(plan, Pricing | VariedDuels) else None
        comparison = plan.result() if isinstance(plan, Comparing) else None
        report = replace(self.playtest.report(), complete=complete)
        return Results(
            **asdict(report), balance=balance, series=series, price=price, comparison=comparison
        )
