"""Movement: how long a journey takes, and the state in which an army arrives."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from msgspec import Struct
from pydantic import BeforeValidator, Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Word, YesNo
from warroom.engine.words import plain
from warroom.rules.yfb.points import POINT, Points, divided_up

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
Wind = Annotated[
    int,
    Field(ge=0, le=200),
    WHOLE,
    BeforeValidator(lambda wind: WINDS.get(plain(wind), wind) if isinstance(wind, str) else wind),
]


class Leg(Model):
    name: Name | None = None
    """Where it leads, for the table."""
    km: Annotated[int, Field(ge=1, le=100_000), WHOLE] | None = None
    """Its length."""
    rest: Annotated[int, Field(ge=1, le=365), WHOLE] | None = None
    """Days of rest, in place of a length. One clears all fatigue and restores spent Magic."""
    by: Way = Way.LAND
    """How the army travels."""
    forced: YesNo = False
    """A forced march is faster, and tiring."""
    terrain: Terrain = Terrain.OPEN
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
    pace: Pace | None = None
    """That of the slowest troops. Left out: a side's slowest unit's, or else average."""
    mounted: YesNo = False
    """The whole army rides."""
    might: Points | None = None
    """The army's Might, for the cost of magic roads. A side's march uses that side's own."""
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
    return (leg.km + FORD * leg.fords) / speed(leg, pace, mounted)


def fatigue(forced_days: Fraction) -> int:
    """Every three days of forced march, or part of three, cost a half point of effective Might."""
    return ceil(forced_days / 3)


def toll(road_days: Fraction, might: int) -> int:
    """Each day begun on a magic road costs a point of Magic per 4 of Might, rounded up."""
    return ceil(road_days) * divided_up(might, 4 * POINT) * POINT


class Day(Struct, frozen=True):
    """A day of the journey, and how the army stands at its end."""

    legs: tuple[Leg, ...]
    km: Fraction
    """From the start of the journey."""
    fatigue: int
    magic_spent: int


def journey(march: March, pace: Pace, might: int) -> list[Day]:
    days: list[Day] = []
    now = km = forced = on_roads = Fraction(0)
    for leg in march.legs:
        length = duration(leg, pace, march.mounted)
        began, ends = now, now + length
        while now < ends:
            earlier = days.pop().legs if floor(now) < len(days) else ()
            step = min(ends, Fraction(floor(now) + 1)) - now
            now += step
            km += (leg.km or 0) * step / length
            forced += step * leg.forced
            on_roads += step * (leg.by is Way.MAGIC_ROAD)
            if leg.rest and now - began >= 1:
                forced = on_roads = Fraction(0)
            days.append(Day((*earlier, leg), km, fatigue(forced), toll(on_roads, might)))
    return days
