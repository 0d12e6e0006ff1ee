"""What a comparison measures in one game: how it ended, and how it got there."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from warroom.engine.events import Outcome, Reason
from warroom.engine.ruleset import AnyRules, Muster
from warroom.engine.seats import Side

AHEAD = 0.05
"""A smaller `advantage` is nobody's lead, so an even fight shows no changes of the lead."""
WELL_AHEAD = 0.2


class Measure(StrEnum):
    SCORE = "score"
    BOT_SCORE = "bot score"
    DRAWS = "draws"
    LENGTH = "length"
    DEAD = "dead"
    FLED = "fled"
    ROUTS = "routs"
    BREAKS = "breaks"
    LEAD_CHANGES = "lead changes"
    COMEBACKS = "comebacks"
    FIRED = "fired"

    @property
    def is_share(self) -> bool:
        return self not in (Measure.LENGTH, Measure.ROUTS, Measure.LEAD_CHANGES, Measure.FIRED)


Key = tuple[Measure, Side | str | None]
"""A measure, and the side or the house rule that it is of."""


class Course:
    """Watches one game. The lead is judged at the end of each round, by the rule set's guess."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules, self._rounds = rules, rules.rounds(rules.start())
        self._leader: Side | None = None
        self._lead_changes = 0
        self._was_well_behind: set[Side] = set()
        self._ran: set[str] = set()

    def watch(self, state: Any) -> None:
        rules = self._rules
        self._ran.update(rules.fleeing(state))
        if (rounds := rules.rounds(state)) != self._rounds and not rules.outcome(state):
            self._rounds = rounds
            self._stands_at(rules.advantage(state))

    def _stands_at(self, advantage: float) -> None:
        leader = int(advantage < 0)
        if abs(advantage) >= AHEAD:
            self._lead_changes += self._leader == 1 - leader
            self._leader = leader
        if abs(advantage) >= WELL_AHEAD:
            self._was_well_behind.add(1 - leader)

    def measures(self, state: Any, outcome: Outcome, first: Side) -> Iterator[tuple[Key, float]]:
        """Of the finished game. `first` is the side that the comparison counts as the first."""
        winner, armies = outcome.winner, self._rules.muster(state)
        overtaken = winner is not None and self._leader == 1 - winner
        yield (Measure.SCORE, 0), score(outcome, first)
        yield (Measure.DRAWS, None), winner is None
        yield (Measure.LENGTH, None), self._rules.rounds(state)
        yield (Measure.ROUTS, None), sum(map(self._routs, armies))
        yield (Measure.BREAKS, None), outcome.reason in (Reason.BROKE, Reason.BOTH_BROKE)
        yield (Measure.LEAD_CHANGES, None), self._lead_changes + overtaken
        yield (Measure.COMEBACKS, None), winner in self._was_well_behind
        for side, army in enumerate(armies):
            if (account := army.account) and (whole := account.began + account.joined):
                yield (Measure.DEAD, side ^ first), account.dead / whole
                yield (Measure.FLED, side ^ first), account.fled / whole

    def _routs(self, army: Muster) -> int:
        """A unit counts once, whether it ran and rallied or fled with its army at the end."""
        units = army.units or (army,)
        return sum(each.fate == "fled" or not self._ran.isdisjoint(each.ids) for each in units)


def score(outcome: Outcome, side: Side) -> float:
    return 0.5 if outcome.winner is None else float(outcome.winner == side)
