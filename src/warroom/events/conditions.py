"""Triggers with their names looked up: each can be tested on a state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from warroom.engine.seats import Side
from warroom.events.hooks import EventHooks, Troops, share_lost

Hooks = EventHooks[Any]
_ROUNDING = 1e-9


class Named(NamedTuple):
    """The units of one side that a name means."""

    side: Side
    names: tuple[str, ...]
    keys: frozenset[str]
    """The keys of those that are there from the start."""
    later: frozenset[str] = frozenset()
    """The names of those that arrive."""
    others: frozenset[str] = frozenset()
    """The keys of all that are there from the start, none of which is an arrival."""

    def among(self, hooks: Hooks, state: Any) -> list[Troops]:
        return [
            each
            for each in hooks.troops(state, self.side)
            if each.key in self.keys
            or (each.key not in self.others and not self.later.isdisjoint(each.names))
        ]


@dataclass(frozen=True, slots=True)
class Time:
    time: int

    def holds(self, hooks: Hooks, state: Any) -> bool:
        return hooks.time(state) >= self.time


@dataclass(frozen=True, slots=True)
class SideLoses:
    side: Side
    share: float

    def holds(self, hooks: Hooks, state: Any) -> bool:
        return hooks.share_lost(state, self.side) + _ROUNDING >= self.share


@dataclass(frozen=True, slots=True)
class UnitLoses:
    units: Named
    share: float

    def holds(self, hooks: Hooks, state: Any) -> bool:
        return share_lost(self.units.among(hooks, state)) + _ROUNDING >= self.share


@dataclass(frozen=True, slots=True)
class UnitFalls:
    units: Named

    def holds(self, hooks: Hooks, state: Any) -> bool:
        units = self.units
        return hooks.fallen(state, units.side, units.among(hooks, state), units.names)


@dataclass(frozen=True, slots=True)
class LeaderFalls:
    keys: Sequence[str]

    def holds(self, hooks: Hooks, state: Any) -> bool:
        return any(each.fallen and each.key in self.keys for each in hooks.leaders(state))


@dataclass(frozen=True, slots=True)
class Taken:
    places: Sequence[int]
    first_holders: Sequence[Side | None]
    taker: Side | None
    """The side that must take it; None for any side but its first holder."""

    def holds(self, hooks: Hooks, state: Any) -> bool:
        for place, first in zip(self.places, self.first_holders, strict=True):
            holder = hooks.holder(state, place)
            if holder is not None and holder != first and self.taker in (None, holder):
                return True
        return False


Condition = Time | SideLoses | UnitLoses | UnitFalls | LeaderFalls | Taken
