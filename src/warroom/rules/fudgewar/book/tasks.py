"""What must happen before play goes on. A state keeps its tasks in order."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.mechanics.sums import Terms


class Cause(StrEnum):
    ATTACKED = "morale"
    PANIC = "panic"
    COMMANDER = "shock"
    RALLY = "rally"


class Step(Struct, frozen=True):
    """One figure's part in a move."""

    figure: str
    path: tuple[Point, ...]
    cost: int
    facing: int
    enters: str | None = None


class _Task(Struct, frozen=True, tag_field="task"):
    """Its tag is saved."""


class Walk(_Task, frozen=True, tag="walk"):
    steps: tuple[Step, ...]


class Roam(_Task, frozen=True, tag="roam"):
    """The figures of no side move."""


class FindLeaders(_Task, frozen=True, tag="survey"):
    """Finds who is led by whom, now that movement is over."""

    side: Side


class Shot(_Task, frozen=True, tag="shot"):
    """A later figure of a volley takes its turn."""

    figure: str
    target: str
    weapon: str


class Explosion(_Task, frozen=True, tag="explosion"):
    mine: str
    at: Point


class Hit(_Task, frozen=True, tag="hit"):
    """A damage roll that is owed."""

    figure: str
    force: Terms
    by: str | None
    side: Side | None


class Check(_Task, frozen=True, tag="check"):
    squad: str
    cause: Cause


class Flight(_Task, frozen=True, tag="flight"):
    squad: str


class TakeObjectives(_Task, frozen=True, tag="tally"):
    """Finds who holds the objectives and bases."""


class Stage(IntEnum):
    """The steps with which every phase ends, in order."""

    MORALE = 0
    RALLIES = 1
    AMBUSHES_AND_LEADERS = 2
    NEXT_PHASE = 3


class EndPhase(_Task, frozen=True, tag="closing"):
    stage: Stage = Stage.MORALE


Task = (
    Walk | Roam | FindLeaders | Shot | Explosion | Hit | Check | Flight | TakeObjectives | EndPhase
)
