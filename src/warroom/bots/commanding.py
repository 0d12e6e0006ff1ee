"""Chooses a whole plan by trial battles against several enemy plans, and says when to revise it."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from msgspec.structs import replace

from warroom.bots.race import DRILL, Contest
from warroom.bots.rollouts import Result, Rollouts
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Plan, Posture, Temper
from warroom.engine.plans.portfolio import FAVOURITES, Scheme
from warroom.engine.plans.survey import Survey, turns_to, worth
from warroom.engine.seats import Side
from warroom.play.entries import Review
from warroom.play.plans.commands import Command
from warroom.play.position import Position

USUAL_PIECES = 12
"""The size of army for which the work is stated. A larger one gets more, by the square root."""
FIRST_CHOICE, REVISION = 1.0, 0.4
"""The seconds' work for a plan, at an effort of 1."""
TURNS_OF_FIGHTING = 4
"""How long a trial goes on after the armies could have met."""
SHIFT = 0.1
"""A change in a side's share of both armies' worth that calls for a new look."""
STALE_AFTER = 6
"""Turns."""
WORN_DOWN = 0.85
"""With less than this of its worth left, a side that wins by standing may think of attacking."""
WORLDS_EACH = 2
"""The fewest trials for a plan. If the work will not stretch to that, fewer plans are tried."""


def scale(pieces: int) -> float:
    return sqrt(max(1, pieces / USUAL_PIECES))


class PlanRace(Contest):
    """Each world has the next of the enemy's plans."""

    def __init__(self, rollouts: Rollouts, plans: Sequence[Plan], turns: int) -> None:
        super().__init__(rollouts, len(plans))
        self.plans, self.turns = plans, turns

    def trials(self, replies: int = 0) -> list[list[Result]]:
        rollouts, world = self.rollouts, self.rollouts.world()
        theirs = rollouts.rules.survey(world[0], 1 - rollouts.side)
        assert theirs
        enemy_plans = _enemy_plans(theirs)
        rollouts.enemy_plan = enemy_plans[self.worlds % len(enemy_plans)]
        results = []
        for each in self.remaining:
            rollouts.plan = self.plans[each]
            results.append([rollouts.trial(world, turns=self.turns)])
        return results


def _enemy_plans(survey: Survey) -> list[Plan]:
    """The likeliest first: the sensible one, and then what each temper would do."""
    plans = [portfolio.sensible(survey, temper) for temper in (None, *reversed(Temper))]
    return [*{plan.groups: replace(plan, temper=None) for plan in plans}.values()]


def review(position: Position, side: Side, effort: float, rng: Random) -> Review | None:
    """The look that a bot takes at its plan once a turn; None if none is due, or it has no plans.

    It makes none while the armies are setting up, which is turn 0.
    """
    rules, command = position.rules, position.commands[side]
    last, turn = command.review, rules.clock(position.state).turn
    if turn == (last.turn if last else 0) or not (survey := rules.survey(position.state, side)):
        return None
    ours, holders = worth(survey.ours), tuple(each.holder for each in survey.objectives)
    share = ours / ((ours + worth(survey.theirs)) or 1)
    now = Review(turn, len(survey.ours), last.first_worth if last else ours, turn, share, holders)
    if last and (command.binding or not _changed(last, now)):
        return replace(last, turn=turn, pieces=now.pieces, plan=None)
    if command.binding:
        return replace(now, plan=command.given)
    seconds = (REVISION if last else FIRST_CHOICE) * effort * scale(now.pieces)
    plans = _candidates(survey, command, worn_down=ours < WORN_DOWN * now.first_worth)
    best = _best(Rollouts(position, side, rng), survey, plans, seconds * rules.pace)
    return replace(now, plan=None if best == command.chosen else best)


def _changed(last: Review, now: Review) -> bool:
    """An objective has changed hands, the fight has swung, or time has passed."""
    swung = abs(now.share - last.share) > SHIFT
    return now.holders != last.holders or swung or now.turn - last.weighed >= STALE_AFTER


def _candidates(survey: Survey, command: Command, worn_down: bool) -> list[Plan]:
    """The one to beat comes first: the plan in hand if it still suits, or else the sensible one.

    A side that cannot win by standing may wait only in its first plan, or it could wait for ever.
    """
    plans, temper = portfolio.portfolio(survey, command.temper), command.temper
    standing = portfolio.wins_by_standing(survey)
    if temper:
        plans[1:] = [each for each in plans[1:] if each.name in FAVOURITES[temper]]
    elif standing and not worn_down:
        plans[1:] = [each for each in plans[1:] if each.name in (Scheme.HOLD, Scheme.COUNTER)]
    elif not standing and (command.review or _need_not_come(survey)):
        plans[1:] = [each for each in plans[1:] if not _waits(each)]
    chosen, last = command.chosen, command.review
    if chosen and last and last.holders == tuple(each.holder for each in survey.objectives):
        return [chosen, *(each for each in plans if each.name != chosen.name)]
    return plans


def _need_not_come(survey: Survey) -> bool:
    """The enemy wins by standing, so to wait for them only loses time."""
    return portfolio.wins_by_standing(replace(survey, side=1 - survey.side))


def _waits(plan: Plan) -> bool:
    return plan.groups[0].posture is Posture.HOLD


def _best(rollouts: Rollouts, survey: Survey, plans: list[Plan], budget: float) -> Plan:
    if len(plans) == 1 or not survey.ours:
        return plans[0]
    turns = (turns_to(survey.ours, survey.enemy) + 1) // 2 + TURNS_OF_FIGHTING
    if (left := survey.last_turn - survey.turn + 1) <= turns + TURNS_OF_FIGHTING:
        turns = left
    rollouts.plan = plans[0]
    rollouts.trial(rollouts.world(), turns=turns)
    affordable = int((budget - rollouts.work) / (WORLDS_EACH * rollouts.work))
    if affordable < 2:
        return plans[0]
    others = plans[1:]
    if len(others) >= affordable:
        others = rollouts.rng.sample(others, affordable - 1)
    race = PlanRace(rollouts, [plans[DRILL], *others], turns)
    race.start()
    race.narrow(2, budget)
    return race.plans[race.best()]
