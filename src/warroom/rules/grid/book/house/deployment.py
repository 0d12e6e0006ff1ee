"""Deployment: the sides take turns to place the units that the scenario left unplaced."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.interface import fields, picture, wording
from warroom.rules.grid.tactics.appraisal import might, shoots
from warroom.text.wording import counted

_PLACE = Option("place", "Place a unit")
_REST = Option("rest", "Deploy the rest in line")


class Placement(NamedTuple):
    unit: int
    at: Point
    facing: Facing


Deployment = tuple[Placement, ...]
"""One unit's place; or none, which leaves all that remain to be drawn up in line."""


def undeployed(fray: Fray) -> list[Unit]:
    return [unit for unit in fray.units if not (unit.at or unit.fate)]


def open_ground(fray: Fray, side: Side, needed: int) -> list[Point]:
    """The free cells of a side's zone or, if the GM has filled it, the nearest to its edge."""
    free = [cell for cell in fray.setting.zones[side] if cell not in fray.forces.at]
    return free if len(free) >= needed else along_the_edge(fray, side)[: needed + fray.land.width]


def along_the_edge(fray: Fray, side: Side) -> list[Point]:
    """Every free cell, starting from the middle of a side's own edge."""
    land, edge = fray.land, fray.setting.edges[side]
    middle = land.width // 2, land.height // 2
    cells = ((column, row) for column in range(land.width) for row in range(land.height))
    free = [cell for cell in cells if land.passable(cell) and cell not in fray.forces.at]
    return sorted(free, key=lambda at: (edge.depth(at, land), land.lattice.remoteness(at, middle)))


def in_line(fray: Fray, side: Side, units: Sequence[Unit]) -> list[Placement]:
    """Horse goes on the wings, shooters where they can see, and the best foot in the centre."""
    edge, ground = fray.setting.edges[side], open_ground(fray, side, len(units))
    axis = int(not edge.level)
    middle = min(cell[axis] for cell in ground) + max(cell[axis] for cell in ground)

    def rank(cell: Point) -> int:
        return -edge.depth(cell, fray.land)

    def wide(cell: Point) -> int:
        return abs(2 * cell[axis] - middle)

    horse = [unit for unit in units if fray.stats(unit).cavalry]
    others = [unit for unit in units if not fray.stats(unit).cavalry]
    shooters = [unit for unit in others if shoots(fray.stats(unit))]
    foot = [unit for unit in others if not shoots(fray.stats(unit))]
    foot.sort(key=lambda unit: -might(fray, unit))
    cells = sorted(ground, key=lambda cell: (rank(cell), wide(cell)))[: len(units)]
    cells.sort(key=lambda cell: -wide(cell))
    wings, inner = cells[: len(horse)], cells[len(horse) :]
    inner.sort(key=lambda cell: (rank(cell), -wide(cell)))
    centre = sorted(inner[len(shooters) :], key=lambda cell: (rank(cell), wide(cell)))
    posts = zip((*horse, *shooters, *foot), (*wings, *inner[: len(shooters)], *centre), strict=True)
    return [Placement(unit.index, cell, unit.facing) for unit, cell in posts]


def deploy(fray: Fray, table: Table) -> None:
    waiting = undeployed(fray)
    side = fray.battle.beats % 2
    side = side if any(unit.side == side for unit in waiting) else 1 - side
    units = [unit for unit in waiting if unit.side == side]
    chosen = table.choose(ChooseDeployment(side, fray.fork(), units))
    for each in chosen or in_line(fray, side, units):
        fray.change(fray.units[each.unit], at=each.at, facing=each.facing)

    def event() -> Event:
        if chosen:
            unit = fray.units[chosen[0].unit]
            text = f"{{0}} deployed at {fray.land.spot(unit.cell)}."
            return wording.told(fray, "deployment", text, unit)
        text = f"{fray.side_name(side)} drew up {counted(len(units), 'unit')} in line."
        return Event("deployment", text, Seen.ALL, side)

    table.tell(event)


@dataclass(slots=True)
class ChooseDeployment(Choice[Deployment]):
    side: Side
    fray: Fray = field(repr=False)
    units: Sequence[Unit]

    @property
    def key(self) -> str:
        return f"{self.side}/deploy"

    def prompt(self) -> str:
        return f"{self.fray.side_name(self.side)}: {counted(len(self.units), 'unit')} to deploy"

    def form(self) -> Form:
        one, offered = ("deploy", (_PLACE.value,)), fields.unit_options(self.fray, self.units)
        return (
            Pick("deploy", "Deploy", (_PLACE, _REST), _REST.value),
            Pick("unit", "Unit", offered, offered[0].value, when=one, selection=True),
            Spot("at", "At", help="A cell of the side's zone.", when=one),
            fields.pick_facing(self.fray.lattice, when=one),
        )

    def _placement(self, unit: Unit, at: Point, facing: Facing | None) -> Placement:
        fields.check_free(self.fray, at, "at")
        if at not in (ground := self._ground()):
            spot, (columns, rows) = self.fray.land.spot, zip(*ground, strict=True)
            zone = f"{spot((min(columns), min(rows)))} to {spot((max(columns), max(rows)))}"
            raise Illegal(f"{spot(at)} is outside the deployment zone, {zone}.", "at")
        return Placement(unit.index, at, unit.facing if facing is None else facing)

    def _ground(self) -> list[Point]:
        return open_ground(self.fray, self.side, len(self.units))

    def read(self, filled: Filled) -> Deployment:
        if filled.word("deploy") == _REST.value:
            return ()
        unit = fields.numbered(self.fray, filled.word("unit"))
        at = fields.read_cell(self.fray, filled, "at")
        if not (unit and at):
            raise Illegal("Say where it goes, such as F7.", "at")
        return (self._placement(unit, at, fields.read_facing(self.fray.lattice, filled)),)

    def write(self, answer: Deployment) -> Values:
        if not answer:
            return {"deploy": _REST.value}
        index, at, facing = answer[0]
        return {
            "deploy": _PLACE.value,
            "unit": self.fray.units[index].id,
            "at": self.fray.land.spot(at),
            "facing": fields.facing_word(self.fray.lattice, facing),
        }

    def candidates(self) -> Sequence[Deployment]:
        return [()]

    def drill(self, rng: Random) -> Deployment:
        return ()

    def random(self, rng: Random) -> Deployment:
        unit = rng.choice(self.units)
        return (Placement(unit.index, rng.choice(self._ground()), unit.facing),)

    def preview(self, gesture: Gesture) -> Preview:
        fray, waiting = self.fray, {unit.id: unit for unit in self.units}
        shown = Preview(tuple(waiting))
        if gesture.at is None:
            return replace(shown, proposals=(Proposal(_REST.label, dict(self.write(()))),))
        unit = next((waiting[each] for each in gesture.units if each in waiting), self.units[0])
        facing = None if gesture.facing is None else fray.lattice.facing_at(gesture.facing)
        try:
            place = self._placement(unit, gesture.at, facing)
        except Illegal as refusal:
            return replace(shown, refusal=str(refusal))
        label = f"Deploy {fray.name(unit)} at {fray.land.spot(place.at)}"
        ghost = picture.counter(fray, replace(unit, at=place.at, facing=place.facing))
        proposal = Proposal(label, dict(self.write((place,))), ghosts=(ghost,))
        return replace(shown, proposals=(proposal,))
