"""Movement: how long a journey takes, and the state in which an army arrives."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from warroom.rules.yfb.scenario.legs import FORD, Leg, Pace, Way, duration, speed
from warroom.rules.yfb.scenario.points import POINT, divided_up

FATIGUE = "forced march"


def fatigue(forced_days: Fraction) -> int:
    """Source (5.5): each three days of forced march, or part, cost a half point of Might."""
    return ceil(forced_days / 3)


def toll(road_days: Fraction, might: int) -> int:
    """Source (5.5): a day on a magic road costs a point of Magic per 4 of Might.

    Ruling: both the days and the daily cost round up.
    """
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
    """Ruling: an army uses a magic road for the days that it can pay for, and goes on by land."""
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

    Source (5.5): a ford takes 10 km from its day. Ruling: they lie evenly, the first at the start.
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
