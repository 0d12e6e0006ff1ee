"""The order of play, and what may be done between its beats."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from warroom.engine.acts import Act
from warroom.engine.events import Outcome
from warroom.engine.table import Table

S = TypeVar("S")


class Clock(Struct, frozen=True):
    """The game's time, which every seat may know."""

    key: str
    """Differs from beat to beat, such as "3/2". Dice are derived from it, so no edit changes it."""
    label: str
    """The heading in the log, such as "Day 3, round 2"."""
    turn: int
    """The state is saved whole when this changes, and as a difference otherwise."""


class Playing(ABC, Generic[S]):
    state_type: ClassVar[type[Struct]]
    revision: ClassVar[int] = 1
    """Raised whenever the same answers would give another state."""
    event_kinds: ClassVar[tuple[str, ...]] = ()
    """The kind of every event that its beats can tell, so a playtest can name the unused rules."""
    round_name: str = "round"
    """What `rounds` counts."""
    loss_name: str = "troops"
    """What `losses` counts."""
    needs_people: str = ""
    """Why bots and odds cannot play this scenario, as a sentence; empty if they can."""

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def beat(self, state: S, table: Table) -> S:
        """Plays one beat. It may be run many times, so it changes nothing and uses no clock."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    @abstractmethod
    def clock(self, state: S) -> Clock: ...

    @abstractmethod
    def rounds(self, state: S) -> int:
        """How many rounds have been fought."""

    @abstractmethod
    def losses(self, state: S) -> tuple[float, float]:
        """What each side has lost since the start."""

    @abstractmethod
    def acts(self, state: S, unit: str | None) -> Sequence[Act[S]]:
        """What may be done now: to the battle as a whole, or to the unit of that id."""

    def fleeing(self, state: S) -> Iterable[str]:
        """The ids, as in the muster, of those who are running and may yet rally."""
        return ()

    def settle(self, state: S, table: Table) -> S:
        """Gives an act its normal consequences. It may tell, but asks the table nothing."""
        return state

    def migrate(self, state: Any, revision: int) -> Any:
        """Brings a state saved under an earlier revision, as plain JSON data, up to this one."""
        return state
