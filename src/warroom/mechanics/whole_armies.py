"""House rules for armies that fight whole, whose circumstances are few enough to remember."""

from collections.abc import Hashable, Mapping
from typing import Any

from warroom.engine.house_rules.declaration import Labels
from warroom.engine.scenario import Scenario
from warroom.mechanics.house_rules import Factors, HouseRules, Test, bound, multiplied
from warroom.mechanics.sums import Terms, total


class Sums(dict[str, tuple[Terms, Factors]]):
    """What the rules add to each value of one army at one moment, and multiply it by."""

    def terms(self, value: str, base: float = 0) -> Terms:
        terms, factors = self.get(value, ((), ()))
        return terms + multiplied(base + total(terms), factors) if factors else terms


class ArmyRules(HouseRules):
    """For `circumstances` each situation is tested once, however many rules ask about it."""

    def __init__(self, scenario: Scenario, tests: Mapping[str, Test]) -> None:
        super().__init__(scenario, tests)
        self.conditions = self._stated
        """Each rule's, by its name."""
        asked = {(c.situation.name, c.word): c for each in self._stated.values() for c in each}
        self.situations = frozenset(name for name, _ in asked)
        """Those that some rule asks about."""
        self._tests = [bound(each, tests) for each in asked.values()]

    def circumstances(self, army: Labels, *moment: Any) -> Hashable:
        """The rules give the same sums wherever this is the same."""
        return army, *[test(*moment) for test in self._tests]

    def sums(self, army: Labels, *moment: Any) -> Sums:
        return Sums({value: self.parts(value, army, *moment) for value in self.values})
