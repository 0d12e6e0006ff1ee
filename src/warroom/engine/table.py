"""The `Table`, which a rule asks for dice, decisions and whatever else it cannot know by itself.

Live play, replay, exact odds and sampling are different tables under the same rules. A `key` is
stable and unique within its beat; it names the actor by permanent id and the purpose, such as
"0/attack". `side` is who throws the dice, or None for the GM.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from warroom.engine.choices import Choice
from warroom.engine.dice import Dice
from warroom.engine.facts import Told
from warroom.engine.seats import Side
from warroom.text.wording import Words

T = TypeVar("T")
U = TypeVar("U")


class Table(ABC):
    __slots__ = ()

    @abstractmethod
    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        """The total of the dice, with their bonus."""

    @abstractmethod
    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        """Whether the total is one that passes."""

    @abstractmethod
    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        """How many of `count` single dice hit."""

    @abstractmethod
    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        """One token from a bag that holds so many of each name."""

    @abstractmethod
    def choose(self, choice: Choice[T]) -> T:
        """One side's decision."""

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        """Both sides' decisions, each made without knowing the other."""
        return self.choose(first), self.choose(second)

    def sealed_all(self, choices: Sequence[Choice[T]]) -> list[T]:
        """Any number of decisions, each made without knowing the others."""
        return [self.choose(each) for each in choices]

    def observe(self, question: Choice[T], measure: Callable[[], T] | None) -> T:
        """A distance, cover or contact: measured on the map or, without one, asked of a person."""
        return self.choose(question) if measure is None else measure()

    def result(self, key: str, value: int, most: int, label: Words) -> int:
        """A computed value that the GM may overrule, from 0 to `most`. It does not stop play."""
        return value

    def result_in_halves(self, key: str, value: int, most: int, label: Words) -> int:
        """A `result` that the rule counts in half points, and the GM reads and types as points."""
        return self.result(key, value, most, label)

    def tell(self, event: Told) -> None:  # noqa: B027 (most tables do not listen)
        """Says what happened. It is worded at once or never."""

    def applied(self, terms: Iterable[tuple[str, int]]) -> None:  # noqa: B027
        """Says that a sum has counted in play, so that a playtest can count its house rules."""

    def show(self, state: object) -> None:  # noqa: B027
        """Gives the state to picture, should the beat stop at a question before it ends."""

    def roll_for(self, key: str, unit: str) -> None:  # noqa: B027
        """Says whose the coming roll is, where that is not the unit whose id begins its key."""

    def thrown(self, key: str) -> int:
        """The total behind a `check`, to be told. A table that words nothing gives 0."""
        return 0
