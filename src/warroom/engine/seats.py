"""Who sits at the table, and which of them may see a thing."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Any, Self

Side = int
"""0 for a scenario's first side and 1 for its second, so that `1 - side` is the enemy. In a
campaign, the number of a faction."""

SIDES: tuple[Side, Side] = (0, 1)
MOST_SIDES = 12


class _Extensible(StrEnum):
    """It lists the values of a battle. Those that only a campaign has are made when first met."""

    @classmethod
    def _further(cls, value: str) -> Self:
        member = str.__new__(cls, value)
        member._name_, member._value_ = value.upper(), value
        return cls._value2member_map_.setdefault(value, member)  # type: ignore[return-value]

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (self.value,)


class Seat(_Extensible):
    GM = "gm"
    SIDE1 = "side1"
    SIDE2 = "side2"
    AUDIENCE = "audience"

    @classmethod
    def _missing_(cls, value: object) -> "Seat | None":
        return cls._further(value) if isinstance(value, str) and value in _SIDES else None

    @staticmethod
    def of(side: Side | None) -> "Seat":
        """The seat that plays a side. What belongs to no side falls to the GM."""
        return Seat.GM if side is None else _SEATS[side]

    @property
    def side(self) -> Side | None:
        return _SIDES.get(self)


_SIDES = {f"side{side + 1}": side for side in range(MOST_SIDES)}
_SEATS = tuple(map(Seat, _SIDES))


class Seen(_Extensible):
    """The seats to which an event or a part of a picture is shown."""

    ALL = "all"
    GM = "gm"
    SIDE1 = "side1"
    SIDE2 = "side2"
    OUTSIDE1 = "outside side1"
    OUTSIDE2 = "outside side2"

    @classmethod
    def _missing_(cls, value: object) -> "Seen | None":
        """Such as "gm 1 4", for the GM and the first and fourth factions."""
        listed = isinstance(value, str) and re.fullmatch(r"(gm|only)( ([1-9]|1[0-2])){0,12}", value)
        return cls._further(str(value)) if listed else None

    @staticmethod
    def among(sides: Iterable[Side], *, gm: bool = True) -> "Seen":
        """Any factions of a campaign."""
        return _among(frozenset(sides), gm)

    @staticmethod
    def own(side: Side | None) -> "Seen":
        """A side's secret: that side and the GM."""
        return Seen.GM if side is None else _OWN[side]

    @staticmethod
    def outside(side: Side) -> "Seen":
        """The seats that do not know a side's secrets: its enemy and the audience."""
        return (Seen.OUTSIDE1, Seen.OUTSIDE2)[side]

    def admits(self, seat: Seat) -> bool:
        return self is Seen.ALL or seat in _admitted(self)


_ADMITTED = {
    Seen.GM: {Seat.GM},
    Seen.SIDE1: {Seat.GM, Seat.SIDE1},
    Seen.SIDE2: {Seat.GM, Seat.SIDE2},
    Seen.OUTSIDE1: {Seat.SIDE2, Seat.AUDIENCE},
    Seen.OUTSIDE2: {Seat.SIDE1, Seat.AUDIENCE},
}


@cache
def _admitted(seen: Seen) -> set[Seat]:
    first, *numbers = seen.split(" ")
    if seen in _ADMITTED:
        return _ADMITTED[seen]
    return {Seat(f"side{each}") for each in numbers} | ({Seat.GM} if first == "gm" else set())


@cache
def _among(sides: frozenset[Side], gm: bool) -> Seen:
    return Seen(" ".join(["gm" if gm else "only", *(str(side + 1) for side in sorted(sides))]))


_OWN = (Seen.SIDE1, Seen.SIDE2, *(Seen.among([side]) for side in range(2, MOST_SIDES)))
