"""Whom a unit can strike from where it stands."""

from collections.abc import Iterator, Sequence

from warroom.engine.board import Point
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.legality import can_hit, range_of
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import CHARGE, SHOOT, Action, Do, can_shoot
from warroom.rules.grid.scenario.units import METRES_A_CELL


def charges(field: Battlefield, unit: Unit) -> Iterator[Action]:
    """For a unit that is not engaged: the shortest charge at each enemy that it can get to."""
    start, lattice, cells = unit.cell, field.lattice, field.move(unit)
    reached: dict[int, dict[Point, int]] = {}
    for enemy in field.within(start, cells + 2, 1 - unit.side):
        facing = movement.charge_facing(field, unit, enemy)
        in_arc = lattice.in_arc(start, facing, enemy.cell)
        if in_arc and (end := movement.shortest_charge(field, unit, enemy, reached)):
            yield Action(CHARGE, end, facing, enemy.index)


def in_range(field: Battlefield, unit: Unit, start: Point) -> list[Unit]:
    """The nearest first."""
    weapon, remoteness = field.stats(unit).ranged, field.lattice.remoteness
    if weapon and (house := field.setting.house) and "range" in house.values:
        furthest = house.most("range", field.labels(unit), weapon.metres) // METRES_A_CELL
        enemies = [
            each
            for each in field.within(start, furthest, 1 - unit.side)
            if field.lattice.distance(start, each.cell)
            <= range_of(field, unit, weapon, start, each)
        ]
    else:
        enemies = field.within(start, weapon.cells, 1 - unit.side) if weapon else []
    return sorted(enemies, key=lambda enemy: remoteness(start, enemy.cell))


def shots(
    field: Battlefield, unit: Unit, enemies: Sequence[Unit] | None = None
) -> Iterator[Action]:
    """For a unit that is not engaged: a shot at each enemy that it can hit, turning if it must."""
    if not can_shoot(field, unit):
        return
    start = unit.cell
    facings = (unit.facing,) if unit.unloaded else field.lattice.arcs[unit.facing]
    for enemy in in_range(field, unit, start) if enemies is None else enemies:
        for facing in facings:
            if field.lattice.in_arc(start, facing, enemy.cell):
                if can_hit(field, unit, start, facing, enemy):
                    yield Action(SHOOT, start, facing, enemy.index)
                break


def open_to(field: Battlefield, unit: Unit, do: Do) -> list[Unit]:
    """The enemies at which an action that the unit may take could be aimed."""
    if do not in (Do.CHARGE, Do.SHOOT):
        return field.opponents(unit)
    aimed = charges(field, unit) if do is Do.CHARGE else shots(field, unit)
    return [field.units[each.target] for each in aimed if each.target is not None]


def within_reach(field: Battlefield, unit: Unit) -> list[Unit]:
    """Every enemy that it could attack, charge or shoot with its next action, the nearest first."""
    if unit.fleeing:
        return []
    if enemies := field.opponents(unit):
        return [] if unit.covered else enemies
    distance = field.lattice.distance
    found = {*open_to(field, unit, Do.CHARGE), *open_to(field, unit, Do.SHOOT)}
    return sorted(found, key=lambda each: (distance(unit.cell, each.cell), each.index))
