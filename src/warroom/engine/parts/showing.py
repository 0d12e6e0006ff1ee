"""How a position and its rules are described to people."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from warroom.engine.accounts import Account
from warroom.engine.board import Board
from warroom.engine.display.guide import Guide
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.previews import Profile
from warroom.engine.seats import Side

S = TypeVar("S")


class Muster(Struct, frozen=True):
    """A side or a unit as `check` shows it: its figures, and how each was reached."""

    name: str
    stats: dict[str, int | float | None]
    facts: tuple[Fact, ...] = ()
    units: "tuple[Muster, ...]" = ()
    characters: tuple[str, ...] = ()
    fate: str = ""
    """Empty while it is in the fight; else a word such as "fled" or "destroyed"."""
    ids: tuple[str, ...] = ()
    """The ids by which events name this unit, or its figures."""
    account: Account | None = None
    """A side's is the total of its units', where they have any. None if nobody is counted."""
    came_from: int | None = None
    """For a unit that changed sides, its place among the units of the other side's muster."""


class Showing(ABC, Generic[S]):
    guide: ClassVar[Guide] = Guide()
    account_name: str = ""
    """What each `Account` counts, where that is not `loss_name`."""

    @abstractmethod
    def picture(self, state: S) -> Picture: ...

    @abstractmethod
    def muster(self, state: S) -> tuple[Muster, Muster]: ...

    def fallen(self, state: S) -> list[tuple[Side, int]]:
        """The side and the place in its muster of each unit that has met a fate."""
        armies = enumerate(self.muster(state))
        return [(side, at) for side, army in armies for at, u in enumerate(army.units) if u.fate]

    def board(self) -> Board | None:
        return None

    def profile(self, known: S, unit: str) -> Profile:
        """The counter of that id in detail, from what the seat that asks knows."""
        return Profile()

    def aid(self) -> Sequence[Fact | Sheet]:
        """The order of play and the tables, under this scenario's options, to fit on one page."""
        return ()

    def warnings(self) -> Sequence[str]:
        """What is legal in the scenario but probably not meant."""
        return ()
