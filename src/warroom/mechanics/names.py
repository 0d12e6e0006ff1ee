"""A distinct name for each unit of a side."""

from collections.abc import Iterable, Sequence
from itertools import count

from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT


def distinct_names(wanted: Sequence[str]) -> list[str]:
    """The first of a name keeps it, and later ones take the lowest numbers that nobody wants."""
    taken, names = {plain(name) for name in wanted}, []
    numbers: dict[str, Iterable[int]] = {}
    for name in wanted:
        if (key := plain(name)) in numbers:
            numbered = (_numbered(name, number) for number in numbers[key])
            names.append(next(each for each in numbered if plain(each) not in taken))
            taken.add(plain(names[-1]))
        else:
            numbers[key] = count(2)
            names.append(name)
    return names


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """The name of a unit that joins others."""
    return distinct_names([*taken, wanted])[-1]


def rename_namesakes(saved: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    """A side's units as a save holds them, each under a distinct name."""
    names = distinct_names([unit["name"] for unit in saved])
    return [unit | {"name": name} for unit, name in zip(saved, names, strict=True)]


def _numbered(name: str, number: int) -> str:
    ending = f" {number}"
    return name[: NAME_LIMIT - len(ending)].rstrip() + ending
