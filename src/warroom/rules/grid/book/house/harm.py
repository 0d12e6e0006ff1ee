"""What house rules do to a blow: to its damage, the armour that meets it, and the casualties."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.house_rules.model import HouseTerm
from warroom.mechanics.house_rules import Factors, Lines, multiplied, parts_of
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.cases import THEIR_ARMOUR, THEIR_CASUALTIES
from warroom.rules.grid.book.house.roles import OPPOSITE, Role
from warroom.rules.grid.book.state import Unit

IN_A_BLOW = frozenset({"damage", THEIR_ARMOUR, THEIR_CASUALTIES})


class Changes(NamedTuple):
    damage: Factors
    armour: Terms
    casualties: Terms
    times_casualties: Factors

    def to_casualties(self, dealt: int) -> Terms:
        return self.casualties + multiplied(dealt + total(self.casualties), self.times_casualties)


_NOTHING: tuple[Terms, Factors] = (), ()


def changes_to(
    field: Battlefield,
    unit: Unit,
    target: Unit,
    role: Role,
    armour: int | None,
    lines: Mapping[str, Lines],
) -> tuple[Terms, Changes | None]:
    """What the rules add to the damage, and their other changes to the blow, if any.

    `armour` is None if the weapon ignores it.
    """
    harder: Terms = ()
    added, factors = taken, times = _NOTHING
    if "damage" in lines:
        added, factors = parts_of(lines["damage"], (field, unit, target, role))
    if THEIR_ARMOUR in lines and armour is not None:
        harder = _to_armour(field, target, unit, OPPOSITE[role], armour)
    if THEIR_CASUALTIES in lines:
        taken, times = parts_of(lines[THEIR_CASUALTIES], (field, target, unit, OPPOSITE[role]))
    changed = factors or harder or taken or times
    return added, Changes(factors, harder, taken, times) if changed else None


def _to_armour(field: Battlefield, unit: Unit, enemy: Unit, role: Role, armour: int) -> Terms:
    """No rule takes off more armour than there is."""
    terms: Terms = ()
    added = field.house_terms("armour", unit, enemy, role, armour)
    for rule, amount in sorted(added, key=lambda term: term[1] < 0):
        terms += (HouseTerm(rule, max(amount, -armour - total(terms))),)
    return terms
