"""Whom a unit can strike from where it stands."""

from collections.abc import Iterator, Sequence

from warroom.engine.board import Point
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.legality import can_hit, can_loose
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import CHARGE, SHOOT, Action, Do


def charges(fray: Fray, unit: Unit) -> Iterator[Action]:
    """For a unit that is not engaged: the shortest charge at each enemy that it can get to."""
    start, lattice, cells = unit.cell, fray.lattice, fray.stats(unit).move
    reached: dict[int, dict[Point, int]] = {}
    for enemy in fray.within(start, cells + 2, 1 - unit.side):
        facing = movement.charge_facing(fray, unit, enemy)
        if not lattice.in_arc(start, facing, enemy.cell):
            continue
        if facing not in reached:
            reached[facing] = movement.ahead(fray, unit, cells, facing)
        if ends := movement.charge_cells(fray, reached[facing], facing, enemy):
            yield Action(CHARGE, ends[0], facing, enemy.index)


def in_range(fray: Fray, unit: Unit, start: Point) -> list[Unit]:
    """The nearest first."""
    weapon, remoteness = fray.stats(unit).ranged, fray.lattice.remoteness
    enemies = fray.within(start, weapon.cells, 1 - unit.side) if weapon else []
    return sorted(enemies, key=lambda enemy: remoteness(start, enemy.cell))


def shots(fray: Fray, unit: Unit, enemies: Sequence[Unit] | None = None) -> Iterator[Action]:
    """For a unit that is not engaged: a shot at each enemy that it can hit, turning if it must."""
    if not can_loose(fray, unit):
        return
    start = unit.cell
    facings = (unit.facing,) if unit.unloaded else fray.lattice.arcs[unit.facing]
    for enemy in in_range(fray, unit, start) if enemies is None else enemies:
        for facing in facings:
            if fray.lattice.in_arc(start, facing, enemy.cell):
                if can_hit(fray, unit, start, facing, enemy):
                    yield Action(SHOOT, start, facing, enemy.index)
                break


def open_to(fray: Fray, unit: Unit, do: Do) -> list[Unit]:
    """The enemies at which an action that the unit may take could be aimed."""
    if do not in (CHARGE, SHOOT):
        return fray.opponents(unit)
    aimed = charges(fray, unit) if do is CHARGE else shots(fray, unit)
    return [fray.units[each.target] for each in aimed if each.target is not None]


def within_reach(fray: Fray, unit: Unit) -> list[Unit]:
    """Every enemy that it could attack, charge or shoot with its next action, the nearest first."""
    if unit.fleeing:
        return []
    if enemies := fray.opponents(unit):
        return [] if unit.covered else enemies
    found = {*open_to(fray, unit, CHARGE), *open_to(fray, unit, SHOOT)}
    return sorted(found, key=lambda each: (fray.lattice.distance(unit.cell, each.cell), each.index))
