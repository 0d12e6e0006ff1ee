"""Cells, facings and units as forms offer them and people type them."""

import re
from collections.abc import Iterable

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Option, Pick
from warroom.engine.seats import Side
from warroom.ground.cells.lattice import Facing, Lattice
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.scenario.units import SHORT_FACINGS
from warroom.text.parsing import plain, suggest
from warroom.text.wording import quoted

UNSAID = Option("auto", "As it comes")

_SHORT = {compass: short for short, compass in SHORT_FACINGS.items()}


def facing_word(lattice: Lattice, facing: Facing) -> str:
    return _SHORT[lattice.compass[facing]]


def pick_facing(
    lattice: Lattice, name: str = "facing", when: tuple[str, tuple[str, ...]] | None = None
) -> Pick:
    offered = (Option(_SHORT[each], each.capitalize()) for each in lattice.compass)
    return Pick(name, name.capitalize(), (UNSAID, *offered), UNSAID.value, when=when)


def read_facing(lattice: Lattice, filled: Filled, name: str = "facing") -> Facing | None:
    word = filled.values.get(name, UNSAID.value)
    return None if word == UNSAID.value else lattice.compass.index(SHORT_FACINGS[str(word)])


def unit_options(fray: Fray, units: Iterable[Unit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, fray.name(unit)) for unit in units)


def taken(fray: Fray, but: Unit | None = None) -> set[str]:
    """The units' names, as `plain` gives them."""
    return {plain(fray.name(unit)) for unit in fray.units if unit is not but}


def read_cell(fray: Fray, filled: Filled, name: str, standable: bool = False) -> Point | None:
    if not filled.values.get(name):
        return None
    cell = filled.parsed(name, fray.lattice.layout.point)
    if standable and (fault := fray.land.unfit(cell)):
        raise Illegal(fault, name)
    return cell


def check_free(fray: Fray, cell: Point, field: str, mover: Unit | None = None) -> None:
    if fault := fray.land.unfit(cell):
        raise Illegal(fault, field)
    if (other := fray.unit_at(cell)) and not (mover and mover.index == other.index):
        raise Illegal(f"{fray.land.spot(cell)} is taken by {fray.name(other)}.", field)


def numbered(fray: Fray, number: str | None) -> Unit | None:
    """The unit whose counter has that id."""
    if number and re.fullmatch("[0-9]{1,5}", number) and 1 <= int(number) <= len(fray.units):
        return fray.units[int(number) - 1]
    return None


def read_target(fray: Fray, filled: Filled, enemy: Side) -> Unit | None:
    """A unit by its number, its cell or its name."""
    if not (typed := str(filled.values.get("target", ""))):
        return None
    if unit := numbered(fray, typed):
        return unit
    try:
        cell = fray.lattice.layout.point(typed)
    except ValueError:
        cell = None
    if cell and (unit := fray.unit_at(cell)):
        return unit
    enemies = {fray.name(each): each for each in fray.units if each.at and each.side == enemy}
    for name, each in enemies.items():
        if plain(name) == plain(typed):
            return each
    if cell:
        raise Illegal(f"There is no unit at {fray.land.spot(cell)}.", "target")
    raise Illegal(f"{quoted(typed)} is not an enemy unit. {suggest(typed, enemies)}", "target")


def names(typed: str) -> tuple[str, ...]:
    return tuple(name for part in typed.split(",") if (name := part.strip()))
