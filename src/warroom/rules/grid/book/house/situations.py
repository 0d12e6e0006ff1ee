"""Whether each situation of `scenario.house_rules` holds.

A test takes the field, the unit whose value is summed, its enemy if it is dealing with one, and
its role. Before deployment a unit has no cell, and nothing that rests on its place holds.
"""

from collections.abc import Callable

from warroom.mechanics.house_rules import Test
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.command import at_hand
from warroom.rules.grid.book.house import roles
from warroom.rules.grid.book.house.generals_fall import has_fallen
from warroom.rules.grid.book.house.roles import Role
from warroom.rules.grid.book.state import Unit

_FLANK = 2
"""Steps from a unit's facing. Fewer are its arc, and more are its rear."""


def _as(*parts: Role) -> Test:
    return lambda field, unit, enemy, role: role in parts


def _of_both(test: Callable[[Battlefield, Unit, Unit], int], turned: bool = False) -> Test:
    """`turned` asks it of the enemy."""

    def holds(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role) -> int:
        if not (enemy and enemy.at and unit.at):
            return 0
        return test(field, enemy, unit) if turned else test(field, unit, enemy)

    return holds


def _of_place(test: Callable[[Battlefield, Unit], int]) -> Test:
    return lambda field, unit, enemy, role: test(field, unit) if unit.at else 0


def higher(field: Battlefield, unit: Unit, enemy: Unit) -> bool:
    return field.land[unit.cell].raised and not field.land[enemy.cell].raised


def _steps_round(field: Battlefield, unit: Unit, enemy: Unit) -> int:
    """How far from the enemy's facing the unit stands."""
    return field.lattice.turn(enemy.facing, field.lattice.bearing(enemy.cell, unit.cell))


def flanked(field: Battlefield, unit: Unit) -> bool:
    around = field.opponents(unit)
    return any(each.steady and _steps_round(field, each, unit) >= _FLANK for each in around)


def supported(field: Battlefield, unit: Unit) -> bool:
    """Its sides are all the cells next to it but those straight ahead and straight behind."""
    at, around = field.forces.crowds[unit.side].at, field.lattice.neighbours(unit.cell)

    def friend_on(hand: int) -> bool:
        for steps in range(1, len(around) // 2):
            friend = at.get(around[(unit.facing + hand * steps) % len(around)])
            if friend is not None and friend != unit.index and not field.units[friend].fleeing:
                return True
        return False

    return friend_on(-1) and friend_on(+1)


def defences(field: Battlefield, unit: Unit, enemy: Unit | None, role: Role = "") -> int:
    """An enemy that has gained ground as strong meets it on even terms."""
    if not (unit.at and (own := field.land[unit.at].defence)):
        return 0
    return max(0, own - field.land[enemy.at].defence) if enemy and enemy.at else own


def general_near(field: Battlefield, unit: Unit) -> bool:
    general = field.state.generals[unit.side]
    return general is not None and at_hand(field, general, unit)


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
    "attacking": _as(roles.ATTACKING, roles.CHARGING),
    "defending": _as(roles.ATTACKED, roles.CHARGED),
    "in melee": _as(roles.ATTACKING, roles.CHARGING, roles.ATTACKED, roles.CHARGED),
    "charging": _as(roles.CHARGING),
    "charged": _as(roles.CHARGED),
    "shooting": _as(roles.SHOOTING),
    "shot at": _as(roles.SHOT_AT),
    "pursuing": _as(roles.PURSUING),
    "rallying": _as(roles.RALLYING),
    "higher": _of_both(higher),
    "lower": _of_both(higher, turned=True),
    "on the flank": _of_both(lambda field, unit, enemy: _steps_round(field, unit, enemy) == _FLANK),
    "in the rear": _of_both(lambda field, unit, enemy: _steps_round(field, unit, enemy) > _FLANK),
    "outnumbering": _of_both(lambda field, unit, enemy: unit.strength >= 2 * enemy.strength),
    "outnumbered": _of_both(lambda field, unit, enemy: enemy.strength >= 2 * unit.strength),
    "against cavalry": _of_both(lambda field, unit, enemy: field.stats(enemy).cavalry),
    "against <unit>": _against,
    "behind defences": defences,
    "against defences": _of_both(defences, turned=True),
    "in <terrain>": _in,
    "in cover": _of_place(lambda field, unit: unit.covered or field.land[unit.cell].cover),
    "engaged": _of_place(Battlefield.engaged),
    "flanked": _of_place(flanked),
    "supported": _of_place(supported),
    "mounted": lambda field, unit, enemy, role: field.stats(unit).cavalry,
    "braced": lambda field, unit, enemy, role: unit.braced,
    "in a shield wall": lambda field, unit, enemy, role: unit.wall,
    "below half strength": lambda field, unit, enemy, role: unit.below_half,
    "fleeing": lambda field, unit, enemy, role: unit.fleeing,
    "general near": _of_place(general_near),
    "general fallen": lambda field, unit, enemy, role: has_fallen(field, unit.side),
    "army losses": army_losses,
    "from turn <number>": lambda turn, field, unit, enemy, role: field.state.turn >= turn,
}
