"""The opponent that looks ahead, in three strengths. docs/opponents.md gives the method."""

from collections.abc import Sequence
from math import ceil, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any, TypeVar

from warroom.bots.endgame import endgame
from warroom.bots.matrix_games import EPSILON, solve
from warroom.bots.rollouts import Lookout, Misfit, Result
from warroom.engine.choices import Choice
from warroom.engine.events import Outcome
from warroom.engine.forms import Filled, Values
from warroom.engine.planning import Advice, Planner
from warroom.engine.position import Position
from warroom.engine.seats import Seen
from warroom.engine.simulation import QuickTable

T = TypeVar("T")

FEWEST_ANSWERS, MOST_ANSWERS = 6, 24
TRIALS_EACH = 12
MOST_SEALED = 6
MOST_WORLDS = 400
TRIES_TO_FIT = 12
DOUBT = 6
"""An answer must beat drill's by this many standard errors, over the root of the number of worlds.

Most answers are worse than drill's, so after few worlds a lead is far likelier luck than merit.
"""

TRUST = 0.6
"""How far a sealed reply is expected to be drill's, rather than the worst that could come."""


class General(Planner):
    """`effort` is roughly seconds a decision. It is spent in beats, so a seed repeats its play."""

    def __init__(self, name: str, effort: float) -> None:
        self.name, self.effort = name, effort
        self.about = f"Looks ahead, for about {effort:g} s a decision."

    def plan(self, choice: Choice[T], position: Position, rng: Random) -> Advice[T]:
        rules = position.rules
        only_to_win = not any(side.value_of_survivors for side in rules.scenario.sides)
        if choice.side is not None and only_to_win and rules.solvable(position.state, self.effort):
            value, answer = endgame(rules).answer(position.state, choice.side, rng)
            if value > -1 + EPSILON:  # With all lost against perfect play, it hopes for less.
                reason = f"I have worked it out to the end, and should score {(1 + value) / 2:.0%}."
                return Advice(answer, reason, reason)
        budget = self.effort * rules.pace
        answers = _shortlist(choice, rng, budget / (rules.foresight + 1))
        if len(answers) == 1 or choice.side is None:
            return Advice(answers[0])
        lookout = Lookout(position, choice.side, rng)
        search = _Search(lookout, choice, answers, budget)
        best, reason = search.run()
        public = reason
        if choice.secret or search.sealed_against:
            public = ""
        elif position.rules.keeps_secrets:
            # The trials drew on its secrets; what the move itself promises is there for all to see.
            facts = (each for each in choice.outlook(answers[best]) if each.seen_by is Seen.ALL)
            public = next((f"{fact.label}: {fact.text}." for fact in facts), "")
        return Advice(answers[best], reason, public)

    def retreats(self, position: Position, rng: Random) -> bool:
        side, rules = position.seat.side, position.rules
        assert side is not None
        lookout = Lookout(position, side, rng)
        gains: list[float] = []
        while len(gains) < MOST_WORLDS and lookout.work <= self.effort * rules.pace / 2:
            state, luck = world = lookout.world()
            retreat = rules.retreat(state, side)
            assert retreat
            left = retreat.apply(Filled({}), QuickTable(rng))
            if isinstance(left, Outcome):
                leaving = lookout.worth(state, left)
            else:
                leaving = lookout.trial((left, luck)).worth
            gains.append(leaving - lookout.trial(world).worth)
        return fmean(gains) > _doubt(gains)


def _shortlist(choice: Choice[T], rng: Random, trials: float) -> list[T]:
    """Drill's answer first. Of a list too long for the trials, its head and some of the rest."""
    others = [*choice.candidates()]
    half = min(max(int(trials / TRIALS_EACH), FEWEST_ANSWERS), MOST_ANSWERS) // 2
    if len(others) > 2 * half:
        others = others[:half] + rng.sample(others[half:], half)
    answers = [choice.drill(rng)]
    for answer in others:
        if answer not in answers:
            answers.append(answer)
    return answers


def _doubt(values: Sequence[float], usual_variance: float = 0) -> float:
    mean = fmean(values)
    spread = (usual_variance + sum((value - mean) ** 2 for value in values)) / len(values)
    return DOUBT * sqrt(spread) / len(values)


class _Search:
    """Tries every answer in the same worlds, halving the field as the work is spent."""

    def __init__(
        self, lookout: Lookout, choice: Choice[Any], answers: Sequence[Any], budget: float
    ) -> None:
        self.lookout, self.choice, self.budget = lookout, choice, budget
        self.values: list[Values] = [choice.write(answer) for answer in answers]
        self.results: list[list[list[Result]]] = [[] for _ in answers]
        """By answer, by world, and by the enemy's sealed reply."""
        self.sealed_against = 0

    def run(self) -> tuple[int, str]:
        field = [*range(len(self.values))]
        self.lookout.strict = True
        if not self._try(field):
            self.lookout.strict = False
            if not self._try(field):
                return 0, "I follow the drill."
        self.sealed_against = min(self.results[0][0][0].sealed_against, MOST_SEALED)
        last = MOST_SEALED if self.sealed_against else 2
        stages = 1 + max(ceil(log2(len(field) / last)), 0)
        for stage in range(1, stages + 1):
            final = stage == stages
            replies = self.sealed_against if final else 0
            if replies:
                self.results = [[] for _ in self.results]
            while self._worth_another_world(field, stage / stages):
                self._try(field, replies)
            if not self.results[0]:
                return 0, "I follow the drill."
            if not final:
                others = sorted(field[1:], key=lambda each: -fmean(self._gains(each)))
                field = [0, *others[: max(ceil(len(others) / 2), last - 1)]]
        return self._decide(field)

    def _worth_another_world(self, field: list[int], share: float) -> bool:
        worlds = len(self.results[0])
        if not worlds:
            return self.lookout.work < 2 * self.budget
        all_alike = worlds >= 12 and not any(any(self._gains(each)) for each in field[1:])
        return self.lookout.work < self.budget * share and worlds < MOST_WORLDS and not all_alike

    def _try(self, field: list[int], replies: int = 0) -> bool:
        lookout = self.lookout
        for _ in range(TRIES_TO_FIT):
            world = lookout.world()
            try:
                rows = [
                    [
                        lookout.trial(world, self.choice, self.values[each], n)
                        for n in range(replies + 1)
                    ]
                    for each in field
                ]
            except Misfit:
                continue
            for each, row in zip(field, rows, strict=True):
                self.results[each].append(row)
            return True
        return False

    def _gains(self, answer: int, reply: int = 0) -> list[float]:
        pairs = zip(self.results[answer], self.results[0], strict=False)
        return [ours[reply].worth - drill[reply].worth for ours, drill in pairs]

    def _payoff(self, answer: int, reply: int = 0) -> float:
        mean = fmean(row[reply].worth for row in self.results[answer])
        if not answer:
            return mean
        # A few worlds say little of one answer's spread, so it starts from that of all of them.
        gains = (gain for each in range(1, len(self.results)) for gain in self._gains(each))
        usual = fmean(gain**2 for gain in gains)
        return mean - _doubt(self._gains(answer, reply), usual)

    def _guarded(self, answer: int, reply: int) -> float:
        return TRUST * self._payoff(answer) + (1 - TRUST) * self._payoff(answer, reply)

    def _decide(self, field: list[int]) -> tuple[int, str]:
        if not self.sealed_against:
            best = max(field, key=self._payoff)
            return best, self._reason(best)
        replies = range(self.sealed_against + 1)
        mix = solve([[self._guarded(each, n) for n in replies] for each in field])[1]
        (place,) = self.lookout.rng.choices([*mix], [*mix.values()])
        best = field[place]
        if (share := mix[place]) > 0.99:
            return best, "This is the safest, whatever they choose."
        return best, f"No one choice is safe, so I mix them: this one {share:.0%} of the time."

    def _reason(self, best: int) -> str:
        def trade(answer: int) -> tuple[str, str]:
            results = [row[0] for row in self.results[answer]]
            means = fmean(r.inflicted for r in results), fmean(r.suffered for r in results)
            dealt, taken = (f"{each:,.{0 if each >= 20 else 1}f}" for each in means)
            return dealt, taken

        (dealt, taken), unit = trade(best), self.lookout.rules.loss_name
        if trade(best) == trade(0) and not float(dealt.replace(",", "")):
            return "This gains ground for the fight to come." if best else "Nothing promises more."
        expected = f"I expect them to lose {dealt} {unit} for {taken} of mine"
        if not best:
            return f"{expected}, and see nothing better."
        return "{}, against {} for {} by the obvious move.".format(expected, *trade(0))
