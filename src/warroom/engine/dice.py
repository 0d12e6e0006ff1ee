"""Dice: what they can show, how likely each total is, and how a real throw is typed in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod
from operator import sub
from random import Random

from warroom.engine.words import counted, quoted, signed, tidy, whole_number

DICE_LIMIT = 100
SIDES_LIMIT = 1000

Die = tuple[int, ...]
FUDGE_DIE: Die = (-1, 0, 1)
PERCENTILE_DIE: Die = tuple(range(1, 101))

_FUDGE_MARKS = {"+": 1, "-": -1, "0": 0, "o": 0, "b": 0, "_": 0}
_TERM = re.compile(r"([+-]?)(?:(\d{0,6})d(\d{1,6}|f|%)|(\d{1,9}))", re.ASCII)


@dataclass(frozen=True)
class Dice:
    """A handful of dice and a bonus.

    `stand_ins` are other dice that a table may throw in their place, by name: each maps its own
    totals to ours.
    """

    name: str
    each: tuple[Die, ...]
    bonus: int = 0
    stand_ins: Mapping[str, Mapping[int, int]] = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return self.name + (signed(self.bonus) if self.bonus else "")

    @cached_property
    def ways(self) -> Mapping[int, int]:
        """How many throws give each total, bonus included, lowest total first."""
        ways = [1]
        for die in self.each:
            # A die's faces run on without a gap, so each new count is the sum of a run of old ones.
            running = [*accumulate([0] * len(die) + ways + [0] * (len(die) - 1))]
            ways = [*map(sub, running[len(die) :], running)]
        return dict(enumerate(ways, self.lowest))

    @cached_property
    def throws(self) -> int:
        return prod(map(len, self.each))

    @cached_property
    def chances(self) -> Mapping[int, float]:
        return {total: count / self.throws for total, count in self.ways.items()}

    @property
    def lowest(self) -> int:
        return sum(map(min, self.each)) + self.bonus

    @property
    def highest(self) -> int:
        return sum(map(max, self.each)) + self.bonus

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def chance(self, totals: range) -> float:
        return sum(count for total, count in self.ways.items() if total in totals) / self.throws

    def at_least(self, total: int) -> range:
        return range(total, self.highest + 1)

    def at_most(self, total: int) -> range:
        return range(self.lowest, total + 1)

    def throw(self, rng: Random) -> tuple[int, ...]:
        """The faces of one throw. It uses `random()` alone, which Python keeps reproducible."""
        return tuple(die[int(rng.random() * len(die))] for die in self.each)

    @cached_property
    def _every_total(self) -> Sequence[int]:
        if self.throws > 10_000:
            return ()
        return [total for total, count in self.ways.items() for _ in range(count)]

    def total(self, rng: Random) -> int:
        """The total of one throw, as quickly as it can be had."""
        if totals := self._every_total:
            return totals[int(rng.random() * len(totals))]
        return sum(self.throw(rng)) + self.bonus

    def read(self, typed: object) -> tuple[int, tuple[int, ...]]:
        """The total, bonus included, and the faces if they were given, of a real throw.

        A person types the faces, or what the faces add up to, or a stand-in such as "3d6 11".
        """
        if isinstance(typed, str) and (total := self._read_stand_in(typed)) is not None:
            return total + self.bonus, ()
        if self.each == (PERCENTILE_DIE,) and tidy(str(typed)) == "00":
            typed = 100
        numbers = typed_numbers(typed, fudge=FUDGE_DIE in self.each)
        if len(numbers) == len(self.each):
            return sum(check_faces(numbers, self.each)) + self.bonus, numbers
        low, high = self.lowest - self.bonus, self.highest - self.bonus
        if len(numbers) != 1 or not low <= numbers[0] <= high:
            raise ValueError(
                f"{quoted(typed)} cannot be thrown on {self.name}. Give a total from {low} to "
                f"{high}, or {counted(len(self.each), 'face')}."
            )
        return numbers[0] + self.bonus, ()

    def _read_stand_in(self, typed: str) -> int | None:
        name, _, rest = re.sub(r"[:=]", " ", tidy(typed).casefold()).partition(" ")
        if name not in self.stand_ins:
            return None
        return self.stand_ins[name][dice(name).read(rest)[0]]


def typed_numbers(typed: object, *, fudge: bool = False) -> tuple[int, ...]:
    """The numbers in a list, or in a line such as "3 5", "3,5", "3+5" or, for Fudge, "++0-"."""
    if isinstance(typed, list | tuple):
        return tuple(whole_number(each) for each in typed)
    if not isinstance(typed, str):
        return (whole_number(typed),)
    text = tidy(typed).casefold()
    marks = re.sub(r"[ ,]", "", text)
    if fudge and len(marks) > 2 and all(mark in _FUDGE_MARKS for mark in marks):
        return tuple(_FUDGE_MARKS[mark] for mark in marks)
    parts = re.split(r"[ ,;]+" if fudge else r"[ ,;+]+", re.sub(r"^([+-]) ", r"\1", text))
    return tuple(whole_number(part) for part in parts if part)


def check_faces(faces: tuple[int, ...], dice: Sequence[Die]) -> tuple[int, ...]:
    for face, die in zip(faces, dice, strict=True):
        if face not in die:
            raise ValueError(f"That die has no {face}. Its faces run from {die[0]} to {die[-1]}.")
    return faces


def conversion(highest: Sequence[int], first: int, lowest: int) -> Mapping[int, int]:
    """A stand-in's table: the band that ends at each of `highest` gives the next of our totals."""
    starts = accumulate(highest, lambda _, end: end + 1, initial=lowest)
    return {
        thrown: first + band
        for band, (start, end) in enumerate(zip(starts, highest, strict=False))
        for thrown in range(start, end + 1)
    }


@lru_cache(maxsize=1024)
def dice(expression: str) -> Dice:
    """Reads "d6", "2d6+1", "d8+d4-1" or "4dF"."""
    # A space between two digits stays, so that "d6 1" is refused and not read as a d61.
    text = re.sub(r"(?<!\d) | (?!\d)", "", tidy(expression).casefold())
    terms = list(_TERM.finditer(text))
    whole = "".join(term[0] for term in terms) == text and all(term[1] for term in terms[1:])
    thrown = [term for term in terms if term[3]]
    if not whole or not thrown or any(term[1] == "-" for term in thrown):
        raise ValueError(f"{quoted(expression)} is not a roll. Write it like d6, 2d6 or d8+1.")
    each: list[Die] = []
    for term in thrown:
        count, sides = int(term[2] or 1), term[3].replace("%", "100")
        if not 1 <= count <= DICE_LIMIT - len(each):
            raise ValueError(f"{quoted(expression)}: a roll has from 1 to {DICE_LIMIT} dice.")
        if sides != "f" and not 1 <= int(sides) <= SIDES_LIMIT:
            raise ValueError(f"{quoted(expression)}: a die has from 1 to {SIDES_LIMIT} sides.")
        each += [FUDGE_DIE if sides == "f" else tuple(range(1, int(sides) + 1))] * count
    name = "+".join(term[0].lstrip("+") for term in thrown).replace("f", "F")
    return Dice(name, tuple(each), sum(int(term[0]) for term in terms if term[4]))
