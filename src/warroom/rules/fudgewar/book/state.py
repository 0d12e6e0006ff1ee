"""What play changes."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.events import Outcome
from warroom.engine.seats import Seen, Side
from warroom.rules.fudgewar.book.figure_index import Census, Kind
from warroom.rules.fudgewar.scenario.cards import Card, Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import Terms

NOWHERE: Point = (0, 0)
"""Where everything stands in a game without a map."""


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    HAND_TO_HAND = "hand-to-hand"
    AID = "aid"


class Fate(StrEnum):
    FALLEN = "fallen"
    """Killed in this phase, and still lying where it fell."""
    KILLED = "killed"
    FLED = "fled"
    CAPTURED = "captured"


class Figure(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: Side | None
    squad: str
    unit: str
    """The key of its card."""
    radius: int
    at: Point = NOWHERE
    facing: int = 0
    characters: tuple[str, ...] = ()
    card: Card | None = None
    """Its own card, once the GM has changed it or brought it on."""
    fate: Fate | None = None
    scratches: int = 0
    injuries: int = 0
    fleeing: bool = False
    inside: str | None = None
    used: tuple[str, ...] = ()
    """A weapon's name for each of its uses that is spent."""
    hidden: bool = False
    lying_low: bool = False
    """Hidden, it lets the enemy pass instead of opening fire."""
    surprising: bool = False
    """It came out of hiding this turn."""
    moved: int = 0
    """What it has spent of this turn's move."""
    acted: bool = False
    leader: str | None = None
    """Whose radius it was in when movement ended."""
    engaged: bool = False
    """Without a map: its player said that it touches an enemy."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def exposed(self) -> bool:
        """It stands on the table for all to see."""
        return not (self.fate or self.inside or self.hidden)

    @property
    def alive(self) -> bool:
        """It is in the fight or has fled from it, and so is there for the next battle."""
        return self.fate in (None, Fate.FLED)

    @property
    def seen_by(self) -> Seen:
        return Seen.own(self.side) if self.hidden else Seen.ALL


class Mine(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Side | None
    weapon: Weapon
    at: Point
    hidden: bool = False
    spent: bool = False


class LastRange(Struct, frozen=True):
    """What the players last measured from one squad to another, to offer for the next shot."""

    squads: tuple[str, str]
    distance: int
    cover: Cover


class Rolls(StrEnum):
    ALL = "all rolls"
    ATTACK = "attacks"
    DEFENCE = "defence"
    DAMAGE = "damage"
    MORALE = "morale"
    INITIATIVE = "initiative"


class Modifier(Struct, frozen=True):
    name: str
    levels: int
    rolls: Rolls
    side: Side | None
    figures: tuple[str, ...]
    """Empty for the whole side."""
    until: int | None
    """The last turn in which it counts."""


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
    """Something that must happen before play goes on."""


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


class Closing(_Task, frozen=True, tag="closing"):
    """The end of a phase: stage 0 is its morale checks and 1 its rallies; later ones move on."""

    stage: int = 0


Task = (
    Walk | Roam | FindLeaders | Shot | Explosion | Hit | Check | Flight | TakeObjectives | Closing
)


class State(Struct, frozen=True, dict=True):
    figures: tuple[Figure, ...]
    mines: tuple[Mine, ...] = ()
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    beats: int = 0
    initiative: tuple[int, int] = (0, 0)
    """Each side's result this turn."""
    movers: tuple[Side, ...] = ()
    """The sides that have yet to end their movement or deployment, in order."""
    queue: tuple[str, ...] = ()
    """The figures that have yet to act in this phase, in order."""
    tasks: tuple[Task, ...] = ()
    attacked: tuple[str, ...] = ()
    """The squads that owe a morale check at the end of this phase."""
    checked: tuple[str, ...] = ()
    """Those that have just failed it, and so cannot rally yet."""
    jostled: tuple[str, ...] = ()
    """The squads that have checked for panic in this phase."""
    leaderless: tuple[bool, bool] = (False, False)
    """A commander of the side has been killed or has fled the table."""
    holders: tuple[Side | None, ...] = ()
    """Who holds each objective."""
    held_for: int = 0
    """The turns running for which one side has held them all."""
    modifiers: tuple[Modifier, ...] = ()
    taped: LastRange | None = None
    outcome: Outcome | None = None

    @cached_property
    def census(self) -> Census:
        return Census(self.figures)

    @cached_property
    def exposed(self) -> list[Figure]:
        return [each for each in self.figures if not (each.fate or each.inside or each.hidden)]

    def __getitem__(self, figure: str) -> Figure:
        return self.figures[self.census.index[figure]]

    def __contains__(self, figure: object) -> bool:
        return figure in self.census.index

    def but(self, **changes: object) -> "State":
        """Like `replace`, but keeps what has been derived from figures that do not change."""
        after = replace(self, **changes)
        if "figures" not in changes:
            after.__dict__.update(self.__dict__)
        return after

    def with_figures(self, changed: Iterable[Figure]) -> "State":
        figures, census, places = list(self.figures), self.census, []
        for figure in changed:
            place = census.index[figure.id]
            figures[place] = figure
            places.append(place)
        after = replace(self, figures=tuple(figures))
        after.__dict__["census"] = census.revised(after.figures, places)
        return after

    def without(self, absent: frozenset[str]) -> "State":
        after = replace(self, figures=tuple([f for f in self.figures if f.id not in absent]))
        after.__dict__["census"] = self.census.without(absent, after.figures)
        return after

    def first(self, *tasks: Task) -> "State":
        """With these put ahead of the tasks that are waiting."""
        return self.but(tasks=(*tasks, *self.tasks)) if tasks else self

    def near(self, at: Point, reach: float) -> Sequence[Figure]:
        """In order, every figure whose base comes within reach of a place, and perhaps others."""
        figures, bases_index = self.figures, self.census.bases_index
        return [figures[each] for each in bases_index.near(at, reach)] if bases_index else figures

    def army(self, side: Side | None) -> Iterator[Figure]:
        """A side's figures, living or not."""
        return map(self.figures.__getitem__, self.census.sides.get(side, ()))

    def those(self, kind: Kind) -> list[Figure]:
        return [self.figures[each] for each in self.census.kind(kind)]

    def standing(self, side: Side | None) -> list[Figure]:
        return self._still_in(self.census.sides.get(side))

    def squad(self, squad: str) -> list[Figure]:
        """Its figures that are still in the fight."""
        return self._still_in(self.census.squads.get(squad))

    def in_hiding(self) -> list[Figure]:
        return self._still_in(self.census.hidden)

    def riders(self, carrier: Figure) -> list[Figure]:
        return self._still_in(self.census.aboard.get(carrier.id))

    def with_riders(self, figures: Iterable[Figure]) -> list[Figure]:
        return [each for figure in figures for each in (figure, *self.riders(figure))]

    def _still_in(self, places: Sequence[int] | None) -> list[Figure]:
        figures = self.figures
        return [figures[each] for each in places if not figures[each].fate] if places else []

    def outside(self, figure: Figure) -> Figure:
        """The base from which a figure is measured: its own, or that of what it is in."""
        return self[figure.inside] if figure.inside else figure

    def running(self, figure: Figure) -> bool:
        """It is fleeing, or is carried by a vehicle that is."""
        return self.outside(figure).fleeing


def by_squad(figures: Iterable[Figure]) -> dict[str, list[Figure]]:
    squads: dict[str, list[Figure]] = {}
    for figure in figures:
        squads.setdefault(figure.squad, []).append(figure)
    return squads
