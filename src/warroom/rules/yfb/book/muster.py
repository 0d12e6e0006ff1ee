"""Mustering: an army's Might, Magic, Morale, Strategy and Fear, each with its arithmetic."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct

from warroom.mechanics.names import distinct_names
from warroom.mechanics.sums import Term, total
from warroom.rules.yfb.book import circumstances as tables
from warroom.rules.yfb.book.march import Column, Progress, Stage, stages, toll
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.legs import Pace
from warroom.rules.yfb.scenario.model import Arm, Quality, Scenario, Spirit, Unit
from warroom.rules.yfb.scenario.points import POINT, changes, divided_up, halves
from warroom.text.wording import counted, with_plus

MIGHT = {
    Quality.POOR: 0.5,
    Quality.AVERAGE: 1,
    Quality.GOOD: 1.5,
    Quality.VERY_GOOD: 2,
    Quality.EXCELLENT: 4,
}
MAGIC = {
    Spirit.POOR: 0.5,
    Spirit.NORMAL: 1,
    Spirit.GOOD: 1.5,
    Spirit.EXCELLENT: 2,
    Spirit.SUPERB: 3,
}
MORALE = {
    Quality.POOR: 1,
    Quality.AVERAGE: 2,
    Quality.GOOD: 3,
    Quality.VERY_GOOD: 4,
    Quality.EXCELLENT: 5,
}
SKILL_A_POINT = 25


class Figure(Struct, frozen=True):
    value: int
    working: tuple[str, ...]


def decimal(points: Fraction | float) -> str:
    return f"{float(points):,.3f}".rstrip("0").rstrip(".")


def unit_names(side: spec.Side) -> list[str]:
    """Of several units of one name the first keeps it, and the others are numbered."""
    given = [
        unit.name or (side.name if len(side.units) == 1 else f"Unit {number}")
        for number, unit in enumerate(side.units, 1)
    ]
    return distinct_names(given)


def unit_might(unit: Unit) -> Fraction:
    """Source (2.1): a hundred troops are a point, times their quality; a being has its own."""
    if unit.might is not None:
        return Fraction(unit.might)
    return Fraction(unit.troops or 0, 100) * Fraction(MIGHT[unit.quality])


def unit_magic(unit: Unit) -> Fraction:
    """Source (2.2): ten priests or a hundred others are a point, times their spiritual quality."""
    support = Fraction(unit.troops or 0, 10 if unit.priests else 100)
    return support * Fraction(MAGIC[unit.spirit] if unit.spirit else 0) + Fraction(unit.magic)


def _stated(points: float) -> Figure:
    return Figure(halves(points), (f"{with_plus(halves(points))} as stated",))


def _summed(side: spec.Side, shares: list[Fraction]) -> Figure:
    """Source (2.1): the units' shares are added, and the sum is rounded up to a half."""
    exact = sum(shares, Fraction(0))
    value = ceil(POINT * exact)
    named = zip(shares, unit_names(side), strict=True)
    lines = [f"{decimal(share)} {name}" for share, name in named if share]
    rounding = [f"{decimal(exact)} rounds up to {with_plus(value)}"] * (value != POINT * exact)
    return Figure(value, (*lines, *rounding))


def _adjusted(figure: Figure, rows: list[Term]) -> Figure:
    return Figure(max(0, figure.value + total(rows)), (*figure.working, *changes(rows)))


def might(side: spec.Side) -> Figure:
    mustered = _stated(side.might) if side.might else _summed(side, [*map(unit_might, side.units)])
    return _adjusted(mustered, [("turncoats", -halves(side.lost_to_turncoats))])


def full_magic(side: spec.Side) -> Figure:
    """Source (2.2): circumstances, guardian spirits and shamans at home add to the Magic."""
    stated, table = side.magic, tables.MAGIC
    mustered = _summed(side, [*map(unit_magic, side.units)]) if stated is None else _stated(stated)
    rows = [(each.value, halves(table[each])) for each in side.circumstances if each in table]
    rows += [
        (counted(side.guardian_spirits, "guardian spirit"), POINT * side.guardian_spirits),
        (f"{side.home_shamans:,} shamans at home", POINT * (side.home_shamans // 10)),
        *((each.name, halves(each.magic)) for each in side.modifiers),
    ]
    return _adjusted(mustered, rows)


def magic(side: spec.Side) -> Figure:
    """What is left of the full pool after the march."""
    spent = toll(arrival(side).on_roads, might(side).value)
    return _adjusted(full_magic(side), [("magic roads", -spent)])


def morale(side: spec.Side) -> Figure:
    """Ruling: the largest unit's Morale, the steadiest unit's, and a point per 4 of Might."""
    if side.morale is not None:
        return _stated(side.morale)
    units = side.units or (Unit(troops=1),)
    largest = max(units, key=lambda unit: unit.troops or 0)
    steadiest = max(units, key=lambda unit: MORALE[unit.morale])
    strength = might(side).value
    working = (
        *(
            f"{MORALE[unit.morale]} for the {which} unit ({unit.name or unit.morale})"
            for which, unit in (("largest", largest), ("steadiest", steadiest))
        ),
        f"{with_plus(strength // 4)} for a quarter of Might {with_plus(strength)}",
    )
    value = POINT * (MORALE[largest.morale] + MORALE[steadiest.morale]) + strength // 4
    return Figure(value, working)


def in_command(officers: tuple[int, ...]) -> tuple[int, ...]:
    """Source (2.4): a general can use one officer, self included, per 25 of skill or part."""
    return officers[: divided_up(officers[0], SKILL_A_POINT)] if officers else ()


def strategy(side: spec.Side) -> Figure:
    """Source (2.4): the commanders' skills over 25, rounded up, in whole points."""
    if side.strategy is not None:
        return Figure(side.strategy, (f"{side.strategy} as stated",))
    if not (skills := in_command(side.officers)):
        return Figure(0, ("no officers",))
    working = f"({' + '.join(map(str, skills))}) / {SKILL_A_POINT}, rounded up"
    limit = f"a general of {skills[0]}% leads {counted(len(skills), 'officer')} at most"
    value = divided_up(sum(skills), SKILL_A_POINT)
    return Figure(value, (working, *[limit] * (skills != side.officers)))


def fear(side: spec.Side) -> Figure:
    """Ruling: an army's Fear is that of its most fearsome unit."""
    if side.fear is not None:
        return _stated(side.fear)
    worst = max(side.units, key=lambda unit: unit.fear, default=None)
    if worst is None or not worst.fear:
        return Figure(0, ())
    return Figure(halves(worst.fear), (f"that of {worst.name or 'the most fearsome unit'}",))


def arms(side: spec.Side) -> tuple[int, int, int]:
    """The whole army, its missile troops and its aerial troops, in proportion."""
    fine = 100 * POINT  # In these parts of a point, every unit's Might is whole.
    listed = int(fine * sum(map(unit_might, side.units), Fraction(0)))
    whole = round(fine * side.might) if side.might else listed

    def share(arm: Arm, stated: float | None) -> int:
        if stated is not None:
            return round(fine * stated)
        part = sum((unit_might(unit) for unit in side.units if unit.arm is arm), Fraction(0))
        return int(fine * part * whole / listed) if part else 0

    missile = min(whole, share(Arm.MISSILE, side.missile))
    return whole, missile, min(whole - missile, share(Arm.AERIAL, side.aerial))


def sky_rows(side: spec.Side, scenario: Scenario) -> Iterator[Term]:
    own = (
        (each.value, tables.AERIAL[each]) for each in side.circumstances if each in tables.AERIAL
    )
    return ((name, halves(points)) for name, points in (*tables.sky_rows(scenario.sky), *own))


def route(side: spec.Side) -> list[Stage]:
    """Source (5.5): an army marches at the pace of its slowest unit."""
    if (march := side.march) is None:
        return []
    slowest = min((unit.pace for unit in side.units), key=[*Pace].index, default=Pace.AVERAGE)
    army = Column(march.pace or slowest, march.mounted, might(side).value, full_magic(side).value)
    return stages(march.legs, army)


def arrival(side: spec.Side) -> Progress:
    return route(side)[-1].end if side.march else Progress()
