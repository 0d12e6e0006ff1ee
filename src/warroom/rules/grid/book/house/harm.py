"""What house rules do to a blow: to its damage, the armour that meets it, and the casualties."""

from typing import NamedTuple

from warroom.engine.house_rules.model import HouseTerm
from warroom.mechanics.house_rules import Factors, multiplied
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.roles import OPPOSITE, Role
from warroom.rules.grid.book.state import Unit


class Changes(NamedTuple):
    damage: Factors
    armour: Terms
    casualties: Terms
    times_casualties: Factors

    def to_casualties(self, dealt: int) -> Terms:
        return self.casualties + multiplied(dealt + total(self.casualties), self.times_casualties)


def changes_to(
    field: Battlefield, unit: Unit, target: Unit, role: Role, armour: int | None
) -> tuple[Terms, Changes | None]:
    """What they add to the damage, and any more. `armour` is None if the weapon ignores it."""
    house, theirs = field.setting.house, OPPOSITE[role]
    assert house
    added, factors = house.parts("damage", field.labels(unit), field, unit, target, role)
    harder = () if armour is None else _to_armour(field, target, unit, theirs, armour)
    taken, times = house.parts("casualties", field.labels(target), field, target, unit, theirs)
    changed = factors or harder or taken or times
    return added, Changes(factors, harder, taken, times) if changed else None


def _to_armour(field: Battlefield, unit: Unit, enemy: Unit, role: Role, armour: int) -> Terms:
    """No rule takes off more armour than there is."""
    terms: Terms = ()
    added = field.house_terms("armour", unit, enemy, role, armour)
    for rule, amount in sorted(added, key=lambda term: term[1] < 0):
        terms += (HouseTerm(rule, max(amount, -armour - total(terms))),)
    return terms
