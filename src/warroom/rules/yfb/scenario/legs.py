"""A march as it is stated, and the speeds that give its length in days."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Word, YesNo
from warroom.rules.yfb.scenario.labels import labelled
from warroom.rules.yfb.scenario.points import Points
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
    """Source (5.5): the km covered in a day go by the way, the pace and the terrain."""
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
    """Ruling: days are not rounded, so what is left of one goes to the next leg."""
    if leg.km is None:
        return Fraction(leg.rest or 0)
    return (leg.km + FORD * leg.rivers) / speed(leg, pace, mounted)
