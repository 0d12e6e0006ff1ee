"""Dice: what they can show, how likely each total is, and how a real throw is typed in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb, prod
from operator import sub
from random import Random

from warroom.text.parsing import tidy, whole_number
from warroom.text.wording import counted, quoted, signed

DICE_LIMIT = 100
SIDES_LIMIT = 1000

Die = tuple[int, ...]
FUDGE_DIE: Die = (-1, 0, 1)
TEN_SIDED_DIE: Die = tuple(range(1, 11))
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
        low, high = self.lowest - self.bonus, self.highest - self.bonus
        if faces := typed_faces(typed, self.each, range(low, high + 1)):
            return sum(faces) + self.bonus, faces
        numbers = typed_numbers(typed, fudge=FUDGE_DIE in self.each)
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


def typed_faces(typed: object, dice: Sequence[Die], totals: range) -> tuple[int, ...]:
    """A face for each die; empty if that is not what was typed.

    A d10's 0 is 10. Faces of one digit may be run together, unless that reads as one of `totals`.
    """
    groups = _digit_groups(typed)
    if tuple(dice) == (PERCENTILE_DIE,) and (thrown := _percentile(groups)):
        return (thrown,)
    if _run_together(groups, dice) and not (len(groups) == 1 and int(groups[0]) in totals):
        numbers = tuple(map(int, "".join(groups)))
    else:
        numbers = typed_numbers(typed, fudge=FUDGE_DIE in dice)
    if len(numbers) != len(dice):
        return ()
    pairs = zip(numbers, dice, strict=True)
    return check_faces(tuple(n or 10 * (die == TEN_SIDED_DIE) for n, die in pairs), dice)


def _digit_groups(typed: object) -> list[str]:
    """Each run of digits as it was typed, noughts and all; empty if there is anything else."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else tidy(str(typed))
    return re.findall(r"\d+", text) if re.fullmatch(r"\d[\d ,;+]*", text, re.ASCII) else []


def _run_together(groups: Sequence[str], dice: Sequence[Die]) -> bool:
    """A 10 among other numbers is one face, and not a 1 and a 0."""
    one_digit = all(die != FUDGE_DIE and len(die) <= 10 for die in dice)
    return one_digit and sum(map(len, groups)) == len(dice) and "10" not in groups


def _percentile(groups: Sequence[str]) -> int | None:
    """Tens and then units, as "4 7" or "40 7"; a die marked 00 to 90 may come second."""
    text = " ".join(groups)
    if found := re.fullmatch(r"(\d)0? (\d)|(0)0?(0)", text):
        return int("".join(filter(None, found.groups()))) or 100
    # "7 10" could be 17, or 70 on a die that is marked 1 to 10, so it is not read.
    if found := re.fullmatch(r"(\d) ([02-9])0", text):
        return int(found[2] + found[1]) or 100
    return None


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


def drawn(bag: Mapping[str, int], rng: Random) -> str:
    place = int(rng.random() * sum(bag.values()))
    for token, count in bag.items():
        place -= count
        if place < 0:
            return token
    raise LookupError("The bag is empty.")


def hit_chances(count: int, each: float) -> dict[int, float]:
    return {n: comb(count, n) * each**n * (1 - each) ** (count - n) for n in range(count + 1)}
