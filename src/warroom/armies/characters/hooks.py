"""What a rule set adds so that player characters can fight in its battles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import ClassVar, Generic, NamedTuple, TypeVar

from warroom.armies.characters.model import Character, CharacterOptions
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table

S = TypeVar("S")


class Aim(StrEnum):
    ATTACK = "attack"
    RALLY = "rally"
    CHALLENGE = "challenge"


class Post(NamedTuple):
    """Where a character is in the battle."""

    name: str
    side: Side
    unit: str
    """The name of the unit that they are with, or of their army."""
    ids: tuple[str, ...] = ()
    """The ids by which events and counters name that unit."""
    misfortune: str = ""
    """Empty while the unit fights on or leaves in order; else what befell it: "was destroyed"."""
    losing: bool = False
    """Their unit or side lost the last round."""
    seen_by: Seen = Seen.ALL
    """Who knows that they are there."""


class Steps(NamedTuple):
    """What an exploit has won, within the limit on a side's steps."""

    aim: Aim
    number: int
    """From 1 to 3, or -1 for a bad failure."""
    earlier: int = 0
    """What the side's other exploits have won for this aim in this round."""


class HasCharacters(ABC, Generic[S]):
    """One more base for a `RuleSet`. Its state need only know which unit each name is with."""

    enemy_wary_after: ClassVar[int] = 0
    """The default of the option `wary_after`. It is for rules where a step moves a whole army."""

    @property
    @abstractmethod
    def character_options(self) -> CharacterOptions: ...

    @abstractmethod
    def character_sheets(self) -> Iterable[Character]:
        """Every character that the scenario states."""

    @abstractmethod
    def posts(self, state: S) -> Sequence[Post]:
        """One for each character, also after their unit is gone. It is asked after every beat."""

    @abstractmethod
    def exploit_round(self, state: S) -> int:
        """A number that changes when each character may attempt another exploit."""

    @abstractmethod
    def aims(self, known: S, post: Post) -> Sequence[Aim]:
        """What can be attempted now, as far as the character's side knows. It may be nothing."""

    @abstractmethod
    def worth(self, known: S, post: Post, steps: Steps) -> str:
        """What the steps would do, for the side to read: "+1 to the Legion's next roll"."""

    @abstractmethod
    def take_steps(self, state: S, post: Post, steps: Steps, table: Table) -> S:
        """Tells what they do. It may roll dice, which are thrown at once, but asks nothing."""

    @abstractmethod
    def join_friends(self, state: S, post: Post) -> S:
        """Moves the character to the nearest unit of their side that fights on, if there is one."""

    def stand_down(self, state: S, post: Post, table: Table) -> S:
        """Takes off a piece that is the character in person, and gives a settled state.

        It is asked after every beat, for each character who is down, captured or dead.
        """
        return state
