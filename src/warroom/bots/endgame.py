"""Perfect play, by working back from the end, where a rule set says that a position is small."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, proxy

from warroom.bots.matrix_games import Mix, solve_lazily
from warroom.engine.choices import Choice
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable

T = TypeVar("T")

MOST_REMEMBERED = 200_000


class _FixedAnswers(QuickTable):
    """Gives each side the answer of its number, and notes what they could have answered."""

    __slots__ = ("answers", "picks")

    def __init__(self) -> None:
        self.answers: list[Sequence[Any]] = [(), ()]
        self.picks = 0, 0

    def choose(self, choice: Choice[T]) -> T:
        side = choice.side or 0
        if not self.answers[side]:
            self.answers[side] = choice.every_answer()
        answer: T = self.answers[side][self.picks[side]]
        return answer


class Endgame:
    """What it remembers is exact, so having played before changes its speed and not its play."""

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules
        self._values: dict[Any, float] = {}

    def mix(self, state: Any, side: Side) -> tuple[float, dict[Any, float]]:
        """What the position is worth to a side, from -1 to 1, and its best mix of answers."""
        if len(self._values) > MOST_REMEMBERED:
            self._values = {}
        table = _FixedAnswers()
        value, *mixes = self._solve(state, table)
        mix = {table.answers[side][number]: chance for number, chance in mixes[side].items()}
        return -value if side else value, mix

    def answer(self, state: Any, side: Side, rng: Random) -> tuple[float, Any]:
        value, mix = self.mix(state, side)
        return value, rng.choices([*mix], [*mix.values()])[0]

    def _solve(self, state: Any, table: _FixedAnswers) -> tuple[float, Mix, Mix]:
        first = self._value(self.rules.beat(state, table))
        rows, columns = (len(each) or 1 for each in table.answers)
        if rows == columns == 1:
            return first, {0: 1.0}, {0: 1.0}

        @cache
        def payoff(row: int, column: int) -> float:
            table.picks = row, column
            return self._value(self.rules.beat(state, table)) if row or column else first

        return solve_lazily(rows, columns, payoff)

    def _value(self, state: Any) -> float:
        if outcome := self.rules.outcome(state):
            return 0.0 if outcome.winner is None else 1.0 - 2 * outcome.winner
        if (value := self._values.get(crux := self.rules.crux(state))) is None:
            value = self._values[crux] = self._solve(crux, _FixedAnswers())[0]
        return value


_ENDGAMES: WeakKeyDictionary[AnyRules, Endgame] = WeakKeyDictionary()


def endgame(rules: AnyRules) -> Endgame:
    if rules not in _ENDGAMES:
        _ENDGAMES[rules] = Endgame(proxy(rules))
    return _ENDGAMES[rules]
