"""Casualties, manoeuvres and Scale."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from msgspec.structs import replace

from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FAIR, GREAT, LEGENDARY, POOR
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book.state import Army, Unit

LOSSES = ((POOR, 0), (FAIR, 5), (GREAT, 10), (LEGENDARY, 15))
"""Up to each result, the enemies slain per hundred of one's own troops."""
ABOVE_LEGENDARY = 20


class Manoeuvre(StrEnum):
    NEITHER = "neither"
    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"


FACTORS = {Manoeuvre.OFFENSIVE: 2.0, Manoeuvre.NEITHER: 1.0, Manoeuvre.DEFENSIVE: 0.5}
FIERCEST = FACTORS[Manoeuvre.OFFENSIVE] ** 2


class Killed(RuleFact):
    kind = "casualties"
    army: Army
    enemy: Army
    bonus: int
    factor: float
    slain: int
    lost: int
    """It differs from `slain` where there were fewer to kill, or the GM overruled it."""
    house: Terms
    """What house rules added to give `slain`."""

    def harm(self) -> Iterable[tuple[str, float]]:
        return ((self.enemy.lead.id, self.lost),)


def percent_slain(result: int) -> int:
    """Source (Casualties): the result gives a percentage, by the table."""
    for highest, percent in LOSSES:
        if result <= highest:
            return percent
    return ABOVE_LEGENDARY


def ferocity(first: Manoeuvre, second: Manoeuvre) -> float:
    """Source (Manoeuvres): each offensive doubles all casualties; each defensive halves them."""
    return FACTORS[first] * FACTORS[second]


def main_scale(units: Sequence[Unit]) -> int:
    """Source (Scale): an army of mixed Scale has that of its most numerous group."""
    if len(units) == 1:
        return units[0].scale
    troops: dict[int, int] = {}
    for unit in units:
        troops[unit.scale] = troops.get(unit.scale, 0) + (unit.troops or 0)
    return max(troops, key=troops.__getitem__)


def scaling(unit: Unit, against: int) -> tuple[int, int]:
    """Source (Scale): the larger multiply their kills by the difference; the smaller divide."""
    difference = unit.damage_scale - against
    return max(1, difference), max(1, -difference)


def slain(units: Sequence[Unit], bonus: int, against: int, factor: float) -> int:
    """Source (Casualties): each unit slays a percentage of its own number, by its result.

    Ruling: the units' kills are summed, multiplied for manoeuvres and rounded half up.
    """
    top, bottom = 0, 1
    for unit in units:
        times, over = scaling(unit, against)
        kills = (unit.troops or 0) * percent_slain(unit.skill + bonus) * times
        if bottom % over:
            top, bottom = top * over, bottom * over
        top += kills * (bottom // over)
    times, over = factor.as_integer_ratio()
    top, bottom = top * times, bottom * over * 100
    return (2 * top + bottom) // (2 * bottom)


def exposed(units: Sequence[Unit]) -> list[Unit]:
    scale = main_scale(units)
    return [unit for unit in units if unit.scale == scale]


def headcount(units: Sequence[Unit]) -> int:
    return sum([unit.troops or 0 for unit in units])


def suffered(
    army: Army,
    enemy: Army,
    bonus: int,
    factor: float,
    changes: Callable[[int], Terms] | None,
    table: Table,
) -> int:
    """Ruling: kills stop at the number of the most numerous Scale, and the GM may overrule them.

    `changes` gives what house rules add to so many kills.
    """
    units = army.standing
    kills = slain(enemy.standing, bonus, main_scale(units), factor)
    if house := changes(kills) if changes else ():
        table.applied(house)
        kills = max(0, kills + total(house))
    key, due = f"{army.side}/casualties", min(kills, headcount(exposed(units)))
    lost = table.result(key, due, headcount(units), lambda: f"the casualties of {army.name}")
    if lost or house:
        table.tell(Killed(army, enemy, bonus, factor, kills, lost, house))
    return lost


def shared_out(army: Army, on_the_field: Sequence[Unit], losses: int) -> Army:
    """Ruling: losses fall in proportion on the units of the most numerous Scale.

    Only a figure that the GM has raised can be more than they have; it spills onto the next Scale.
    """
    lost: dict[str, int] = {}
    while losses:
        units = exposed([unit for unit in on_the_field if unit.id not in lost])
        troops = headcount(units)
        taken = min(losses, troops)
        losses -= taken
        shares = {unit.id: divmod(taken * (unit.troops or 0), troops) for unit in units}
        odd = taken - sum([whole for whole, _ in shares.values()])
        for place, unit_id in enumerate(sorted(shares, key=lambda each: -shares[each][1])):
            lost[unit_id] = shares[unit_id][0] + (place < odd)
    thinned = [
        replace(unit, troops=(unit.troops or 0) - lost[unit.id]) if unit.id in lost else unit
        for unit in army.units
    ]
    return replace(army, units=tuple(thinned))
