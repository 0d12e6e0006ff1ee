"""The value of one key at which a scenario is even."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from warroom.analysis.intervals import Share
from warroom.analysis.playtests import variation
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.workers import Workers
from warroom.engine.errors import BadInput, WarroomError
from warroom.engine.scenario import Scenario

MOST_DOUBLINGS = 8
"""In each direction."""
FINEST = 100
"""A large value is sought to one part in so many."""
_WAYS = (+1, -1)


class Balance(Struct, frozen=True):
    key: str
    value: int
    reads: str
    """The value as a scenario states it, such as "Good" for 1."""
    score: Share
    """The first side's at that value."""
    even: bool
    """The score cannot be told from a half. Otherwise this is only the nearest value found."""
    cell: int


class _Stopped(Exception):
    pass


class Balancing:
    """Steps away from the present value until the lead changes hands, then halves the gap.

    `bounds` is "LOW..HIGH", or empty. Every value tried becomes a cell of the playtest.
    """

    def __init__(self, playtest: Playtest, scenario: Scenario, key: str, bounds: str = "") -> None:
        self.playtest, self.scenario, self.key = playtest, scenario, key
        self._places: dict[int, int] = {}
        ends = variation.read_values(bounds.replace("..", ", "))
        self._ends = sorted(each for each in ends if isinstance(each, int))
        start = self._ends[0] if self._ends else variation.present_number(scenario, self.key)
        if start is None or len(self._ends) != 2 * bool(bounds):
            advice = "Give two whole numbers to search between, such as 1..20."
            raise WarroomError(f"{key} has no number to start from. {advice}")
        self._start = start
        for value in self._ends or [start]:
            self._add(value)

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> bool:
        """Says whether it got to the end."""

        def lead(value: int) -> float:
            self._add(value)
            if not self.playtest.run(workers, keep_going):
                raise _Stopped
            return self._score(value).share - 0.5

        try:
            if gap := (self._ends or self._bracket(lead)):
                self._narrow(min(gap), max(gap), lead)
        except _Stopped:
            return False
        return True

    def result(self) -> Balance:
        """The best of the values tried so far."""
        cells = {value: self.playtest.cell(place) for value, place in self._places.copy().items()}
        most = max(cell.games for cell in cells.values())
        tried = [value for value, cell in cells.items() if cell.games == most]
        value = min(tried, key=lambda each: abs(self._score(each).share - 0.5))
        place = self._places[value]
        reads = str(variation.present_value(self.playtest.variants[place].scenario, self.key))
        return Balance(self.key, value, reads, self._score(value), self._even(value), place)

    def _add(self, value: int) -> None:
        if value not in self._places:
            self.playtest.add([variation.varied(self.scenario, {self.key: value})])
            self._places[value] = len(self.playtest.variants) - 1

    def _score(self, value: int) -> Share:
        return next(iter(self.playtest.cell(self._places[value]).scores.values()))

    def _even(self, value: int) -> bool:
        score = self._score(value)
        return score.low <= 0.5 <= score.high

    def _bracket(self, lead: Callable[[int], float]) -> list[int]:
        """Two values between which the lead changes hands, or none.

        Each direction's stride doubles, or shortens where the rules allow no such value.
        """
        if not (first := lead(self._start)):
            return []
        reached = dict.fromkeys(_WAYS, self._start)
        strides = dict.fromkeys(_WAYS, max(abs(self._start) // 4, 1))
        steps = Counter[int]()
        while ways := [way for way in _WAYS if strides[way] and steps[way] < MOST_DOUBLINGS]:
            # Both ways are tried once, and then the one that has come nearer to even.
            untried = [way for way in ways if reached[way] == self._start]
            way = min(untried or ways, key=lambda way: abs(lead(reached[way])))
            steps[way] += 1
            while strides[way]:
                value = reached[way] + way * strides[way]
                try:
                    if lead(value) * first <= 0:
                        return [reached[way], value]
                except BadInput:
                    strides[way] //= 2
                    continue
                if self._even(value) and self._even(reached[way]):
                    return []
                reached[way], strides[way] = value, 2 * strides[way]
                break
        return []

    def _narrow(self, low: int, high: int, lead: Callable[[int], float]) -> None:
        while lead(low) * lead(high) < 0 and high - low > max(abs(low) // FINEST, 1):
            middle = (low + high) // 2
            low, high = (middle, high) if lead(middle) * lead(low) > 0 else (low, middle)
