"""Whether each situation of `scenario.house_rules` holds.

A test takes the field, the unit whose value is summed, its enemy if it is dealing with one, and
its role. Before deployment a unit has no cell, and nothing that rests on its place holds.
"""

from warroom.engine.seats import Side
from warroom.mechanics.house_rules import Test
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.command import at_hand
from warroom.rules.grid.book.house import roles
from warroom.rules.grid.book.house.cases import FLANK, steps_round
from warroom.rules.grid.book.house.generals_fall import has_fallen
from warroom.rules.grid.book.house.roles import Role
from warroom.rules.grid.book.state import Unit


def _as(parts: tuple[Role, ...]) -> Test:
    return lambda field, unit, enemy, role: role in parts


def _of_the_enemy(test: Test) -> Test:
    return lambda field, unit, enemy, role: enemy is not None and test(field, enemy, unit, role)


def higher(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    if not (enemy and enemy.at and unit.at):
        return False
    return field.land[unit.at].raised and not field.land[enemy.at].raised


def on_the_flank(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    if not (enemy and enemy.at and unit.at):
        return False
    return steps_round(field.lattice, enemy.at, enemy.facing, unit.at) == FLANK


def in_the_rear(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    if not (enemy and enemy.at and unit.at):
        return False
    return steps_round(field.lattice, enemy.at, enemy.facing, unit.at) > FLANK


def _stands_at(field: Battlefield, unit: Unit, side: Side, steps: range) -> bool:
    """Whether a side has a unit that is not fleeing next to this one, so many steps round."""
    if not unit.at:
        return False
    at, around = field.forces.crowds[side].at, field.lattice.neighbours(unit.at)
    for step in steps:
        other = at.get(around[(unit.facing + step) % len(around)])
        if other is not None and other != unit.index and not field.units[other].fleeing:
            return True
    return False


def flanked(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    outside_its_arc = range(FLANK, len(field.lattice.facings) - 1)
    return _stands_at(field, unit, 1 - unit.side, outside_its_arc)


def supported(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    """Its sides are all the cells next to it but those straight ahead and straight behind."""
    behind = len(field.lattice.facings) // 2
    right, left = range(1, behind), range(behind + 1, 2 * behind)
    return _stands_at(field, unit, unit.side, right) and _stands_at(field, unit, unit.side, left)


def defences(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> int:
    """An enemy that has gained ground as strong meets it on even terms."""
    if not (unit.at and (own := field.land[unit.at].defence)):
        return 0
    return max(0, own - field.land[enemy.at].defence) if enemy and enemy.at else own


def outnumbering(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    return enemy is not None and unit.strength >= 2 * enemy.strength


def in_cover(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    return unit.covered or (unit.at is not None and field.land[unit.at].cover)


def general_near(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    general = field.state.generals[unit.side]
    return general is not None and unit.at is not None and at_hand(field, general, unit)


def army_losses(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> int:
    start, side = field.setting.start, unit.side
    fighters = start.forces.fighters[side]
    for late in field.units[len(start.units) :]:
        fighters += late.full * (late.side == side)
    return max(0, 10 * (fighters - field.forces.fighters[side]) // fighters)


def _against(word: str, field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    return enemy is not None and word in field.labels(enemy)


def _in(word: str, field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> bool:
    return unit.at is not None and field.land[unit.at].word == word


TESTS: dict[str, Test] = {
    **{name: _as(parts) for name, parts in roles.SITUATIONS.items()},
    "higher": higher,
    "lower": _of_the_enemy(higher),
    "on the flank": on_the_flank,
    "in the rear": in_the_rear,
    "outnumbering": outnumbering,
    "outnumbered": _of_the_enemy(outnumbering),
    "against cavalry": lambda field, unit, enemy, role: bool(enemy) and field.stats(enemy).cavalry,
    "against <unit>": _against,
    "behind defences": defences,
    "against defences": _of_the_enemy(defences),
    "in <terrain>": _in,
    "in cover": in_cover,
    "engaged": lambda field, unit, enemy, role: bool(unit.at) and field.engaged(unit),
    "flanked": flanked,
    "supported": supported,
    "mounted": lambda field, unit, enemy, role: field.stats(unit).cavalry,
    "braced": lambda field, unit, enemy, role: unit.braced,
    "in a shield wall": lambda field, unit, enemy, role: unit.wall,
    "below half strength": lambda field, unit, enemy, role: unit.below_half,
    "fleeing": lambda field, unit, enemy, role: unit.fleeing,
    "general near": general_near,
    "general fallen": lambda field, unit, enemy, role: has_fallen(field, unit.side),
    "army losses": army_losses,
    "from turn <number>": lambda turn, field, unit, enemy, role: field.state.turn >= turn,
}
