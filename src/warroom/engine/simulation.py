"""Tables for simulation: one that samples the dice, and one that tries every way they can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from warroom.engine.choices import Bot, Choice
from warroom.engine.dice import Dice, drawn, hit_chances
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.text.wording import Words

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


class QuickTable(Table):
    """Draws its luck from `rng`. Without bots, and for the GM, it decides by drill."""

    __slots__ = ("bots", "decisions", "rng")

    def __init__(self, rng: Random, bots: Sequence[Bot] = ()) -> None:
        self.rng, self.bots = rng, bots
        self.decisions = 0

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        return dice.total(self.rng)

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return dice.total(self.rng) in passes

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return sum([die.total(self.rng) in hits for _ in range(count)])

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return drawn(bag, self.rng)

    def choose(self, choice: Choice[T]) -> T:
        self.decisions += 1
        if choice.side is None or not self.bots:
            return choice.drill(self.rng)
        return self.bots[choice.side].choose(choice, self.rng)


class Unsettled(Exception):
    """A player's choice rests on luck of its own, which cannot be enumerated."""


class _NoLuck(Random):
    def random(self) -> float:
        raise Unsettled

    def getrandbits(self, k: int, /) -> int:
        raise Unsettled


_NO_LUCK = _NoLuck()


class _Branching(QuickTable):
    """Follows `path` at each chance, and takes the first branch once past its end."""

    __slots__ = ("chance", "depth", "forks", "path")

    def __init__(self, bots: Sequence[Bot]) -> None:
        super().__init__(_NO_LUCK, bots)
        self.path: list[int] = []
        self.forks: list[list[tuple[Any, float]]] = []
        self.depth, self.chance = 0, 1.0

    def _branch(self, chances: Callable[[], Mapping[T, float]]) -> T:
        if self.depth == len(self.path):
            self.path.append(0)
            self.forks.append([fork for fork in chances().items() if fork[1] > 0])
        value: T
        value, chance = self.forks[self.depth][self.path[self.depth]]
        self.depth += 1
        self.chance *= chance
        return value

    def next_branch(self) -> bool:
        self.depth, self.chance = 0, 1.0
        while self.path and self.path[-1] + 1 == len(self.forks[-1]):
            del self.path[-1], self.forks[-1]
        if self.path:
            self.path[-1] += 1
        return bool(self.path)

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        return self._branch(lambda: dice.chances)

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self._branch(lambda: {True: (chance := dice.chance(passes)), False: 1 - chance})

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return self._branch(lambda: hit_chances(count, die.chance(hits)))

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return self._branch(lambda: {name: n / sum(bag.values()) for name, n in bag.items()})


def branches(rule: Callable[[Table], T], bots: Sequence[Bot] = ()) -> Iterator[tuple[T, float]]:
    """Runs a rule once for every way in which its dice can fall, giving each result's chance."""
    table = _Branching(bots)
    while True:
        yield rule(table), table.chance
        if not table.next_branch():
            return


def chances(rule: Callable[[Table], H]) -> dict[H, float]:
    """The exact chance of each thing that a rule can return."""
    merged: defaultdict[H, float] = defaultdict(float)
    for result, chance in branches(rule):
        merged[result] += chance
    return dict(merged)
