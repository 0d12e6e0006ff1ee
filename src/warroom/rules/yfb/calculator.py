"""Plan a march day by day, with its fatigue and Magic."""

from collections.abc import Iterator
from fractions import Fraction

from warroom.engine.calculators import Calculator, Reckoning
from warroom.engine.errors import Problem
from warroom.engine.picture import Sheet
from warroom.engine.seats import Seen
from warroom.engine.words import counted, listed, with_plus
from warroom.rules.yfb.march import Day, Leg, March, Pace, Terrain, Way, journey
from warroom.rules.yfb.points import POINT, amount, halves

EXAMPLE = """\
# A march. The unused part of a day goes to the next leg.
pace: average         # fast, average or slow: that of the slowest troops
mounted: false
might: 8              # only for the cost of magic roads
legs:
  - {name: To the Sedge, km: 110, forced: true}
  - {name: Harrow Heath, km: 71, terrain: light foliage, fords: 1}
  - {rest: 1}         # clears fatigue, and restores Magic spent on the road
  - {name: Down the Sedge, km: 180, by: sail, wind: moderate}
  - {name: Up the Marl, km: 48, by: oars, upstream: true}
  - {name: The Standing Stones, km: 200, by: magic road}
  - {name: To Tern Ford, km: 50, forced: true}
"""


class LoneMarch(March):
    """A march outside a scenario, where no side gives the Might."""

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.might is None and any(leg.by is Way.MAGIC_ROAD for leg in self.legs):
            message = "A magic road costs Magic by the army's Might. Add `might: 8`, or the like."
            yield Problem(message, ("might",))


def reckon(march: March) -> Reckoning:
    days = journey(march, march.pace or Pace.AVERAGE, halves(march.might or 0))
    last = days[-1]
    costs = [f"{amount(last.fatigue, 'effective Might')} lost to fatigue"] * bool(last.fatigue)
    costs += [f"{amount(last.magic_spent, 'Magic')} spent"] * bool(last.magic_spent)
    span = f"{int(last.km):,} km in {counted(len(days), 'day')}"
    figures = {
        "days": len(days),
        "km": int(last.km),
        "might_penalty": last.fatigue / POINT,
        "magic_spent": last.magic_spent / POINT,
    }
    starts = [Fraction(0), *(day.km for day in days)]
    rows = tuple(_row(number, day, starts[number - 1]) for number, day in enumerate(days, 1))
    columns = "Day", "Travel", "km", "In all", "Might penalty", "Magic spent"
    summary = f"{span}. The army arrives {f'with {listed(costs)}' if costs else 'fresh'}."
    return Reckoning(summary, figures, Sheet("Day by day", span, Seen.ALL, columns, rows))


def _row(number: int, day: Day, start: Fraction) -> tuple[str, ...]:
    distances = (f"{round(km):,}" for km in (round(day.km) - round(start), day.km))
    costs = (with_plus(cost) if cost else "" for cost in (day.fatigue, day.magic_spent))
    return str(number), ", then ".join(map(_travel, day.legs)), *distances, *costs


def _travel(leg: Leg) -> str:
    way = "rest" if leg.rest else "march" if leg.by is Way.LAND else leg.by.value
    notes = {
        f"forced {way}" if leg.forced else way: True,
        leg.terrain.value: leg.terrain is not Terrain.OPEN,
        counted(leg.fords, "ford"): leg.fords,
        "upstream": leg.upstream,
        "day and night": leg.day_and_night,
    }
    how = ", ".join(note for note, applies in notes.items() if applies)
    return f"{leg.name} ({how})" if leg.name else how


MARCH = Calculator(
    title="Plan a march",
    help="Plan a march day by day, with its fatigue and Magic.",
    model=LoneMarch,
    reckon=reckon,
    example=EXAMPLE,
)
