"""The opponent beside real miniatures, as a battle sees it. `mechanics.mapless` builds one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from warroom.engine.board import Point
from warroom.engine.choices import Choice
from warroom.engine.facts import Told
from warroom.engine.plans.model import Plan
from warroom.engine.seats import Side
from warroom.engine.table import Table

S = TypeVar("S")
T = TypeVar("T")

INSTRUCTION = "instruction"
"""The kind of event by which it has the player do something that needs no answer."""


class Feature(Struct, frozen=True):
    """A piece of scenery or an objective, at the middle of the ninth of the table that holds it."""

    name: str
    at: Point
    cover: bool = False
    objective: bool = False


class Secrets(Struct):
    plan: Plan
    hiding: dict[str, str]
    """The feature at which each ambush or mine lies."""


class Sight(Struct, frozen=True, tag="sight"):
    """What it was told that a body can see, which holds until somebody moves."""

    body: str
    question: str
    among: tuple[str, ...]
    seen: str | None


class Impression(Struct):
    """The opponent's rough picture of the table. Checkpoints store it: see docs/formats.md.

    A beat changes its own copy. A body is a unit or a squad, and lengths are as on a measured map.
    """

    side: Annotated[int, Meta(ge=0, le=1)]
    secrets: Secrets | None = None
    """None until it has set up."""
    features: list[Feature] = []
    places: dict[str, Point] = {}
    """Where each body is thought to be. The first side's edge is at the bottom."""
    gaps: dict[str, tuple[int, int]] = {}
    """The least and the most that may lie between two enemies, or a body and a feature."""
    in_cover: list[str] = []
    no_shelter: list[str] = []
    """Bodies that have been told of no cover near where they stand."""
    firing: list[str] = []
    """Those that had a shot when there was last shooting."""
    sights: list[Sight] = []
    overrun: list[str] = []
    """The features that the player's figures have reached."""
    brigades: list[list[str]] = []
    """Bodies that still stand in base contact, as they deployed."""
    turn: int = 0
    noted: list[str] = []
    """What it has asked, tried or finished this turn, so that it does not do so again."""
    act: str = ""
    """The key of an act that it takes as soon as the beat has ended."""


class Recalled(Struct, frozen=True):
    """Names, each with its part of the table as the player sees it."""

    features: tuple[tuple[str, str], ...]
    troops: tuple[tuple[str, str], ...]
    """Its own, going by its orders. It is never told where the player's troops move to."""


@dataclass
class BeatContext:
    """What an opponent is given for one beat."""

    impression: Impression
    side: Side
    """The impression's own, unless it is working out a hint for the player."""
    rng: Random
    table: Table | None
    """Where it puts its questions and tells its orders. For a hint there is none."""


class Opponent(ABC, Generic[S]):
    """It lasts for one beat, and like a rule is run again from the beat's start for each answer.

    Every state that it is shown is as its side knows it.
    """

    advice: str = ""
    """Its last order in words."""

    @abstractmethod
    def begin(self, known: S) -> None:
        """Before the beat. The first time, it asks about the table, plans and deploys."""

    @abstractmethod
    def choose(self, choice: Choice[T]) -> T:
        """One of its side's decisions."""

    @abstractmethod
    def recall(self, known: S) -> Recalled:
        """Where it takes things to be, of those that both sides can see."""

    def settled(self, question: Choice[Any]) -> bool:
        """Whether it has had the answer to an observation already, which `choose` then gives."""
        return False

    @abstractmethod
    def overhear(self, question: Choice[Any], answer: object) -> None:
        """What a person has said of the table, in answer to the rules."""

    def hear(self, fact: Told) -> None:
        """What a rule has just told. Only what every seat may know is to be used."""

    @abstractmethod
    def end(self, known: S) -> None:
        """After the beat, given the state that it led to."""
