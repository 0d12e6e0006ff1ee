"""A battle's units while a rule changes them, with an index that is kept up rather than remade."""

from collections.abc import Sequence
from typing import Generic, Protocol, Self, TypeVar

U = TypeVar("U")
U_contra = TypeVar("U_contra", contravariant=True)


class UnitIndex(Protocol[U_contra]):
    """What a rule set looks units up by, such as their places. States share it."""

    def after(self, units: Sequence[U_contra], place: int, old: U_contra) -> Self:
        """The index once the unit at `place` has replaced `old`. It does not alter this one."""


X = TypeVar("X", bound=UnitIndex)  # type: ignore[type-arg]


class UnitStore(Generic[U, X]):
    """A working copy of a state's units, in which a change costs one unit.

    A state keeps a plain tuple, since rules read units far more often than they change them. That
    tuple is never altered: its references are copied once at the first change, and once more by
    `frozen`.
    """

    __slots__ = ("_changing", "index", "units")

    def __init__(self, units: tuple[U, ...], index: X) -> None:
        self.units: Sequence[U] = units
        self.index = index
        self._changing: list[U] | None = None

    def put(self, place: int, unit: U) -> None:
        if (units := self._changing) is None:
            self.units = self._changing = units = [*self.units]
        old, units[place] = units[place], unit
        self.index = self.index.after(units, place, old)

    def frozen(self) -> tuple[U, ...]:
        """The units for a state: the very same tuple if none has changed."""
        return tuple(self.units)
