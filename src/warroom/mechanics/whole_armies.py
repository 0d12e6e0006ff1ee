"""House rules for armies that fight whole, whose circumstances are few enough to remember.

Such a rule set sums up a state in a small `Moment`, which holds just what its situations ask. What
the rules do at each moment is worked out when it is first met.
"""

from collections.abc import Mapping
from typing import Any

from warroom.engine.house_rules.declaration import NUMBER, Labels
from warroom.engine.scenario import Scenario
from warroom.mechanics.house_rules import Factors, HouseRules, Test, multiplied
from warroom.mechanics.sums import Terms, total

MOST_MOMENTS = 20_000
_NOTHING: tuple[Terms, Factors] = (), ()


class Sums(dict[str, tuple[Terms, Factors]]):
    """What the rules add to each value of one army at one moment, and multiply it by."""

    def parts(self, value: str) -> tuple[Terms, Factors]:
        return self.get(value, _NOTHING)

    def terms(self, value: str, base: float = 0) -> Terms:
        terms, factors = self.get(value, _NOTHING)
        return terms + multiplied(base + total(terms), factors) if factors else terms


class ArmyRules(HouseRules):
    def __init__(self, scenario: Scenario, tests: Mapping[str, Test]) -> None:
        super().__init__(scenario, tests)
        self.turns = sorted({int(c.word) for c in self.asked if c.situation.blank == NUMBER})
        """Those from which some rule begins or ceases to count."""

    def sums(self, army: Labels, *moment: Any) -> Sums:
        """A value to which nothing is done is left out."""
        parts = ((value, self.parts(value, army, *moment)) for value in self.values)
        return Sums({value: each for value, each in parts if each != _NOTHING})
