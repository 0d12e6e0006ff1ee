"""The bot that carries out one given plan."""

from dataclasses import dataclass
from random import Random
from typing import TypeVar

from warroom.engine.choices import Choice
from warroom.engine.plans.model import Plan

T = TypeVar("T")


class FollowsPlans:
    """A bot that carries out the plan which its side is given, in place of its own."""


@dataclass(frozen=True)
class Following:
    plan: Plan
    name: str = "drill"
    about: str = "Follows a plan, and fights to the end."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.follow(self.plan, rng)
