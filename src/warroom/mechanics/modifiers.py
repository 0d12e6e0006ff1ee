"""A named bonus or penalty that counts for some turns or rounds."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.mechanics.sums import Terms

M = TypeVar("M", bound="Modifier")


class Modifier(Struct, frozen=True, omit_defaults=True):
    """Saved with the state. A rule set whose modifiers need more adds fields in a subclass."""

    name: str
    amount: int = 0
    trait: str = ""
    """What it changes, in the rule set's own word; empty where there is only one such thing."""
    side: Side | None = None
    units: tuple[str, ...] = ()
    """Their ids; empty for the whole side, or for whatever holds the modifier."""
    first: int = 0
    """The first turn or round in which it counts."""
    last: int | None = None
    """The last; None for the rest of the battle."""

    def counts_in(self, time: int) -> bool:
        return self.first <= time and (self.last is None or time <= self.last)

    def applies_to(self, side: Side | None, unit: str) -> bool:
        return unit in self.units if self.units else side == self.side


def unexpired(modifiers: Iterable[M], time: int) -> tuple[M, ...]:
    """Those that count in this turn or round, or in a later one."""
    return tuple([each for each in modifiers if each.last is None or time <= each.last])


def as_terms(modifiers: Iterable[Modifier]) -> Terms:
    return tuple([(each.name, each.amount) for each in modifiers])


def renewed(modifiers: Iterable[M], new: M) -> tuple[M, ...]:
    """With one more, which adds to its like from the same turn and replaces an older one."""
    kept, amount = [], new.amount
    for each in modifiers:
        same = (each.name, each.trait, each.side) == (new.name, new.trait, new.side)
        same = same and not {*each.units}.isdisjoint(new.units)
        if same and each.first == new.first:
            amount += each.amount
        elif not same:
            kept.append(each)
    return (*kept, replace(new, amount=amount))
