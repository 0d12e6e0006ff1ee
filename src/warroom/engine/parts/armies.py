"""Making up armies for a battle, and what is left of them after it."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from warroom.engine.errors import WarroomError
from warroom.engine.seats import Side

S = TypeVar("S")


class QuickSide(Struct, frozen=True):
    """All that a GM in a hurry says of a side."""

    name: str
    troops: int
    quality: str


Roster = list[dict[str, object]]
"""Units, as a scenario's side states them under `units`."""


class Armies(Generic[S]):
    title: ClassVar[str]
    qualities: ClassVar[tuple[str, ...]] = ()
    """The words that `quick` takes, worst first; empty if it offers no quick battle."""

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        """A scenario's keys, other than `rules` and `name`, for a battle that needs no set-up."""
        raise WarroomError(f"{cls.title} has no quick battle. Start from one of its examples.")

    def prices(self) -> Mapping[str, int]:
        """The points cost of each kind of unit in the scenario, where the rules have costs."""
        return {}

    def duel(
        self, first: str, second: str, points: int, prices: Mapping[str, int] | None = None
    ) -> dict[str, object]:
        """A scenario's keys for so many points of one kind of unit against as many of another.

        `prices` stand in for the listed ones, to try a kind at another cost.
        """
        raise WarroomError(f"{self.title} has no points costs.")

    def survivors(self, state: S) -> tuple[Roster, Roster]:
        """Each side's units as they would muster for another battle, without their places."""
        return [], []

    def aftermath(self, state: S, side: Side) -> Mapping[str, object]:
        """A side's keys that must change once `survivors` are its `units`. None removes one."""
        return {}

    def carried_over(self, state: S, side: Side) -> Mapping[str, object]:
        """The scenario's own keys that change once this side brings its survivors: its stores."""
        return {}
