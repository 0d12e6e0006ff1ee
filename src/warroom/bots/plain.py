"""The plain opponents: one with no plan, and one with sound rules of thumb."""

from random import Random
from typing import TypeVar

from warroom.engine.choices import Choice

T = TypeVar("T")


class RandomBot:
    name = "random"
    about = "Makes any legal choice, short of conceding."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.random(rng)


class Drill:
    name = "drill"
    about = "Follows sound rules of thumb, and fights to the end."

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.drill(rng)
