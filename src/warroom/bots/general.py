"""The opponent that looks ahead, in three strengths. docs/opponents.md gives the method."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import TypeVar

from warroom.bots import commanding, reasons
from warroom.bots.endgame import endgame
from warroom.bots.evidence import luck_allowance
from warroom.bots.matrix_games import EPSILON
from warroom.bots.race import DRILL, FEWEST_WORLDS, MOST_WORLDS, Race
from warroom.bots.rollouts import Rollouts
from warroom.bots.sealed import mixed_answer
from warroom.engine.choices import Choice
from warroom.engine.events import Outcome
from warroom.engine.forms import Filled
from warroom.engine.plans.model import Plan
from warroom.engine.simulation import QuickTable
from warroom.play.planning import Advice, Planner
from warroom.play.position import Position

T = TypeVar("T")

FEWEST_ANSWERS, MOST_ANSWERS = 6, 24
TRIALS_EACH = 8
A_TURN = 1.0
"""The seconds' work that a turn's single actions would get if all mattered, at an effort of 1."""


class General(Planner):
    """`effort` is roughly the most seconds for a decision or, where it has a plan, for a turn.

    It is spent in beats, so a seed repeats its play.
    """

    def __init__(self, name: str, effort: float) -> None:
        self.name, self.effort = name, effort
        self.about = f"Looks ahead, for up to about {effort:g} s at a time."

    def plan(self, choice: Choice[T], position: Position, rng: Random) -> Advice[T]:
        rules = position.rules
        only_to_win = not any(side.value_of_survivors for side in rules.scenario.sides)
        if only_to_win and (bidding := rules.bidding(choice)) and len(bidding.answers) > 1:
            from warroom.bots.bidding import mixed_bid  # NumPy is slow to import.

            bid, share = mixed_bid(bidding, self.effort, rng)
            return Advice(bid, reasons.mixed(share))
        if choice.side is not None and only_to_win and rules.solvable(position.state, self.effort):
            value, answer = endgame(rules).answer(position.state, choice.side, rng)
            if value > -1 + EPSILON:  # With all lost against perfect play, it hopes for less.
                return Advice(answer, reasons.solved(value), reasons.solved(value))
        if (side := choice.side) is not None:
            review = commanding.review(position, side, self.effort, rng)
            command = position.commands[side].after(review) if review else position.commands[side]
            if command.chosen and command.review:
                advice = self._by_plan(choice, position, command.chosen, command.review.pieces, rng)
                new = review.plan.reason if review and review.plan else ""
                return replace(advice, reason=f"{new} {advice.reason}".strip(), review=review)
        budget = self.effort * rules.pace
        trials = budget / (rules.foresight + 1)
        answers = _shortlist(choice.drill(rng), choice.candidates(), rng, trials)
        if len(answers) == 1 or choice.side is None:
            return Advice(answers[0])
        if not choice.matters(answers[DRILL]):
            return Advice(answers[DRILL])
        race = Race(Rollouts(position, choice.side, rng), choice, answers)
        if not race.start():
            return Advice(answers[DRILL], reasons.NO_BETTER)
        if race.replies:
            best, share = mixed_answer(race, budget)
            return Advice(answers[best], reasons.mixed(share))
        race.narrow(2, budget)
        best = race.best()
        reason = reasons.raced(race, best)
        return Advice(answers[best], reason, reasons.public(reason, choice, answers[best], rules))

    def _by_plan(
        self, choice: Choice[T], position: Position, plan: Plan, pieces: int, rng: Random
    ) -> Advice[T]:
        """The plan's own answer, unless this one matters and another is clearly better.

        It may depart from a plan of its own as it likes, but obeys one that it was given.
        """
        assert choice.side is not None
        rules, planned = position.rules, choice.follow(plan, rng)
        binding = position.commands[choice.side].binding

        def allowed(answer: T) -> bool:
            return not binding or choice.obeys(plan, answer)

        budget = A_TURN * self.effort * rules.pace * commanding.scale(pieces) / max(1, pieces)
        if budget >= rules.second_thoughts_cost:
            thought = choice.second_thoughts(plan, planned)
            planned = thought if allowed(thought) else planned
        affordable = int(budget / (FEWEST_WORLDS * (rules.foresight + 1)))
        if affordable < 2 or not choice.matters(planned):
            return Advice(planned)
        trials = budget / (rules.foresight + 1)
        others = [*filter(allowed, choice.variations(plan))]
        answers = _shortlist(planned, others, rng, trials)[:affordable]
        if len(answers) == 1:
            return Advice(planned)
        rollouts = Rollouts(position, choice.side, rng)
        rollouts.plan = plan
        race = Race(rollouts, choice, answers)
        if not race.start():
            return Advice(planned)
        race.narrow(2, budget)
        if (best := race.best()) == DRILL:
            return Advice(planned)
        answer, reason = answers[best], reasons.departure(race, best)
        return Advice(answer, reason, reason and reasons.visible(choice, answer))

    def retreats(self, position: Position, rng: Random) -> bool:
        side, rules = position.seat.side, position.rules
        assert side is not None
        rollouts = Rollouts(position, side, rng)
        gains: list[float] = []
        while len(gains) < MOST_WORLDS and rollouts.work <= self.effort * rules.pace / 2:
            state, luck = world = rollouts.world()
            retreat = rules.retreat(state, side)
            assert retreat
            left = retreat.apply(Filled({}), QuickTable(rng))
            if isinstance(left, Outcome):
                leaving = rollouts.worth(state, left)
            else:
                leaving = rollouts.trial((left, luck)).worth
            gains.append(leaving - rollouts.trial(world).worth)
        return fmean(gains) > luck_allowance(gains)


def _shortlist(first: T, candidates: Sequence[T], rng: Random, trials: float) -> list[T]:
    """The answer to beat first. Of a list too long to try, its head and some of the rest."""
    others = [*candidates]
    half = min(max(int(trials / TRIALS_EACH), FEWEST_ANSWERS), MOST_ANSWERS) // 2
    if len(others) > 2 * half:
        others = others[:half] + rng.sample(others[half:], half)
    answers = [first]
    for answer in others:
        if answer not in answers:
            answers.append(answer)
    return answers
