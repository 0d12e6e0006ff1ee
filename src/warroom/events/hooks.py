"""What a rule set adds to take events. Its scenario's base is then `ScenarioWithEvents`.

Its state gains one field, `awaited: tuple[str, ...] = ()`, for the events that are still to come.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import fsum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from warroom.engine.seats import Side
from warroom.engine.table import Table

S = TypeVar("S")

ATTACK = "attack"


class Troops(NamedTuple):
    """A unit, or a campaign's army, as an event sees it."""

    key: str
    """Permanent, whatever the GM calls it."""
    names: tuple[str, ...]
    """What an event may call it. The first is what the log does."""
    left: float
    full: float
    """Both are 0 once it has marched off or changed sides."""


class Leader(NamedTuple):
    key: str
    side: Side
    names: tuple[str, ...]
    fallen: bool


GENERAL = "general"
"""Among a leader's names, it lets an event say "Valmark's general"."""


class Bonus(NamedTuple):
    """One value of an event's modifier."""

    name: str
    side: Side
    units: tuple[str, ...]
    """Their keys; empty for the whole side."""
    value: str
    amount: int
    lasts: int

    def last(self, first: int) -> int | None:
        return first + self.lasts - 1 if self.lasts else None


class EventHooks(ABC, Generic[S]):
    """What events read from a state, and the GM's acts that they take."""

    values: ClassVar[Mapping[str, int]] = {}
    """What a modifier can add to, each with its largest amount. "attack" stands for the first."""
    modifies_units: ClassVar[bool] = True
    """Whether a modifier can be for single units, and not only for a whole side."""
    counts_units_losses: ClassVar[bool] = True
    has_factions: ClassVar[bool] = False
    """A whole side can change sides."""

    last_time: int | None = None
    """The last turn, round or day that can be played."""
    places: Sequence[str] = ()
    """The objectives, or a campaign's places."""
    why_no_leader_falls: str = ""
    why_nothing_is_taken: str = ""
    """Each is a clause for a warning, or empty if it can happen in this scenario."""

    @abstractmethod
    def time(self, state: S) -> int:
        """The turn, round or day that is under way or about to begin; 0 while setting up."""

    @abstractmethod
    def troops(self, state: S, side: Side) -> Sequence[Troops]: ...

    def share_lost(self, state: S, side: Side) -> float:
        return share_lost(self.troops(state, side))

    def fallen(self, state: S, side: Side, troops: Sequence[Troops], names: Sequence[str]) -> bool:
        """Whether those of a side's `troops` that an event means by `names` are all lost."""
        return share_lost(troops) == 1

    @abstractmethod
    def leaders(self, state: S) -> Sequence[Leader]: ...

    def holder(self, state: S, place: int) -> Side | None:
        return None

    @abstractmethod
    def arrive(self, state: S, side: Side, entry: Any, table: Table) -> S:
        """Brings on an entry of the scenario's list, and tells of it. It may raise `Illegal`."""

    @abstractmethod
    def change_sides(self, state: S, side: Side, key: str, to: Side, table: Table) -> S:
        """As `arrive`, for one of `troops` of which something is left."""

    def change_alliance(self, state: S, side: Side, to: Side, table: Table) -> S:
        return state

    def modified(self, state: S, bonus: Bonus) -> S:
        return state

    def expect(self, event: str, side: Side) -> None:
        """Hears, before play, of an event that everybody knows will bring that side troops."""

    def witnesses(self, sides: Sequence[Side]) -> Sequence[Side] | None:
        """Who learns of a secret event that has befallen those sides; None for everybody."""
        return None


def share_lost(troops: Sequence[Troops]) -> float:
    full = fsum([each.full for each in troops])
    return (full - fsum([each.left for each in troops])) / full if full else 0.0


class HasEvents(ABC, Generic[S]):
    """A further base class for a `RuleSet` that takes events."""

    events_use: ClassVar[type[EventHooks[Any]]]
    """The class of its hooks, from which the editor learns what a modifier can change."""

    @abstractmethod
    def event_hooks(self, stated: Any) -> EventHooks[S]:
        """`stated` is the whole scenario; the rule set's own lacks whatever is yet to arrive."""
