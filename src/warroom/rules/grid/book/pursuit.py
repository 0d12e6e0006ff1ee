"""Whether a unit goes after an enemy that leaves it, and the race of Dexterity if it does."""

from dataclasses import dataclass

from warroom.engine.decisions import Decision
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import best_roll
from warroom.rules.grid.book.command import D20, Check, passes
from warroom.rules.grid.book.movement import speed
from warroom.rules.grid.book.state import Trait, Unit

RESTRAINT = Check("restraint", "not to pursue")


def dexterity(field: Battlefield, unit: Unit) -> Terms:
    given = field.modifiers(unit, Trait.DEXTERITY) + field.house_terms("dexterity", unit)
    return (("Dexterity", field.stats(unit).dexterity), *given)


def race(field: Battlefield, unit: Unit, other: Unit, table: Table) -> tuple[int, tuple[int, int]]:
    """By how much a unit wins an opposed Dexterity roll, and the two dice."""
    ours = best_roll(field, unit, f"Dexterity against unit {other.id}", D20.name, 1, table)
    theirs = best_roll(field, other, f"Dexterity against unit {unit.id}", D20.name, 1, table)
    bonuses, others = dexterity(field, unit), dexterity(field, other)
    if field.setting.house:
        table.applied(bonuses)
        table.applied(others)
    return ours + total(bonuses) - theirs - total(others), (ours, theirs)


def free_to_pursue(field: Battlefield, unit: Unit, quarry: Unit) -> bool:
    """Ruling: not if it is fleeing, has taken cover, or is held by another enemy that stands."""
    others = (each for each in field.opponents(unit) if each.index != quarry.index)
    return not (unit.fleeing or unit.covered or any(each.steady for each in others))


def pursuers(field: Battlefield, fugitive: Unit) -> list[Unit]:
    """Source (Morale): a pursuer needs at least the fugitive's move, without its double time."""
    free = (each for each in field.opponents(fugitive) if free_to_pursue(field, each, fugitive))
    return [each for each in free if speed(field, each) >= field.move(fugitive)]


def pursues(field: Battlefield, unit: Unit, quarry: Unit, table: Table) -> bool:
    """Source (Morale): a unit must pass a Command check not to pursue; it may also choose to."""
    chosen = table.choose(ChoosePursuit(unit.side, field.copy(), unit, quarry))
    return chosen or not passes(field, unit, RESTRAINT, table)


@dataclass(slots=True)
class ChoosePursuit(Decision[bool]):
    side: Side
    field: Battlefield
    unit: Unit
    quarry: Unit

    @property
    def key(self) -> str:
        return f"{self.unit.id}/pursue"
