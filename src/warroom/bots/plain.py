"""The opponents that do not look ahead."""

from random import Random
from typing import TypeVar

from warroom.engine.choices import Choice
from warroom.play.plans.following import FollowsPlans

T = TypeVar("T")


class RandomBot:
    name = "random"
    about = "Makes any legal choice, short of conceding."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.random(rng)


class Drill(FollowsPlans):
    name = "drill"
    about = "Follows sound rules of thumb, and fights to the end."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.drill(rng)


class Baseline:
    name = "baseline"
    about = "Advances and fights by rules of thumb, with no plan. Other bots are measured by it."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.baseline(rng)
