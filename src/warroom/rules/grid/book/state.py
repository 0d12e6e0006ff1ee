"""The state of a battle between beats."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from warroom.engine.board import Point
from warroom.engine.events import Outcome
from warroom.engine.seats import Side
from warroom.ground.cells.lattice import Facing
from warroom.ground.cells.occupancy import Crowd
from warroom.mechanics.modifiers import Modifier
from warroom.rules.grid.book.stats import Stats


class Fate(StrEnum):
    DESTROYED = "destroyed"
    FLED = "fled"
    LEFT = "left"
    """It marched off or changed sides, by the GM's hand."""


class Order(StrEnum):
    ADVANCE = "advance"
    SHOOT = "shoot"
    FIGHT = "fight"
    BOT = "bot"


class Unit(Struct, frozen=True, omit_defaults=True):
    index: int
    """Its place in `State.units`, for good."""
    side: Side
    strength: int
    full: int
    at: Point | None
    """None until it is deployed, and once it has met its fate."""
    facing: Facing
    braced: bool = False
    double_time: bool = False
    wall: bool = False
    covered: bool = False
    """It has taken cover, whatever ground it is on."""
    fleeing: bool = False
    fate: Fate | None = None
    unloaded: int = 0
    """Half actions of reloading still to do."""
    initiative: int | None = None
    acted: int = 0
    """The last turn in which it acted."""
    tested: int = 0
    """The last turn in which casualties made it check morale."""
    broke: int = 0
    """The last turn in which it began to flee."""
    order: Order | None = None
    goal: Point | None = None
    """Where its standing order sends it."""
    desperate: bool = False
    """It was below half strength already when it was told to keep fighting."""
    stats: Stats | None = None
    """None while they are as the scenario gave them."""
    greatest: int = 0
    """The most fighters that it has ever had; 0 while that is `full`, which the GM may edit."""
    came_from: int | None = None
    """The index of the enemy's unit that it was, if it changed sides."""
    lost_at: Point | None = None
    """If it has characters: where it was caught in its present flight, or met its fate."""

    @property
    def id(self) -> str:
        return str(self.index + 1)

    @property
    def cell(self) -> Point:
        assert self.at, "The unit is not on the field."
        return self.at

    @property
    def steady(self) -> bool:
        return not (self.fleeing or self.fate)

    @property
    def survivors(self) -> int:
        return 0 if self.fate is Fate.LEFT else self.strength

    @property
    def below_half(self) -> bool:
        return 2 * self.strength < self.full


class General(Struct, frozen=True, omit_defaults=True):
    name: str
    command: int
    unit: int
    out: bool = False
    """A challenge has put him out of this battle."""
    missed: bool = False
    """His army has made the checks that house rules ask for at his fall."""


class Trait(StrEnum):
    """What a modifier can change."""

    ATTACK = "attack"
    DAMAGE = "damage"
    ARMOUR = "armour"
    COMMAND = "command"
    DEXTERITY = "dexterity"


GENERALS_COMMAND = "the general's Command"
"""The trait of a modifier, on his unit, that changes it for the whole army."""


class Task(Struct, frozen=True, omit_defaults=True):
    """A flight to be run or, given the unit whose flight was `seen`, a check against panic."""

    unit: int
    seen: int | None = None
    general: bool = False
    """What was `seen` was the fall of the general, with that unit."""


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    FIGHTING = "fighting"


class Forces(Struct, frozen=True):
    """Where the units are and how many remain, kept up as they change rather than recounted."""

    at: dict[Point, int]
    crowds: list[Crowd]
    mustered: list[int]
    fighters: list[int]
    steady: list[int]

    @staticmethod
    def of(units: Iterable[Unit]) -> "Forces":
        placed: list[dict[Point, int]] = [{}, {}]
        mustered, fighters, steady = [0, 0], [0, 0], [0, 0]
        for unit in units:
            mustered[unit.side] += 1
            fighters[unit.side] += 0 if unit.fate else unit.strength
            steady[unit.side] += unit.steady
            if unit.at:
                placed[unit.side][unit.at] = unit.index
        return Forces(placed[0] | placed[1], [*map(Crowd, placed)], mustered, fighters, steady)

    def after(self, units: Sequence[Unit], place: int, old: Unit) -> "Forces":
        """The forces once a unit has changed. These stay as they are, for states share them."""
        new, side = units[place], old.side
        if (old.at, old.strength, old.fleeing, old.fate) == (
            new.at,
            new.strength,
            new.fleeing,
            new.fate,
        ):
            return self
        at, crowds, fighters, steady = self.at, self.crowds, self.fighters, self.steady
        if old.at != new.at:
            crowds = crowds.copy()
            crowds[side] = crowds[side].moved(old.at, new.at, place)
            at = at.copy()
            if old.at:
                del at[old.at]
            if new.at:
                at[new.at] = place
        if lost := (0 if old.fate else old.strength) - (0 if new.fate else new.strength):
            fighters = fighters.copy()
            fighters[side] -= lost
        if old.fleeing != new.fleeing or old.fate != new.fate:
            steady = steady.copy()
            steady[side] += new.steady - old.steady
        return Forces(at, crowds, self.mustered, fighters, steady)


class State(Struct, frozen=True, dict=True):
    units: tuple[Unit, ...]
    generals: tuple[General | None, General | None]
    holders: tuple[Side | None, ...]
    """Who holds each objective."""
    phase: Phase = Phase.DEPLOYMENT
    turn: int = 0
    order: tuple[int, ...] = ()
    """The units in the order in which they act."""
    place: int = 0
    """How far through that order the turn is."""
    beats: int = 0
    """Beats of this turn that were no unit's action."""
    pending: tuple[Task, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    outcome: Outcome | None = None
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""

    @cached_property
    def forces(self) -> Forces:
        return Forces.of(self.units)
