"""The plain opponents: one with no plan, and one with sound rules of thumb."""

from random import Random
from typing import TypeVar

from warroom.engine.choices import Choice

T = TypeVar("T")


class RandomBot:
    """Makes any legal choice, short of conceding."""

    name = "random"

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.random(rng)


class Drill:
    """Follows its rule set's rules of thumb, and fights to the end."""

    name = "drill"

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.drill(rng)
