"""The house rules that could count for a unit in one role, against one kind of enemy."""

from functools import lru_cache

from warroom.engine.house_rules.declaration import Condition, Labels, labels
from warroom.engine.house_rules.listing import words_for_units
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.mechanics.house_rules import HouseRules, Lines
from warroom.rules.grid.book.house.roles import OPPOSITE, SITUATIONS, Role
from warroom.rules.grid.book.stats import Stats

Case = tuple[Labels, Labels | None, Role]
"""A unit, its enemy if it has one, and its role."""

THEIR_ARMOUR, THEIR_CASUALTIES = "their armour", "their casualties"


class Cases(dict[Case, dict[str, Lines]]):
    """By value, the lines left to try in each case. Those of the enemy's defence are among them."""

    def __init__(self, scenario: Scenario, house: HouseRules) -> None:
        self._house, self._sides = house, scenario.side_names
        self._named = words_for_units(scenario)
        self.labels = lru_cache(4096)(self._labels)

    def _labels(self, side: Side, stats: Stats) -> Labels:
        """Only the words that some rule uses, so that most units share their cases."""
        own = labels(self._sides[side], stats.name, stats.group, stats.stock, *stats.tags)
        return own & self._named

    def __missing__(self, case: Case) -> dict[str, Lines]:
        unit, enemy, role = case
        lines = self[case] = self._own(*case)
        if enemy is not None and role in OPPOSITE:
            theirs = self._own(enemy, unit, OPPOSITE[role])
            for key, value in (THEIR_ARMOUR, "armour"), (THEIR_CASUALTIES, "casualties"):
                if value in theirs:
                    lines[key] = theirs[value]
        return lines

    def _own(self, unit: Labels, enemy: Labels | None, role: Role) -> dict[str, Lines]:
        def settled(condition: Condition) -> bool | None:
            if (name := condition.situation.name) == "against <unit>":
                return enemy is not None and condition.word in enemy
            return role in SITUATIONS[name] if name in SITUATIONS else None

        return self._house.lines(unit, settled)
