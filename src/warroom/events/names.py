"""Finds the unit, leader or place that an event names, or says what was probably meant."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from warroom.engine.seats import Side
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted

T = TypeVar("T")


def key_of(name: str) -> str:
    """A name is the same with or without "the" before it, and with either apostrophe."""
    return plain(name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").removeprefix("the_")


class Directory(Generic[T]):
    """Things by name. Where two sides use a name, "Archers of Valmark" tells them apart."""

    def __init__(self, sides: Sequence[str]) -> None:
        self._sides = sides
        self._found: dict[str, dict[Side | None, list[T]]] = {}
        self.names: dict[str, None] = {}

    def add(self, names: Iterable[str], side: Side | None, thing: T) -> None:
        for name in names:
            self.names[name] = None
            forms = [name]
            if side is not None:
                owner, bare = self._sides[side], key_of(name)
                forms += [f"{name} of {owner}", f"{owner}'s {bare}", f"{owner}' {bare}"]
                forms.append(f"{name} of the {key_of(owner)}")
            for key in {*map(key_of, forms)}:
                things = self._found.setdefault(key, {}).setdefault(side, [])
                things += [thing] * (thing not in things[-1:])

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self._found

    def find(self, name: str, what: str, others: Iterable[str] = ()) -> list[T]:
        """Raises `ValueError`, with the advice. `others` are suggested besides its own names."""
        by_side = self._found.get(key_of(name))
        if not by_side:
            known = [*others, *self.names]
            hint = suggest(name, known) if known else "This scenario has none."
            raise ValueError(f"{quoted(name)} is not {what}. {hint}")
        if len(by_side) > 1:
            forms = (f'"{name} of {self._sides[side or 0]}"' for side in by_side)
            raise ValueError(f"More than one side has {quoted(name)}. Say {listed(forms, 'or')}.")
        return next(iter(by_side.values()))
