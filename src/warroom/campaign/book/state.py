"""What play changes in a war."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from warroom.armies.model import Condition, Kind, Pace, Quality
from warroom.engine.accounts import Account
from warroom.engine.board import Point
from warroom.engine.events import Outcome
from warroom.engine.seats import Side


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class Returning(_Part, frozen=True):
    day: int
    people: int
    wounded: bool = False
    """Otherwise they fled."""


class Regiment(_Part, frozen=True):
    id: str
    """Permanent, and used once in the war."""
    name: str
    troops: int
    """Those in the ranks. It may be 0 while others are on their way back."""
    kind: Kind = Kind.FOOT
    quality: Quality = Quality.FAIR
    worth: float = 1
    pace: Pace = Pace.AVERAGE
    flies: bool = False
    condition: Condition = Condition.FRESH
    others: dict[str, Any] = {}
    """Its other keys, which matter only in battle."""
    returning: tuple[Returning, ...] = ()


class Do(StrEnum):
    HOLD = "hold"
    MARCH = "march"
    REST = "rest"
    AMBUSH = "ambush"
    PURSUE = "pursue"
    BESIEGE = "besiege"
    SAIL = "sail"
    MAGIC_ROAD = "magic road"


class Order(_Part, frozen=True):
    do: Do = Do.HOLD
    goal: Point | None = None
    via: tuple[Point, ...] = ()
    quarry: str = ""
    """The id of the army that it pursues."""
    forced: bool = False
    foraging: bool = False
    stated: bool = False
    """The campaign's file gave it, so a bot leaves it be."""


class Army(_Part, frozen=True):
    id: str
    name: str
    faction: Side
    at: Point
    regiments: tuple[Regiment, ...]
    general: str = ""
    skill: Quality = Quality.FAIR
    under: dict[str, Any] = {}
    food: float = 0
    """In days."""
    wagons: bool = False
    order: Order = Order()
    route: tuple[Point, ...] = ()
    """The hexes still to enter."""
    progress: float = 0
    """The share of the way into the next hex that it has marched."""
    came_from: Point | None = None
    arrived: float = 0
    """When it entered this hex, in days since the war began."""
    marched: bool = False
    """Today."""
    foraged: bool = False
    """On its last day's march, though the order may since have been done."""
    away: bool = False
    """It is at sea or on a magic road, where it meets nobody."""
    inside: bool = False
    """It is within a place's walls."""
    forced_days: int = 0
    """Of forced marching, since its last rest."""
    road_days: int = 0
    """On a magic road, since its last rest."""
    rested: int = 0
    """The days running on which it has rested."""
    hungry: int = 0
    """The days running on which it has had nothing to eat."""
    shaken: bool = False

    @property
    def troops(self) -> int:
        return sum([each.troops for each in self.regiments])

    @property
    def soldiers(self) -> int:
        return round(sum([each.troops * each.worth for each in self.regiments]))

    @property
    def ranks(self) -> list[Regiment]:
        """The regiments that have anybody present."""
        return [each for each in self.regiments if each.troops]


class Sighting(_Part, frozen=True):
    army: str
    faction: Side
    at: Point
    day: int
    size: int
    """In soldiers, roughly."""
    mounted: bool = False
    inside: bool = False
    gone: bool = False
    """The hex has since been seen without it."""


class Tally(_Part, frozen=True):
    """The part of a faction's account that its armies do not show."""

    began: int = 0
    joined: int = 0
    dead: int = 0
    deserted: int = 0
    captured: int = 0
    left: int = 0


class WarAccount(Account, frozen=True):
    wounded: float = 0


class Faction(_Part, frozen=True):
    friends: tuple[Side, ...] = ()
    """Those whom it takes for its allies. One of them may be a traitor."""
    sightings: tuple[Sighting, ...] = ()
    tally: Tally = Tally()
    raised: int = 0
    """How many ids it has given out to armies and regiments."""
    alerted: bool = True
    """Something has happened that it may want to answer with new orders."""
    last_alert: int = 1
    out: bool = False


class Holding(_Part, frozen=True):
    """How a place stands."""

    held_by: Side | None
    food: float


class Person(_Part, frozen=True):
    """A player character."""

    name: str
    faction: Side
    army: str
    """Its id; empty for one who is with none, such as a captive."""
    regiment: str
    sheet: dict[str, Any]
    since: int = 0
    """The day on which their health last changed."""


class Contingent(_Part, frozen=True):
    army: str
    late: bool = False
    """It comes from the next hex."""


class Encounter(_Part, frozen=True):
    """A battle that the day waits for."""

    id: str
    at: Point
    factions: tuple[Side, Side]
    """Those that lead its two sides."""
    sides: tuple[tuple[Contingent, ...], tuple[Contingent, ...]]
    held: bool = False
    """The first side was there before today."""
    surprised: Side | None = None


class Fought(_Part, frozen=True):
    """A battle or a siege that is over. Only those who `saw` it know of it."""

    day: int
    at: Point
    rules: str
    factions: tuple[Side, Side]
    winner: Side | None
    """The faction."""
    saw: tuple[Side, ...]
    siege: bool = False
    battle: int = 0
    """Its number in the library, if it was played there."""
    seed: int = 0
    """That with which the bots fought it, if they did."""


class Siege(_Part, frozen=True):
    at: Point
    factions: tuple[Side, Side]
    armies: tuple[tuple[str, ...], tuple[str, ...]]
    """The garrison, and the besiegers."""
    scenario: str
    state: str
    """Both as JSON, under the rule set that plays it."""
    revision: int
    counted: dict[str, tuple[int, int]] = {}
    """By regiment, the dead and the deserters whom the war has counted already."""


class Step(StrEnum):
    ORDERS = "orders"
    MARCH = "march"
    CONTACT = "contact"
    BATTLES = "battles"


class State(_Part, frozen=True):
    day: int
    step: Step
    factions: tuple[Faction, ...]
    armies: tuple[Army, ...]
    places: tuple[Holding, ...]
    declared: tuple[tuple[Side, Side], ...] = ()
    """The alliances that everybody knows of, each with the lower number first."""
    people: tuple[Person, ...] = ()
    eaten: dict[str, float] = {}
    """By hex, the day by which what foragers have taken will have grown back."""
    ambushes: tuple[str, ...] = ()
    """The armies that have sprung an ambush today."""
    encounters: tuple[Encounter, ...] = ()
    sieges: tuple[Siege, ...] = ()
    fought: tuple[Fought, ...] = ()
    outcome: Outcome | None = None
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""
    fallen: tuple[tuple[Side, str], ...] = ()
    """While any is awaited: the armies that have been lost, and their generals."""
