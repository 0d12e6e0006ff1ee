"""Bots that look ahead. One is given its seat's position, and nothing else of the battle."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from warroom.engine.choices import Choice
from warroom.play.entries import Review
from warroom.play.position import Position

T = TypeVar("T")


@dataclass(frozen=True)
class Advice(Generic[T]):
    answer: T
    reason: str = ""
    """One line, for the chooser's own side."""
    public_reason: str = ""
    """What the enemy may be told. It rests on nothing secret."""
    review: Review | None = None
    """If it has just looked at its side's plan. It is given that back in its next position."""


class Planner(ABC):
    name: str
    about: str

    @abstractmethod
    def plan(self, choice: Choice[T], position: Position, rng: Random) -> Advice[T]:
        """`position` is the beat in which the choice has come up, as the chooser knows it."""

    @abstractmethod
    def retreats(self, position: Position, rng: Random) -> bool:
        """Whether to take the rule set's `retreat` before the coming beat."""

    def choose(self, choice: Choice[T], rng: Random) -> T:
        """With no position to look ahead from, it can only follow the rules of thumb."""
        return choice.drill(rng)
