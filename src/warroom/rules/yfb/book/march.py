"""Movement: how long a journey takes, and the state in which an army arrives."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from msgspec import Struct
from pydantic import BeforeValidator, Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Word, YesNo
from warroom.rules.yfb.scenario.labels import labelled
from warroom.rules.yfb.scenario.points import POINT, Points, divided_up
from warroom.text.parsing import plain

LONGEST_MARCH = 3650


class Pace(Word):
    SLOW = "slow"
    AVERAGE = "average"
    FAST = "fast"


class Terrain(Word):
    OPEN = "open"
    LIGHT_FOLIAGE = "light foliage"
    HEAVY_FOLIAGE = "heavy foliage"
    LIGHT_FOREST = "light forest"
    HEAVY_FOREST = "heavy forest"
    MOUNTAINS = "mountains"
    SWAMP = "swamp"
    HARSH = "harsh"
    RIVER = "river to ford"


class Way(Word):
    LAND = "land"
    MAGIC_ROAD = "magic road"
    SAIL = "sail"
    OARS = "oars"


ON_FOOT = {Pace.FAST: (55, 65), Pace.AVERAGE: (45, 55), Pace.SLOW: (35, 40)}
MOUNTED = {Pace.FAST: (100, 120), Pace.AVERAGE: (90, 110), Pace.SLOW: (60, 85)}
"""Kilometres a day: as usual, and forced."""

PERCENT_SLOWER = {
    Terrain.OPEN: 0,
    Terrain.LIGHT_FOLIAGE: 10,
    Terrain.HEAVY_FOLIAGE: 15,
    Terrain.LIGHT_FOREST: 15,
    Terrain.HEAVY_FOREST: 25,
    Terrain.MOUNTAINS: 25,
    Terrain.SWAMP: 50,
    Terrain.HARSH: 20,
    Terrain.RIVER: 0,
}
FORD = 10
MAGIC_ROAD = 200
SAIL = {range(13, 19): 96, range(19, 25): 120, range(25, 31): 148}
WINDS = {"light": 15, "moderate": 21, "strong": 27}
OARS, OARS_UPSTREAM = 96, 48

_KEYS = {
    Way.LAND: ("forced", "terrain", "fords"),
    Way.MAGIC_ROAD: (),
    Way.SAIL: ("wind", "upstream", "day_and_night"),
    Way.OARS: ("upstream",),
}
_TERRAIN_LABELS: dict[str, str] = {
    Terrain.HEAVY_FOLIAGE: "heavy foliage (or )?light forest",
    Terrain.MOUNTAINS: "mountain",
    Terrain.SWAMP: "swamps",
    Terrain.HARSH: "harsh (unaccustomed )?conditions|desert",
    Terrain.RIVER: "(must )?ford( a river)?",
}
_WAY_LABELS: dict[str, str] = {
    Way.MAGIC_ROAD: "magic roads",
    Way.SAIL: "(sailing )?ship",
    Way.OARS: "rowing( boats?)?",
}
LabelledPace = Annotated[Pace, labelled({pace: f"{pace} troops" for pace in Pace})]
Wind = Annotated[
    int,
    Field(ge=0, le=200),
    WHOLE,
    BeforeValidator(lambda wind: WINDS.get(plain(wind), wind) if isinstance(wind, str) else wind),
    labelled({name: f"{name} wind" for name in WINDS}),
]


class Leg(Model):
    name: Name | None = None
    """Where it leads, for the table."""
    km: Annotated[int, Field(ge=1, le=100_000), WHOLE] | None = None
    """Its length."""
    rest: Annotated[int, Field(ge=1, le=365), WHOLE] | None = None
    """Days of rest, in place of a length. One clears all fatigue and restores spent Magic."""
    by: Annotated[Way, labelled(_WAY_LABELS)] = Way.LAND
    """How the army travels."""
    forced: YesNo = False
    """A forced march is faster, and tiring."""
    terrain: Annotated[Terrain, labelled(_TERRAIN_LABELS)] = Terrain.OPEN
    """The country crossed; harsh is desert or the like, to troops who are not used to it."""
    fords: Annotated[int, Field(ge=0, le=100), WHOLE] = 0
    """Rivers to ford. Each costs 10 km."""
    wind: Wind | None = None
    """Under sail, its strength from 13 to 30; or light, moderate or strong."""
    upstream: YesNo = False
    """Against the current, by sail or oars."""
    day_and_night: YesNo = False
    """There is crew enough to sail round the clock."""
    km_a_day: Annotated[int, Field(ge=1, le=100_000), WHOLE] | None = None
    """In place of the table's speed: for a magic road (200), or troops such as dragons."""

    @property
    def rivers(self) -> int:
        return self.fords or int(self.terrain is Terrain.RIVER)

    def problems(self) -> Iterator[Problem]:
        if (self.km is None) == (self.rest is None):
            yield Problem("A leg is a distance or a rest. Give either `km: 90` or `rest: 1`.")
            return
        used = () if self.rest else ("by", "km_a_day", *_KEYS[self.by])
        for key, field in Leg.model_fields.items():
            if key not in ("name", "km", "rest", *used) and getattr(self, key) != field.default:
                what = "a rest" if self.rest else f"travel by {self.by}"
                yield Problem(f"This has no bearing on {what}. Remove it, or change `by`.", (key,))
        sails = self.by is Way.SAIL and self.km and not self.km_a_day
        if sails and not any(self.wind in winds for winds in SAIL):
            message = "A ship sails only in a wind of 13 to 30. Give such a wind, or go by oars."
            yield Problem(message, ("wind",))


class March(Model):
    pace: LabelledPace | None = None
    """That of the slowest troops. Left out: a side's slowest unit's, or else average."""
    mounted: YesNo = False
    """The whole army rides."""
    might: Points | None = None
    """The army's Might, for the cost of magic roads. A side's march uses that side's own."""
    magic: Points | None = None
    """The Magic that it has for magic roads; left out, enough. A side's march uses its own."""
    legs: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=200)]
    """The stages of the journey, in order."""

    def problems(self) -> Iterator[Problem]:
        days = sum(duration(leg, self.pace or Pace.SLOW, self.mounted) for leg in self.legs)
        if days > LONGEST_MARCH:
            yield Problem(f"The limit is {LONGEST_MARCH:,} days. Shorten it.", ("legs",))


def speed(leg: Leg, pace: Pace, mounted: bool) -> Fraction:
    """Kilometres a day."""
    if leg.by is Way.MAGIC_ROAD:
        return Fraction(leg.km_a_day or MAGIC_ROAD)
    if leg.by is Way.OARS:
        return Fraction(leg.km_a_day or (OARS_UPSTREAM if leg.upstream else OARS))
    if leg.by is Way.SAIL:
        km = leg.km_a_day or next(km for winds, km in SAIL.items() if leg.wind in winds)
        return km * (2 if leg.day_and_night else 1) * Fraction(3 if leg.upstream else 4, 4)
    km = leg.km_a_day or (MOUNTED if mounted else ON_FOOT)[pace][leg.forced]
    return km * Fraction(100 - PERCENT_SLOWER[leg.terrain], 100)


def duration(leg: Leg, pace: Pace, mounted: bool) -> Fraction:
    """Days, not rounded: what is left of a day goes to the next leg."""
    if leg.km is None:
        return Fraction(leg.rest or 0)
    return (leg.km + FORD * leg.rivers) / speed(leg, pace, mounted)


def fatigue(forced_days: Fraction) -> int:
    """Every three days of forced march, or part of three, cost a half point of effective Might."""
    return ceil(forced_days / 3)


def toll(road_days: Fraction, might: int) -> int:
    """Each day begun on a magic road costs a point of Magic per 4 of Might, rounded up."""
    return ceil(road_days) * divided_up(might, 4 * POINT) * POINT


class Column(Struct, frozen=True):
    """The army that marches. Its Magic is None where it has enough for any road."""

    pace: Pace
    mounted: bool
    might: int
    magic: int | None


class Progress(Struct, frozen=True):
    """How far an army has come, and its days of forced march and of magic road since a rest."""

    days: Fraction = Fraction(0)
    km: Fraction = Fraction(0)
    forced: Fraction = Fraction(0)
    on_roads: Fraction = Fraction(0)

    def after(self, leg: Leg, days: Fraction, km: Fraction) -> "Progress":
        if leg.rest and days >= 1:
            return Progress(self.days + days, self.km)
        forced, on_roads = days * leg.forced, days * (leg.by is Way.MAGIC_ROAD)
        return Progress(
            self.days + days, self.km + km, self.forced + forced, self.on_roads + on_roads
        )


class Stage(Struct, frozen=True):
    """A leg as it is travelled."""

    leg: Leg
    start: Progress
    end: Progress
    unpaid: bool = False
    """It goes by land, in place of a magic road that the army cannot pay for."""


def stages(legs: Iterable[Leg], army: Column) -> list[Stage]:
    """An army uses a magic road for the days that it can pay for (5.5), and goes on by land."""
    found: list[Stage] = []
    now = Progress()
    for leg in legs:
        paid = _paid_km(leg, army, now.on_roads)
        parts = [(leg.model_copy(update={"km": paid}), False)] if paid or leg.rest else []
        if leg.km and paid != leg.km:
            parts.append((Leg(name=leg.name, km=leg.km - (paid or 0)), True))
        for part, unpaid in parts:
            end = now.after(part, duration(part, army.pace, army.mounted), Fraction(part.km or 0))
            found.append(Stage(part, now, end, unpaid))
            now = end
    return found


def _paid_km(leg: Leg, army: Column, on_roads: Fraction) -> int | None:
    daily = toll(Fraction(1), army.might)
    if not (leg.km and leg.by is Way.MAGIC_ROAD and daily) or army.magic is None:
        return leg.km
    return min(
        leg.km, floor((army.magic // daily - on_roads) * speed(leg, army.pace, army.mounted))
    )


def unpaid_km(route: Iterable[Stage]) -> int:
    return sum(stage.leg.km or 0 for stage in route if stage.unpaid)


def covered(stage: Stage, days: Fraction) -> tuple[Fraction, int]:
    """The km covered and the rivers reached, so many days into a stage.

    Each ford takes 10 km from its day (5.5). They are spread evenly, the first at the very start.
    """
    km, rivers = stage.leg.km or 0, stage.leg.rivers
    effort = (km + FORD * rivers) * days / (stage.end.days - stage.start.days)
    if not rivers:
        return effort, 0
    between = Fraction(km, rivers)
    passed, into = divmod(effort, FORD + between)
    return passed * between + max(into - FORD, Fraction(0)), passed + (into > 0)


class Day(Struct, frozen=True):
    """A day of the journey: each leg with the rivers reached on it, and where the day ends."""

    legs: tuple[tuple[Leg, int], ...]
    end: Progress


def journey(route: Iterable[Stage]) -> list[Day]:
    days: list[Day] = []
    for stage in route:
        now, forded = stage.start.days, 0
        while now < stage.end.days:
            earlier = days.pop().legs if floor(now) < len(days) else ()
            now = min(stage.end.days, Fraction(floor(now) + 1))
            km, rivers = covered(stage, now - stage.start.days)
            end = stage.start.after(stage.leg, now - stage.start.days, km)
            days.append(Day((*earlier, (stage.leg, rivers - forded)), end))
            forded = rivers
    return days
