"""Deployment: the sides take turns to place the units that the scenario left unplaced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from warroom.engine.board import Point
from warroom.engine.choices import Owns
from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.facts import RuleFact
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.house.might import might, shoots
from warroom.rules.grid.book.state import Unit


class Placement(NamedTuple):
    unit: int
    at: Point
    facing: Facing


Deployment = tuple[Placement, ...]
"""One unit's place; or none, which leaves all that remain to be drawn up in line."""


@dataclass(slots=True)
class ChooseDeployment(Decision[Deployment]):
    side: Side
    field: Battlefield
    units: Sequence[Unit]
    owns: Owns | None = None

    @property
    def key(self) -> str:
        return f"{self.side}/deploy"

    def own(self) -> list[Unit]:
        return [unit for unit in self.units if not self.owns or self.owns(unit.id)]

    def actors(self) -> Sequence[str]:
        return [unit.id for unit in self.own()]

    def limited_to(self, owns: Owns) -> Self:
        return replace(self, owns=owns)

    def ends_turn(self, answer: Deployment) -> bool:
        return not answer

    def ground(self) -> list[Point]:
        return open_ground(self.field, self.side, len(self.units))

    def placing(self, unit: Unit, at: Point, facing: Facing | None) -> Deployment:
        """Raises `Illegal` unless the cell is free, and is the side's to deploy on."""
        self.field.check_free(at, "at")
        if at not in (ground := self.ground()):
            spot, (columns, rows) = self.field.land.spot, zip(*ground, strict=True)
            zone = f"{spot((min(columns), min(rows)))} to {spot((max(columns), max(rows)))}"
            raise Illegal(f"{spot(at)} is outside the deployment zone, {zone}.", "at")
        return (Placement(unit.index, at, unit.facing if facing is None else facing),)


class Deployed(UnitFact):
    kind = "deployment"


class DrewUp(RuleFact):
    kind = "deployment"
    field: Battlefield
    units: Sequence[Unit]


def undeployed(field: Battlefield) -> list[Unit]:
    return [unit for unit in field.units if not (unit.at or unit.fate)]


def open_ground(field: Battlefield, side: Side, needed: int) -> list[Point]:
    """House: a side deploys in its zone or, if the GM has filled that, nearest to its edge."""
    free = [cell for cell in field.setting.zones[side] if cell not in field.forces.at]
    return free if len(free) >= needed else along_the_edge(field, side)[: needed + field.land.width]


def along_the_edge(field: Battlefield, side: Side) -> list[Point]:
    """Every free cell, starting from the middle of a side's own edge."""
    land, edge = field.land, field.setting.edges[side]
    middle = land.width // 2, land.height // 2
    cells = ((column, row) for column in range(land.width) for row in range(land.height))
    free = [cell for cell in cells if land.passable(cell) and cell not in field.forces.at]
    return sorted(free, key=lambda at: (edge.depth(at, land), land.lattice.remoteness(at, middle)))


def in_line(field: Battlefield, side: Side, units: Sequence[Unit]) -> list[Placement]:
    """House: horse goes on the wings, shooters where they can see, the best foot in the centre."""
    edge, ground = field.setting.edges[side], open_ground(field, side, len(units))
    axis = int(not edge.level)
    middle = min(cell[axis] for cell in ground) + max(cell[axis] for cell in ground)

    def rank(cell: Point) -> int:
        return -edge.depth(cell, field.land)

    def wide(cell: Point) -> int:
        return abs(2 * cell[axis] - middle)

    horse = [unit for unit in units if field.stats(unit).cavalry]
    others = [unit for unit in units if not field.stats(unit).cavalry]
    shooters = [unit for unit in others if shoots(field.stats(unit))]
    foot = [unit for unit in others if not shoots(field.stats(unit))]
    foot.sort(key=lambda unit: -might(field, unit))
    cells = sorted(ground, key=lambda cell: (rank(cell), wide(cell)))[: len(units)]
    cells.sort(key=lambda cell: -wide(cell))
    wings, inner = cells[: len(horse)], cells[len(horse) :]
    inner.sort(key=lambda cell: (rank(cell), -wide(cell)))
    centre = sorted(inner[len(shooters) :], key=lambda cell: (rank(cell), wide(cell)))
    posts = zip((*horse, *shooters, *foot), (*wings, *inner[: len(shooters)], *centre), strict=True)
    return [Placement(unit.index, cell, unit.facing) for unit, cell in posts]


def deploy(field: Battlefield, table: Table) -> None:
    """House: the sides take turns to place one unit, or to draw up all the rest in line."""
    waiting = undeployed(field)
    side = field.state.beats % 2
    side = side if any(unit.side == side for unit in waiting) else 1 - side
    units = [unit for unit in waiting if unit.side == side]
    chosen = table.choose(ChooseDeployment(side, field.copy(), units))
    for each in chosen or in_line(field, side, units):
        field.change(field.units[each.unit], at=each.at, facing=each.facing)
    table.tell(Deployed(field, field.units[chosen[0].unit]) if chosen else DrewUp(field, units))
