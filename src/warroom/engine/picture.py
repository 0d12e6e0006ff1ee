"""The small vocabulary in which a rule set describes a position. It never draws one.

Every part names who may see it; there is no default.
"""

from enum import StrEnum

from msgspec import Struct

from warroom.engine.board import Point
from warroom.engine.seats import Seen, Side


class _Gauge(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    label: str
    text: str
    """The reading, in words. The rest of a gauge only illustrates it."""
    seen_by: Seen


class Fact(_Gauge, frozen=True, tag="fact"):
    working: tuple[str, ...] = ()


class Ladder(_Gauge, frozen=True, tag="ladder"):
    """A place among named rungs, lowest first. `rung` is -1 below the lowest."""

    rungs: tuple[str, ...]
    rung: int


class Bar(_Gauge, frozen=True, tag="bar"):
    """What is left of a whole, such as troops or stores."""

    value: float
    full: float


class Pool(_Gauge, frozen=True, tag="pool"):
    """Points to spend."""

    value: float
    full: float


class Sheet(_Gauge, frozen=True, tag="sheet"):
    """A small table."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Gauge = Fact | Ladder | Bar | Pool | Sheet


class Panel(Struct, frozen=True):
    """The gauges of one side, or of the field itself. A seat that may see none gets no panel."""

    title: str
    side: Side | None
    gauges: tuple[Gauge, ...]


class Symbol(StrEnum):
    FOOT = "foot"
    LEVY = "levy"
    HEAVY_FOOT = "heavy foot"
    AXES = "axes"
    SPEARS = "spears"
    PIKES = "pikes"
    CROSSBOWS = "crossbows"
    SLINGS = "slings"
    SHOOTERS = "shooters"
    RIFLES = "rifles"
    HORSE = "horse"
    HEAVY_HORSE = "heavy horse"
    HORSE_ARCHERS = "horse archers"
    ARTILLERY = "artillery"
    MONSTER = "monster"
    LEADER = "leader"
    HERO = "hero"
    MAGE = "mage"
    MEDIC = "medic"
    MECHANIC = "mechanic"
    VEHICLE = "vehicle"
    BASE = "base"
    CIVILIAN = "civilian"
    MINE = "mine"


class Counter(Struct, frozen=True, omit_defaults=True):
    """A unit, a figure or a character."""

    id: str
    name: str
    side: Side | None
    seen_by: Seen
    symbol: Symbol
    at: Point | None
    """Its centre. None while it is not on the board: not yet deployed, carried, or gone."""
    facing: int | None = None
    """Degrees clockwise from the top of the board."""
    strength: int = 1
    """What is left of `full`: fighters, hits or stands."""
    full: int = 1
    tags: tuple[str, ...] = ()
    """Its stance and condition, a word or two each, such as "braced"."""
    fleeing: bool = False
    spent: bool = False
    """It can do no more this turn."""
    group: str = ""
    """The squad or brigade that may be selected with it."""
    base: Point | None = None
    """On a measured table, its frontage and depth; a depth of 0 makes the frontage a diameter."""
    stands: int = 1
    """How many equal parts its frontage is drawn in."""
    joined: bool = False
    """It is a figure that stands with a unit of stands."""


class Marking(StrEnum):
    ZONE = "zone"
    OBJECTIVE = "objective"
    COMMAND = "command"
    GROUP = "group"
    REACH = "reach"
    FAR_REACH = "far reach"
    RANGE = "range"
    BLAST = "blast"
    PATH = "path"
    SIGHT = "sight"
    BLOCKED = "blocked"


class Area(Struct, frozen=True, omit_defaults=True):
    """Something marked on the board.

    Its points are a line for a path or a sight; else cells, or on a table a polygon's corners.
    With a `radius`, it is a circle about its one point.
    """

    marking: Marking
    label: str
    seen_by: Seen
    points: tuple[Point, ...]
    radius: int = 0
    side: Side | None = None


class CharacterCard(Struct, frozen=True, omit_defaults=True):
    """A player character. The engine adds these to a rule set's picture."""

    id: str
    name: str
    side: Side
    seen_by: Seen
    unit: str
    """The name of the unit or army that they are with."""
    units: tuple[str, ...]
    """Its ids."""
    health: str
    fate: str = ""
    skills: tuple[tuple[str, str], ...] = ()
    toughness: str = ""
    deeds: tuple[str, ...] = ()
    awaits_gm: bool = False
    """The GM has yet to say what becomes of them, or what their exploit achieves."""


class Picture(Struct, frozen=True, omit_defaults=True):
    panels: tuple[Panel, ...]
    counters: tuple[Counter, ...] = ()
    """Keep each in its place from beat to beat, and the same object while nothing of it changes."""
    areas: tuple[Area, ...] = ()
    characters: tuple[CharacterCard, ...] = ()
    turn_order: tuple[str, ...] = ()
    """The ids of counters, where they act one by one in an order that everyone knows."""
