"""The checks that house rules may ask of an army whose general is lost."""

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.sums import total
from warroom.rules.grid.book import morale
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.command import Check
from warroom.rules.grid.book.state import Task, Unit

CHECKS = "checks at the general's fall"
MOST_CHECKS = 5


def has_fallen(field: Battlefield, side: Side) -> bool:
    """House: a general is lost with the unit that he rides with, or to a challenge."""
    general = field.state.generals[side]
    return general is not None and bool(general.out or field.units[general.unit].fate)


def notice(field: Battlefield) -> None:
    """Once for each general, puts every unit of his that must check among what is pending."""
    for side in SIDES:
        first, second = generals = field.state.generals
        if (general := generals[side]) and not general.missed and has_fallen(field, side):
            missed = replace(general, missed=True)
            field.state = field.frozen(generals=(first, missed) if side else (missed, second))
            army = (unit for unit in field.units if unit.side == side and unit.at)
            due = [unit for unit in army if total(field.house_terms(CHECKS, unit)) > 0]
            field.pending += tuple(Task(unit.index, general.unit, general=True) for unit in due)


def check(field: Battlefield, unit: Unit, table: Table) -> None:
    """House: a unit that fails flees. That spreads no panic, as its friends are checking too."""
    general = field.state.generals[unit.side]
    table.applied(terms := field.house_terms(CHECKS, unit))
    occasion = f"at the fall of {general.name if general else 'the general'}"
    checks = [Check("panic", occasion, number=n) for n in range(min(total(terms), MOST_CHECKS))]
    if not morale.stands(field, unit, checks, table):
        morale.begin_to_flee(field, unit, spreads=False)
