"""Plan a march day by day, with its fatigue and Magic."""

from collections.abc import Iterator
from fractions import Fraction

from warroom.engine.calculators import Calculator, Reckoning
from warroom.engine.errors import Problem
from warroom.engine.picture import Sheet
from warroom.engine.seats import Seen
from warroom.rules.yfb.book import march
from warroom.rules.yfb.scenario.legs import LONGEST_MARCH, Leg, March, Pace, Terrain, Way
from warroom.rules.yfb.scenario.points import POINT, amount, halves
from warroom.text.wording import counted, listed, with_plus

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
        elif self.magic is not None and _route(self)[-1].end.days > LONGEST_MARCH:
            message = f"By land it would pass the limit of {LONGEST_MARCH:,} days. Shorten it."
            yield Problem(message, ("magic",))


def _route(plan: March) -> list[march.Stage]:
    magic = None if plan.magic is None else halves(plan.magic)
    army = march.Column(plan.pace or Pace.AVERAGE, plan.mounted, halves(plan.might or 0), magic)
    return march.stages(plan.legs, army)


def reckon(plan: March) -> Reckoning:
    route, might = _route(plan), halves(plan.might or 0)
    days, end = march.journey(route), route[-1].end
    tired, spent = march.fatigue(end.forced), march.toll(end.on_roads, might)
    costs = [f"{amount(tired, 'effective Might')} lost to fatigue"] * bool(tired)
    costs += [f"{amount(spent, 'Magic')} spent"] * bool(spent)
    span = f"{int(end.km):,} km in {counted(len(days), 'day')}"
    figures = {
        "days": len(days),
        "km": int(end.km),
        "might_penalty": tired / POINT,
        "magic_spent": spent / POINT,
    }
    starts = [Fraction(0), *(day.end.km for day in days)]
    rows = tuple(_row(at + 1, day, starts[at], might) for at, day in enumerate(days))
    columns = "Day", "Travel", "km", "In all", "Might penalty", "Magic spent"
    summary = f"{span}. The army arrives {f'with {listed(costs)}' if costs else 'fresh'}."
    if unpaid := march.unpaid_km(route):
        summary += f" It cannot pay for {unpaid:,} km of magic road, and goes them by land."
    return Reckoning(summary, figures, Sheet("Day by day", span, Seen.ALL, columns, rows))


def _row(number: int, day: march.Day, start: Fraction, might: int) -> tuple[str, ...]:
    end = day.end
    distances = (f"{round(km):,}" for km in (round(end.km) - round(start), end.km))
    costs = march.fatigue(end.forced), march.toll(end.on_roads, might)
    travel = ", then ".join(_travel(leg, rivers) for leg, rivers in day.legs)
    return str(number), travel, *distances, *(with_plus(cost) if cost else "" for cost in costs)


def _travel(leg: Leg, rivers: int) -> str:
    way = "rest" if leg.rest else "march" if leg.by is Way.LAND else leg.by.value
    notes = {
        f"forced {way}" if leg.forced else way: True,
        leg.terrain.value: leg.terrain not in (Terrain.OPEN, Terrain.RIVER),
        counted(rivers, "ford"): rivers,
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
