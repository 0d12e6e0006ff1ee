"""A sealed choice as a matrix game: the best few answers against each of the enemy's replies."""

from statistics import fmean

from warroom.bots.evidence import luck_allowance
from warroom.bots.matrix_games import solve
from warroom.bots.race import DRILL, MOST_WORLDS, Race
from warroom.bots.rollouts import Result

MOST_SEALED = 6
"""The most answers, and the most replies, in the matrix."""
DRILL_REPLY_WEIGHT = 0.6
"""How far a sealed reply is expected to be drill's, rather than the worst that could come."""
WORLDS_ALIKE = 12
"""If no answer has made a difference in so many worlds, none will."""

World = list[list[Result]]
"""By answer and by reply. Drill's answer and drill's reply are the first."""


def mixed_answer(race: Race, budget: float) -> tuple[int, float]:
    """An answer drawn from the best mix, and its share of that mix."""
    if len(race.remaining) > MOST_SEALED:
        race.narrow(MOST_SEALED, 0.6 * budget)
    worlds = _worlds(race, budget)
    if not worlds:
        return DRILL, 1
    mix = solve(_payoffs(worlds))[1]
    (place,) = race.rollouts.rng.choices([*mix], [*mix.values()])
    return race.remaining[place], mix[place]


def _worlds(race: Race, budget: float) -> list[World]:
    worlds: list[World] = []
    while len(worlds) < MOST_WORLDS and race.rollouts.work < (budget if worlds else 2 * budget):
        if world := race.trials(min(race.replies, MOST_SEALED)):
            worlds.append(world)
        if len(worlds) == WORLDS_ALIKE and not _usual_variance(worlds):
            break
    return worlds


def _gains(worlds: list[World], answer: int, reply: int) -> list[float]:
    return [world[answer][reply].worth - world[DRILL][reply].worth for world in worlds]


def _usual_variance(worlds: list[World]) -> float:
    rivals = range(1, len(worlds[0]))
    return fmean(gain**2 for answer in rivals for gain in _gains(worlds, answer, DRILL))


def _payoffs(worlds: list[World]) -> list[list[float]]:
    usual = _usual_variance(worlds)

    def payoff(answer: int, reply: int) -> float:
        mean = fmean(world[answer][reply].worth for world in worlds)
        return (
            mean if answer == DRILL else mean - luck_allowance(_gains(worlds, answer, reply), usual)
        )

    answers, replies = range(len(worlds[0])), range(len(worlds[0][DRILL]))
    return [
        [
            DRILL_REPLY_WEIGHT * payoff(answer, DRILL)
            + (1 - DRILL_REPLY_WEIGHT) * payoff(answer, reply)
            for reply in replies
        ]
        for answer in answers
    ]
