"""A scenario's house rules, made ready once so that a sum tries only those that could count."""

from collections.abc import Callable, Container, Mapping
from math import ceil, floor, prod
from types import MethodType
from typing import Any

from warroom.engine.house_rules.declaration import NUMBER, Condition, Labels, labels
from warroom.engine.house_rules.model import HouseRule, HouseTerm
from warroom.engine.scenario import Scenario
from warroom.mechanics.sums import Terms, total

Test = Callable[..., Any]
"""Whether a situation holds. It takes what fills its blank, if it has one, and then the `moment`.

It may give a count, such as the points of a wall's defence: the rule then adds so many times.
"""


Factors = tuple[tuple[str, float], ...]
"""Each with the name of its rule."""


Lines = tuple[tuple[tuple[tuple[Test, bool], ...], HouseTerm, float | None], ...]
"""For one value, each rule's tests with the answers that it wants, its term, and any factor."""


class HouseRules:
    def __init__(self, scenario: Scenario, tests: Mapping[str, Test]) -> None:
        declared, self.rules = scenario.declared, scenario.house_rules
        assert declared is not None, "The scenario's model declares nothing."
        assert {*tests} == {each.name for each in declared.situations}, "Each needs one test."
        self.values = frozenset(
            value for rule in self.rules for value in (*rule.add, *rule.multiply)
        )
        """Those that some rule changes."""

        def place(condition: Condition) -> int:
            """A rule set declares last what is slow to find, or must be asked of the players."""
            return declared.situations.index(condition.situation)

        self.conditions = {r.name: sorted(declared.conditions(r), key=place) for r in self.rules}
        """Each rule's, by its name."""
        self.asked = [each for own in self.conditions.values() for each in own]
        """The conditions of all the rules."""
        self.situations = frozenset(each.situation.name for each in self.asked)
        """Those that some rule asks about."""
        self._tests = {
            name: [(each.situation.name, _bound(each, tests), each.wanted) for each in conditions]
            for name, conditions in self.conditions.items()
        }
        self._whom = [(rule, labels(*rule.whom)) for rule in self.rules]
        self._of: dict[Labels, list[HouseRule]] = {}
        self._most: dict[tuple[str, Labels, int], int] = {}
        self._lines: dict[Labels, dict[str, Lines]] = {}

    def of(self, unit: Labels) -> list[HouseRule]:
        """The rules that are for a unit, whatever its situation."""
        if (own := self._of.get(unit)) is None:
            own = self._of[unit] = [rule for rule, whom in self._whom if not whom or whom & unit]
        return own

    def words_in(self, situation: str) -> set[str]:
        """All that the rules put in the blank of the situation of that name."""
        return {each.word for each in self.asked if each.situation.name == situation}

    def values_of(self, unit: Labels) -> frozenset[str]:
        """Those of a unit's values that some rule changes."""
        return frozenset(value for rule in self.of(unit) for value in (*rule.add, *rule.multiply))

    def terms(self, value: str, unit: Labels, *moment: Any, base: float = 0) -> Terms:
        """What the rules add to one of a unit's values, each under its name.

        `base` is the value without them. Rules that multiply come after those that add.
        """
        own = self._lines.get(unit)
        if own is not None and value not in own:
            return ()
        terms, factors = parts_of(own[value], moment) if own else self.parts(value, unit, *moment)
        return terms + multiplied(base + total(terms), factors) if factors else terms

    def parts(self, value: str, unit: Labels, *moment: Any) -> tuple[Terms, Factors]:
        """What they add and what they multiply by, for a value that is yet to be rolled."""
        if (own := self._lines.get(unit)) is None:
            own = self._lines[unit] = self.lines(unit)
        return parts_of(own[value], moment) if value in own else ((), ())

    def lines(self, unit: Labels, settled: Container[str] = (), *moment: Any) -> dict[str, Lines]:
        """By value, what `parts_of` has to try. The `settled` situations are tested here, once.

        A rule set whose bots work out many sums keeps these for all moments that settle them alike.
        """
        found: dict[str, Lines] = {}
        for rule in self.of(unit):
            times, left = 1, []
            for name, test, wanted in self._tests[rule.name]:
                if name in settled:
                    if not (times := times * (test(*moment) if wanted else not test(*moment))):
                        break
                else:
                    left.append((test, wanted))
            if not times:
                continue
            for value, amount in rule.add.items():
                if amount:
                    line = (*left,), HouseTerm(rule.name, times * amount), None
                    found[value] = (*found.get(value, ()), line)
            for value, factor in rule.multiply.items():
                found[value] = (*found.get(value, ()), ((*left,), HouseTerm(rule.name, 0), factor))
        return found

    def most(self, value: str, unit: Labels, base: int) -> int:
        """A bound on what the value can come to, in whatever situation."""
        if (most := self._most.get((value, unit, base))) is None:
            most = base
            for rule in self.of(unit):
                counts = (each.situation.most for each in self.conditions[rule.name] if each.wanted)
                most += max(0, rule.add.get(value, 0)) * prod(counts)
            for rule in self.of(unit):
                most = ceil(most * max(1, rule.multiply.get(value, 1)))
            self._most[value, unit, base] = most
        return most


def parts_of(lines: Lines, moment: tuple[Any, ...]) -> tuple[Terms, Factors]:
    terms: Terms = ()
    factors: Factors = ()
    # Python calls `test(a, b, c, d)` much faster than `test(*moment)`, and map games have four.
    if four := len(moment) == 4:
        a, b, c, d = moment
    for conditions, term, factor in lines:
        times = 1
        for test, wanted in conditions:
            if count := test(a, b, c, d) if four else test(*moment):
                if not wanted:
                    break
                times *= count
            elif wanted:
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
    # As its method, a function takes its first argument at less cost than through `partial`.
    return MethodType(test, int(condition.word) if blank == NUMBER else condition.word)


def compiled(scenario: Scenario, tests: Mapping[str, Test]) -> HouseRules | None:
    """`tests` has one for each declared situation. None if the scenario has no house rules."""
    return HouseRules(scenario, tests) if scenario.house_rules else None
