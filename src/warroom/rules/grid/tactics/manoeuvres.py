"""Where to make for, and how to stand. The baseline plays by these too."""

from warroom.engine.board import Point
from warroom.rules.grid.book import movement
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.might import shoots
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do

_HORSE_WATCHED = 3
_TARGETS_SOUGHT = 12


def way_out(field: Battlefield, unit: Unit) -> Action | None:
    enemies, remoteness = field.opponents(unit), field.lattice.remoteness

    def safety(cell: Point) -> tuple[int, int]:
        apart = min([remoteness(cell, each.cell) for each in enemies])
        return apart, -field.setting.edges[unit.side].depth(cell, field.land)

    ends = movement.clear_of_enemies(field, unit)
    return Action.falling_back(field, unit, max(ends, key=safety)) if ends else None


def horse_coming(field: Battlefield, unit: Unit, enemies: list[Unit]) -> bool:
    if field.stats(unit).cavalry:
        return False
    lattice = field.lattice
    return any(
        (stats := field.stats(each)).cavalry
        and each.steady
        and not shoots(stats)
        and lattice.distance(each.cell, unit.cell) <= stats.move + 1
        and lattice.in_arc(each.cell, each.facing, unit.cell)
        and not field.engaged(each)
        for each in enemies[:_HORSE_WATCHED]
    )


def on_guard(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Action:
    facing = field.lattice.bearing(unit.cell, enemies[0].cell)
    if unit.covered:
        return Action(Do.MOVE, unit.cell, facing)
    if not field.lattice.in_arc(unit.cell, unit.facing, enemies[0].cell):
        return Action(Do.TURN, unit.cell, facing)
    return Action.in_place(
        Do.WALL if field.stats(unit).shield and not unit.wall else Do.BRACE, unit
    )


def straight_on(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Point | None:
    """A line is kept by every unit keeping to its own file until an enemy is within a move."""
    start, land, edge = unit.cell, field.land, field.setting.edges[unit.side]
    nearest, move = enemies[0].cell, field.stats(unit).move
    if field.lattice.distance(start, nearest) <= move + 1:
        return None
    for enemy in enemies[:_TARGETS_SOUGHT]:
        ahead = edge.depth(enemy.cell, land) - edge.depth(start, land)
        front = (start[0], enemy.cell[1]) if edge.level else (enemy.cell[0], start[1])
        if ahead > move and field.lattice.distance(front, enemy.cell) <= ahead + move:
            return front
    return None


def opening(field: Battlefield, unit: Unit, enemies: list[Unit]) -> Point:
    """Where to make for: the nearest enemy that still stands and can still be got at."""
    start, lattice, taken = unit.cell, field.lattice, field.forces.at
    for enemy in [each for each in enemies[:_TARGETS_SOUGHT] if each.steady] or enemies[:1]:
        if not field.engaged(enemy):
            return enemy.cell
        free = [step[0] for step in field.land.steps(enemy.cell) if step and step[0] not in taken]
        if free:
            return min(free, key=lambda cell: lattice.remoteness(start, cell))
    return enemies[0].cell
