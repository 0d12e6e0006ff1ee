"""Mustering: an army's Might, Magic, Morale, Strategy and Fear, each with its arithmetic."""

from collections.abc import Container, Iterator
from fractions import Fraction
from itertools import chain, count
from math import ceil

from msgspec import Struct

from warroom.rules.yfb.book.march import Column, Pace, Progress, Stage, fatigue, stages, toll
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Camp, Modifier
from warroom.rules.yfb.scenario import circumstances as tables
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Arm, Quality, Scenario, Spirit, Unit
from warroom.rules.yfb.scenario.points import POINT, change, divided_up, halves
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT, counted, with_plus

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
FATIGUE = "forced march"


class Figure(Struct, frozen=True):
    value: int
    working: tuple[str, ...]


def decimal(points: Fraction | float) -> str:
    return f"{float(points):,.3f}".rstrip("0").rstrip(".")


def unused(name: str, taken: Container[str]) -> str:
    """The name, with the first number that sets it apart from those that are taken."""
    numbered = (f"{name[: NAME_LIMIT - 8]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def unit_names(side: spec.Side) -> list[str]:
    """Of several units of one name the first keeps it, and the others are numbered."""
    given = [
        unit.name or (side.name if len(side.units) == 1 else f"Unit {number}")
        for number, unit in enumerate(side.units, 1)
    ]
    names: dict[str, None] = {}
    taken = {*given}
    for name in given:
        own = unused(name, taken) if name in names else name
        names[own] = None
        taken.add(own)
    return [*names]


def unit_might(unit: Unit) -> Fraction:
    """A hundred troops are a point, times their quality; a great being has a Might of its own."""
    if unit.might is not None:
        return Fraction(unit.might)
    return Fraction(unit.troops or 0, 100) * Fraction(MIGHT[unit.quality])


def unit_magic(unit: Unit) -> Fraction:
    """Ten priests or a hundred others are a point, times their spiritual quality."""
    support = Fraction(unit.troops or 0, 10 if unit.priests else 100)
    return support * Fraction(MAGIC[unit.spirit] if unit.spirit else 0) + Fraction(unit.magic)


def _stated(points: float) -> Figure:
    return Figure(halves(points), (f"{with_plus(halves(points))} as stated",))


def _summed(side: spec.Side, shares: list[Fraction]) -> Figure:
    """The units' shares are added, and the sum is rounded up to a half."""
    total = sum(shares, Fraction(0))
    value = ceil(POINT * total)
    named = zip(shares, unit_names(side), strict=True)
    lines = [f"{decimal(share)} {name}" for share, name in named if share]
    rounding = [f"{decimal(total)} rounds up to {with_plus(value)}"] * (value != POINT * total)
    return Figure(value, (*lines, *rounding))


def _adjusted(figure: Figure, rows: list[tuple[str, int]]) -> Figure:
    value = max(0, figure.value + sum(by for _, by in rows))
    return Figure(value, (*figure.working, *(f"{change(by)}: {why}" for why, by in rows if by)))


def might(side: spec.Side) -> Figure:
    mustered = _stated(side.might) if side.might else _summed(side, [*map(unit_might, side.units)])
    return _adjusted(mustered, [("turncoats", -halves(side.lost_to_turncoats))])


def full_magic(side: spec.Side) -> Figure:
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
    """The largest unit's Morale, the steadiest unit's, and a point for every 4 of Might."""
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
    """The general can make use of one officer, self included, per 25 of skill or part of it."""
    return officers[: divided_up(officers[0], SKILL_A_POINT)] if officers else ()


def strategy(side: spec.Side) -> Figure:
    """In whole points: the commanders' skills over 25, rounded up."""
    if side.strategy is not None:
        return Figure(side.strategy, (f"{side.strategy} as stated",))
    if not (skills := in_command(side.officers)):
        return Figure(0, ("no officers",))
    working = f"({' + '.join(map(str, skills))}) / {SKILL_A_POINT}, rounded up"
    limit = f"a general of {skills[0]}% leads {counted(len(skills), 'officer')} at most"
    value = divided_up(sum(skills), SKILL_A_POINT)
    return Figure(value, (working, *[limit] * (skills != side.officers)))


def fear(side: spec.Side) -> Figure:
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


def sky_rows(side: spec.Side, scenario: Scenario) -> Iterator[tuple[str, int]]:
    own = (
        (each.value, tables.AERIAL[each]) for each in side.circumstances if each in tables.AERIAL
    )
    return ((name, halves(points)) for name, points in (*scenario.sky.rows(), *own))


def route(side: spec.Side) -> list[Stage]:
    """Its march, at the pace of its slowest unit and with its own Magic for the roads."""
    if (march := side.march) is None:
        return []
    slowest = min((unit.pace for unit in side.units), key=[*Pace].index, default=Pace.AVERAGE)
    army = Column(march.pace or slowest, march.mounted, might(side).value, full_magic(side).value)
    return stages(march.legs, army)


def arrival(side: spec.Side) -> Progress:
    return route(side)[-1].end if side.march else Progress()


def _modifiers(side: spec.Side) -> Iterator[Modifier]:
    for each in side.circumstances:
        if each in tables.MIGHT:
            yield Modifier(each.value, halves(tables.MIGHT[each]), until=tables.ROUNDS.get(each))
    for own in side.modifiers:
        if own.might or own.morale:
            yield Modifier(own.name, halves(own.might), halves(own.morale), own.rounds or None)
    if tired := fatigue(arrival(side).forced):
        yield Modifier(FATIGUE, -tired)


def army(scenario: Scenario, at: int, setting: Setting) -> Army:
    side = scenario.sides[at]
    learnt = set(map(plain, setting.spells if side.spells is None else side.spells))
    stores, plans = halves(side.stores), strategy(side).value
    camp = Camp(stores, stores, halves(side.produces), halves(side.engines), side.born_foragers)
    began = might(side).value
    return Army(
        at,
        side.name,
        began,
        full_magic(side).value,
        modifiers=tuple(_modifiers(side)),
        characters=tuple(
            dict.fromkeys(chain(side.characters, *(u.characters for u in side.units)))
        ),
        magic=magic(side).value,
        strategy=plans,
        full_strategy=plans,
        morale=morale(side).value,
        fear=fear(side).value,
        arms=arms(side),
        sky=sum(by for _, by in sky_rows(side, scenario)),
        spells=tuple(name for name in setting.spells if plain(name) in learnt),
        camp=camp if scenario.siege else None,
        began=began,
    )
