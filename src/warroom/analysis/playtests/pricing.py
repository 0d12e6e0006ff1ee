"""Duels fought at several values of one key, and the search for a unit's fair cost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import permutations

from msgspec import Struct

from warroom.analysis.intervals import Share, interval
from warroom.analysis.playtests import variation
from warroom.analysis.playtests.findings import Cell, Value
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import MOST_CELLS, Axis, Variant
from warroom.analysis.playtests.workers import Workers
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.play.registry import rules_for
from warroom.text.parsing import plain

COST = "cost"
DEAREST_FIELDED = 5
"""Unless the points are given, they buy so many of the dearest kind."""
STRIDE, MOST_STRIDES = 1.5, 5
"""The search multiplies or divides the cost by the first, at most the second number of times."""
FINEST = 20
"""A cost is sought to one part in so many."""


class Trial(Struct, frozen=True):
    """All of the duels at one value. Each score is over both sides of the table."""

    value: Value
    games: int
    scores: dict[str, Share]
    """Each kind's in all of its games."""
    against: dict[str, Share]
    """The tested unit's against each other kind."""


class Series(Struct, frozen=True):
    key: str
    points: int
    unit: str | None
    """The kind that is tested. Without one, every kind meets every other."""
    trials: tuple[Trial, ...]


class Price(Struct, frozen=True):
    listed: int
    fair: int
    """The cost tried at which the unit's score is nearest to a half."""
    even: bool
    """That score cannot be told from a half."""
    too_cheap: int | None
    """The highest cost below `fair` at which it clearly wins."""
    too_dear: int | None
    """The lowest cost above `fair` at which it clearly loses."""


class _Duels:
    """Each value's duels are cells of the playtest, which `series` adds up."""

    def __init__(
        self, playtest: Playtest, key: str, points: int, kinds: Sequence[str], unit: str | None
    ) -> None:
        self.playtest, self.key, self.points, self.unit = playtest, key, points, unit
        self.pairs = [pair for pair in permutations(kinds, 2) if unit is None or unit in pair]
        self._places: dict[Value, range] = {}

    def _add(self, value: Value, duels: Sequence[Variant]) -> None:
        first = len(self.playtest.variants)
        self.playtest.add([Variant({self.key: value} | each.vary, each.scenario) for each in duels])
        self._places[value] = range(first, first + len(duels))

    def series(self) -> Series:
        return Series(self.key, self.points, self.unit, tuple(map(self._trial, [*self._places])))

    def _trial(self, value: Value) -> Trial:
        cells = [self.playtest.cell(place) for place in self._places[value]]
        scores = pooled(cells)
        # Another kind meets only the tested unit, so what it does not score, the unit does.
        others = {kind: score for kind, score in scores.items() if self.unit not in (None, kind)}
        against = {kind: Share(1 - s.share, 1 - s.high, 1 - s.low) for kind, s in others.items()}
        return Trial(value, sum(cell.games for cell in cells), scores, against)


def pooled(cells: Sequence[Cell]) -> dict[str, Share]:
    """Each side's score, by its name, in all of these cells together."""
    points, games = defaultdict[str, float](float), Counter[str]()
    for cell in cells:
        for name, score in cell.scores.items():
            points[name] += score.share * cell.games
            games[name] += cell.games
    return {name: interval(points[name], played) for name, played in games.items()}


class VariedDuels(_Duels):
    """A key that starts with a kind's name tests that unit, and only its duels are fought."""

    def __init__(
        self, playtest: Playtest, scenario: Scenario, axis: Axis, points: int, kinds: Sequence[str]
    ) -> None:
        key, values = axis
        named = (k for k in rules_for(scenario).prices() if plain(key).startswith(f"{plain(k)}."))
        unit = next(named, None)
        super().__init__(playtest, key, points, _with(unit, scenario, kinds), unit)
        if len(values) * len(self.pairs) > MOST_CELLS:
            raise WarroomError(f"The limit is {MOST_CELLS} duels. Use fewer values or kinds.")
        different = set()
        for value in values:
            varied = variation.varied(scenario, {key: value}).scenario
            duels = [variation.duel(varied, *pair, points) for pair in self.pairs]
            different.add(tuple(each.scenario.model_dump_json() for each in duels))
            self._add(value, duels)
        if len(values) > 1 and len(different) == 1:
            advice = "Vary an option, or a unit's value as UNIT.KEY."
            raise WarroomError(f"{key} changes nothing in these duels. {advice}")

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> bool:
        return self.playtest.run(workers, keep_going)


class Pricing(_Duels):
    """Raises a winning unit's cost, or lowers a losing one's, and then halves the gap."""

    def __init__(
        self,
        playtest: Playtest,
        scenario: Scenario,
        unit: str,
        points: int | None = None,
        kinds: Sequence[str] = (),
    ) -> None:
        self.scenario, self._tested = scenario, variation.kind_named(scenario, unit)
        kinds, prices = _with(self._tested, scenario, kinds), rules_for(scenario).prices()
        points = points or DEAREST_FIELDED * max(prices[kind] for kind in kinds)
        super().__init__(playtest, COST, points, kinds, self._tested)
        self.listed = prices[self._tested]
        self._try(self.listed)

    def _try(self, cost: int) -> None:
        if cost not in self._places:
            prices = {self._tested: cost}
            duels = [variation.duel(self.scenario, *p, self.points, prices) for p in self.pairs]
            self._add(cost, duels)

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> bool:
        """Says whether it got to the end."""
        while self.playtest.run(workers, keep_going):
            if (cost := self._next()) is None:
                return True
            self._try(cost)
        return False

    def _scores(self) -> dict[int, Share]:
        """By cost, of those that have been played as far as any."""
        trials = self.series().trials
        most = max(each.games for each in trials)
        return {int(each.value): each.scores[self._tested] for each in trials if each.games == most}

    def _next(self) -> int | None:
        scores = self._scores()
        cheap = max((cost for cost, each in scores.items() if each.share > 0.5), default=None)
        dear = min((cost for cost, each in scores.items() if each.share <= 0.5), default=None)
        if cheap is not None and dear is not None:
            return (cheap + dear) // 2 if dear - cheap > max(cheap // FINEST, 1) else None
        if len(scores) > MOST_STRIDES:
            return None
        if cheap is not None:
            return max(round(cheap * STRIDE), cheap + 1)
        return int(min(scores) / STRIDE) or None

    def result(self) -> Price:
        """From the costs tried so far. Of two that are as near to even, the less changed."""
        scores = self._scores()
        fair = min(scores, key=lambda c: (abs(scores[c].share - 0.5), abs(c - self.listed)))
        winning = (cost for cost, each in scores.items() if each.low > 0.5 and cost < fair)
        losing = (cost for cost, each in scores.items() if each.high < 0.5 and cost > fair)
        even = scores[fair].low <= 0.5 <= scores[fair].high
        return Price(self.listed, fair, even, max(winning, default=None), min(losing, default=None))


def _with(unit: str | None, scenario: Scenario, kinds: Sequence[str]) -> list[str]:
    """The tested unit fights, whether or not it is among the kinds that were chosen."""
    return variation.duellists(scenario, [unit, *kinds] if unit and kinds else kinds)
