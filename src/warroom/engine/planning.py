"""Bots that look ahead. One is given its seat's position, and nothing else of the battle."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, TypeVar

from warroom.engine.acts import Act
from warroom.engine.choices import Advice, Bot, Choice
from warroom.engine.position import Position
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seat

T = TypeVar("T")


class Planner(ABC):
    name: str

    @abstractmethod
    def plan(self, choice: Choice[T], position: Position, rng: Random) -> Advice[T]:
        """`position` is the beat in which the choice has come up, as the chooser knows it."""

    @abstractmethod
    def retreats(self, position: Position, rng: Random) -> bool:
        """Whether to take the rule set's `retreat` before the coming beat."""

    def choose(self, choice: Choice[T], rng: Random) -> T:
        """With no position to look ahead from, it can only follow the rules of thumb."""
        return choice.drill(rng)


def retreat_of(bot: Bot, rules: AnyRules, state: Any, seat: Seat, rng: Random) -> Act[Any] | None:
    """The act by which a bot leaves the field, if its survivors are worth more than its chances."""
    side = seat.side
    if side is None or not rules.scenario.sides[side].value_of_survivors:
        return None
    if not isinstance(bot, Planner) or (act := rules.retreat(state, side)) is None:
        return None
    return act if bot.retreats(Position.seen(rules, state, (), None, seat), rng) else None
