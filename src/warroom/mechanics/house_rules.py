"""A scenario's house rules, made ready once so that a sum tries only those that could count."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil, floor, prod
from typing import Any, NamedTuple

from warroom.engine.house_rules.declaration import NUMBER, Condition, Labels
from warroom.engine.house_rules.model import HouseRule, HouseTerm
from warroom.engine.scenario import Scenario
from warroom.mechanics.sums import Terms, total
from warroom.text.parsing import plain

Test = Callable[..., Any]
"""Whether a situation holds. It takes what fills its blank, if it has one, and then the `moment`.

It may give a count, such as the points of a wall's defence: the rule then adds so many times.
"""


Factors = tuple[tuple[str, float], ...]
"""Each with the name of its rule."""


class _Line(NamedTuple):
    """One rule's part in one value."""

    conditions: tuple[tuple[Test, bool], ...]
    term: HouseTerm
    factor: float | None


Lines = tuple[_Line, ...]
Settled = Callable[[Condition], bool | None]
"""Whether a condition's situation holds, where that is known in advance; otherwise None."""


class HouseRules:
    def __init__(self, scenario: Scenario, tests: Mapping[str, Test]) -> None:
        declared, self.rules = scenario.declared, scenario.house_rules
        assert declared is not None, "The scenario's model declares nothing."
        assert {*tests} == {each.name for each in declared.situations}, "A test a situation."
        self.values = frozenset(
            value for rule in self.rules for value in (*rule.add, *rule.multiply)
        )
        """Those that some rule changes."""

        def place(condition: Condition) -> int:
            """A rule set declares last what is slow to find, or must be asked of the players."""
            return declared.situations.index(condition.situation)

        self._stated = {r.name: sorted(declared.conditions(r), key=place) for r in self.rules}
        self._tests = tests
        self._most: dict[tuple[str, Labels, int], int] = {}
        self._lines: dict[tuple[str, Labels], Lines] = {}

    def of(self, unit: Labels) -> list[HouseRule]:
        """The rules that are for a unit, whatever its situation."""
        return [r for r in self.rules if not (r.whom and unit.isdisjoint(map(plain, r.whom)))]

    def terms(self, value: str, unit: Labels, *moment: Any, base: float = 0) -> Terms:
        """What the rules add to one of a unit's values, each under its name.

        `base` is the value without them. Rules that multiply come after those that add.
        """
        terms, factors = self.parts(value, unit, *moment)
        return terms + multiplied(base + total(terms), factors) if factors else terms

    def parts(self, value: str, unit: Labels, *moment: Any) -> tuple[Terms, Factors]:
        """What they add and what they multiply by, for a value that is yet to be rolled."""
        if (lines := self._lines.get((value, unit))) is None:
            lines = self._lines[value, unit] = self._lines_for(value, unit)
        return parts_of(lines, moment) if lines else ((), ())

    def lines(self, unit: Labels, settled: Settled) -> dict[str, Lines]:
        """By value, for `parts_of`: what is left to try once some situations are `settled`.

        A rule set whose bots work out many sums keeps these, and tries nothing for most values.
        """
        return {
            each: left for each in self.values if (left := self._lines_for(each, unit, settled))
        }

    def most(self, value: str, unit: Labels, base: int) -> int:
        """A bound on what the value can come to, in whatever situation."""
        if (most := self._most.get((value, unit, base))) is None:
            most = base
            for rule in self.of(unit):
                counts = (each.situation.most for each in self._stated[rule.name] if each.wanted)
                most += max(0, rule.add.get(value, 0)) * prod(counts)
            for rule in self.of(unit):
                most = ceil(most * max(1, rule.multiply.get(value, 1)))
            self._most[value, unit, base] = most
        return most

    def _lines_for(self, value: str, unit: Labels, settled: Settled = lambda _: None) -> Lines:
        adding, multiplying = [], []
        for rule in self.of(unit):
            if not (rule.add.get(value) or value in rule.multiply):
                continue
            known = [(each, settled(each)) for each in self._stated[rule.name]]
            if any(holds is (not each.wanted) for each, holds in known):
                continue
            left = tuple((_bound(e, self._tests), e.wanted) for e, holds in known if holds is None)
            if amount := rule.add.get(value):
                adding.append(_Line(left, HouseTerm(rule.name, amount), None))
            if value in rule.multiply:
                multiplying.append(_Line(left, HouseTerm(rule.name, 0), rule.multiply[value]))
        return (*adding, *multiplying)


def parts_of(lines: Lines, moment: tuple[Any, ...]) -> tuple[Terms, Factors]:
    terms: Terms = ()
    factors: Factors = ()
    for conditions, term, factor in lines:
        times = 1
        for test, wanted in conditions:
            if not (times := times * (test(*moment) if wanted else not test(*moment))):
                break
        else:
            if factor is not None:
                factors += ((term.rule, factor),)
            else:
                terms += (term if times == 1 else HouseTerm(term.rule, times * term.amount),)
    return terms, factors


def multiplied(amount: float, factors: Factors) -> Terms:
    """Each factor as a term: the difference that it makes, to the nearest whole number."""
    terms: Terms = ()
    for rule, factor in factors:
        if change := floor(max(0, amount) * (factor - 1) + 0.5):
            terms, amount = (*terms, HouseTerm(rule, change)), amount + change
    return terms


def _bound(condition: Condition, tests: Mapping[str, Test]) -> Test:
    test, blank = tests[condition.situation.name], condition.situation.blank
    if not blank:
        return test
    return partial(test, int(condition.word) if blank == NUMBER else condition.word)


def compiled(scenario: Scenario, tests: Mapping[str, Test]) -> HouseRules | None:
    """`tests` has one for each declared situation. None if the scenario has no house rules."""
    return HouseRules(scenario, tests) if scenario.house_rules else None
