"""What a rule set gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from warroom.engine.accounts import Account
from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.errors import WarroomError
from warroom.engine.events import Outcome
from warroom.engine.forecast import Forecast
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.previews import Profile
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.engine.table import Table

C = TypeVar("C", bound=Scenario)
S = TypeVar("S")


class Clock(Struct, frozen=True):
    """The game's time, which every seat may know."""

    key: str
    """Differs from beat to beat, such as "3/2". Dice are derived from it, so no edit changes it."""
    label: str
    """The heading in the log, such as "Day 3, round 2"."""
    turn: int
    """The state is saved whole when this changes, and as a difference otherwise."""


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


class WhatIf(Struct, Generic[S], frozen=True):
    """The state with one thing changed, to see what that thing is worth to a side."""

    side: Side
    label: str
    state: S
    removes: bool = False
    """The thing is there now and `state` lacks it, rather than the other way round."""


class QuickSide(Struct, frozen=True):
    """All that a GM in a hurry says of a side."""

    name: str
    troops: int
    quality: str


Roster = list[dict[str, object]]
"""Units, as a scenario's side states them under `units`."""


class RuleSet(ABC, Generic[C, S]):
    """The rules, bound to one scenario.

    The state `S` is a frozen `msgspec.Struct` that holds what play changes. What play never
    changes, such as the map and the options, stays on this object and is saved only once.
    """

    title: ClassVar[str]
    credit: ClassVar[str]
    revision: ClassVar[int] = 1
    """Raised whenever the same answers would give another state."""
    scenario_model: ClassVar[type[Scenario]]
    state_type: ClassVar[type[Struct]]
    event_kinds: ClassVar[tuple[str, ...]] = ()
    """The kind of every event that its beats can tell, so a playtest can name the unused rules."""
    qualities: ClassVar[tuple[str, ...]] = ()
    """The words that `quick` takes, worst first; empty if it offers no quick battle."""

    round_name: str = "round"
    """What `rounds` counts."""
    loss_name: str = "troops"
    """What `losses` counts."""
    account_name: str = ""
    """What each `Account` counts, where that is not `loss_name`."""
    trials: int = 10_000
    """The most battles that sampled odds fight by default; fewer where a battle is slow."""
    pace: int = 5_000
    """About how many beats drill plays in a second: a searching bot's unit of work."""
    foresight: int = 50
    """How many beats a searching bot plays on before it trusts `advantage`."""
    drill_habits: str = ""
    """What `drill` does with this scenario's decisions, as a sentence; empty if it has none."""
    needs_people: str = ""
    """Why bots and odds cannot play this scenario, as a sentence; empty if they can."""

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        """A scenario's keys, other than `rules` and `name`, for a battle that needs no set-up."""
        raise WarroomError(f"{cls.title} has no quick battle. Start from one of its examples.")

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
    def picture(self, state: S) -> Picture: ...

    @abstractmethod
    def muster(self, state: S) -> tuple[Muster, Muster]: ...

    @abstractmethod
    def acts(self, state: S, unit: str | None) -> Sequence[Act[S]]:
        """What may be done now: to the battle as a whole, or to the unit of that id."""

    def settle(self, state: S, table: Table) -> S:
        """Gives an act its normal consequences. It may tell, but asks the table nothing."""
        return state

    def board(self) -> Board | None:
        return None

    def profile(self, known: S, unit: str) -> Profile:
        """The counter of that id in detail, from what the seat that asks knows."""
        return Profile()

    def advantage(self, state: S) -> float:
        """A quick guess at who is winning: from -1 for the second side to 1 for the first."""
        return 0.0

    def solvable(self, state: S, effort: float) -> bool:
        """Whether a bot that thinks for about `effort` seconds can work out perfect play.

        From here on there must be no dice and no secrets, and a beat must ask each side at most
        one question, without either seeing the other's answer.
        """
        return False

    def crux(self, state: S) -> S:
        """A solvable state without what cannot bear on who wins, so that equal positions merge."""
        return state

    def share_alive(self, state: S, side: Side) -> float:
        """What is left of a side, from 0 to 1, where leaving the field can save it."""
        return 1.0

    def retreat(self, state: S, side: Side) -> Act[S] | None:
        """The one of `acts`, with an empty form, by which a side leaves the field."""
        return None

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

    def aid(self) -> Sequence[Fact | Sheet]:
        """The order of play and the tables, under this scenario's options, to fit on one page."""
        return ()

    def warnings(self) -> Sequence[str]:
        """What is legal in the scenario but probably not meant."""
        return ()

    @property
    def keeps_secrets(self) -> bool:
        return type(self).known is not RuleSet.known

    def known(self, state: S, side: Side | None) -> S:
        """The state with every secret blanked that this side, or the audience, may not know."""
        return state

    def imagine(self, known: S, side: Side | None, rng: Random) -> S:
        """A state that fits what is known: `known` gives the same again for it."""
        return known

    def essence(self, state: S) -> S | None:
        """The state without what cannot bear on the ending, so that equal positions merge.

        None says that the states ahead are too many for exact odds.
        """
        return None

    def foreseeable(self, state: S) -> bool:
        """Whether `forecast` can take over from this state."""
        return False

    def forecast(self, starts: Mapping[S, float]) -> Forecast | None:
        """A fast path to exact odds, from several states with their chances. None declines."""
        return None

    def samples_in_batches(self, state: S) -> bool:
        """Whether `batches` can take over from this state, and from the end of its beat."""
        return False

    def batches(self, starts: Mapping[S, float], seed: int, most: int) -> Iterator[Forecast]:
        """A fast path to sampled odds between `drill` players: tallies of `most` battles in all.

        It declines by giving none.
        """
        return iter(())

    def what_ifs(self, state: S) -> Sequence[WhatIf[S]]:
        return ()

    def migrate(self, state: Any, revision: int) -> Any:
        """Brings a state saved under an earlier revision, as plain JSON data, up to this one."""
        return state


AnyRules = RuleSet[Any, Any]
"""Outside its own folder, a rule set's scenario and state are opaque."""
