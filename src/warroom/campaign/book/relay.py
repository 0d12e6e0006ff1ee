"""A table for a siege, which passes its questions and events on to the table of the war."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.dice import Dice
from warroom.engine.events import Event
from warroom.engine.facts import Told, worded
from warroom.engine.forms import Filled, Form, Values
from warroom.engine.picture import Fact
from warroom.engine.seats import SIDES, Seat, Seen, Side
from warroom.engine.table import Table
from warroom.text.wording import Words, spoken

T = TypeVar("T")
U = TypeVar("U")


def seen_in_the_war(seen_by: Seen, factions: tuple[Side, Side]) -> Seen:
    """What a siege shows to everybody is shown only to the two factions that lead it."""
    sides = (factions[side] for side in SIDES if seen_by.admits(Seat.of(side)))
    return Seen.among(sides, gm=seen_by.admits(Seat.GM))


class RelayTable(Table):
    def __init__(
        self,
        table: Table,
        prefix: str,
        place: str,
        factions: tuple[Side, Side],
        names: Sequence[str],
    ) -> None:
        self._table, self.prefix, self.place, self._factions = table, prefix, place, factions
        self._names = sorted((names[each] for each in factions), key=len, reverse=True)

    def faction(self, side: Side | None) -> Side | None:
        return None if side is None else self._factions[side]

    def placed(self, prompt: str) -> str:
        """Such as "Sarn, at the siege of Corrie: wait, or assault?"."""
        for name in self._names:
            if prompt.startswith(f"{name}: "):
                return f"{name}, at the siege of {self.place}{prompt.removeprefix(name)}"
        return f"The siege of {self.place}. {prompt}"

    def _at(self, words: Words) -> Callable[[], str]:
        return lambda: self.placed(spoken(words))

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        return self._table.roll(self.prefix + key, dice, self.faction(side), self._at(prompt))

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self._table.check(
            self.prefix + key, dice, passes, self.faction(side), self._at(prompt)
        )

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        faction = self.faction(side)
        return self._table.pool(self.prefix + key, count, die, hits, faction, self._at(prompt))

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return self._table.draw(self.prefix + key, bag, self.faction(side), self._at(prompt))

    def choose(self, choice: Choice[T]) -> T:
        return self._table.choose(Relayed(choice, self))

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        return self._table.sealed(Relayed(first, self), Relayed(second, self))

    def result(self, key: str, value: int, most: int, label: Words) -> int:
        return self._table.result(self.prefix + key, value, most, label)

    def result_in_halves(self, key: str, value: int, most: int, label: Words) -> int:
        return self._table.result_in_halves(self.prefix + key, value, most, label)

    def thrown(self, key: str) -> int:
        return self._table.thrown(self.prefix + key)

    def tell(self, event: Told) -> None:
        def relayed() -> Event | None:
            if (told := worded(event)) is None:
                return None
            seen_by = seen_in_the_war(told.seen_by, self._factions)
            side, text = self.faction(told.side), f"{self.place}: {told.text}"
            return replace(
                told, kind="siege day", text=text, seen_by=seen_by, side=side, units=(), numbers={}
            )

        self._table.tell(relayed)


class Relayed(Choice[T]):
    secret = True

    def __init__(self, choice: Choice[T], table: RelayTable) -> None:
        self._choice, self._table, self.side = choice, table, table.faction(choice.side)

    @property
    def key(self) -> str:
        return self._table.prefix + self._choice.key

    def prompt(self) -> str:
        return self._table.placed(self._choice.prompt())

    def form(self) -> Form:
        return self._choice.form()

    def read(self, filled: Filled) -> T:
        return self._choice.read(filled)

    def write(self, answer: T) -> Values:
        return self._choice.write(answer)

    def candidates(self) -> Sequence[T]:
        return self._choice.candidates()

    def drill(self, rng: Random) -> T:
        return self._choice.drill(rng)

    def random(self, rng: Random) -> T:
        return self._choice.random(rng)

    def standing(self) -> T | None:
        return self._choice.standing()

    def outlook(self, answer: T) -> Sequence[Fact]:
        return self._choice.outlook(answer)
