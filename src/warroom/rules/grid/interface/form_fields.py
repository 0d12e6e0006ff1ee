"""Cells, facings and units as forms offer them and people type them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Option, Pick
from warroom.engine.seats import Side
from warroom.ground.cells.lattice import Facing, Lattice
from warroom.rules.grid.book.battlefield import Battlefield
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


def unit_options(field: Battlefield, units: Iterable[Unit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, field.name(unit)) for unit in units)


def names_taken(field: Battlefield, but: Unit | None = None) -> set[str]:
    """The units' names, as `plain` gives them."""
    return {plain(field.name(unit)) for unit in field.units if unit is not but}


def read_cell(
    field: Battlefield, filled: Filled, name: str, standable: bool = False
) -> Point | None:
    if not filled.values.get(name):
        return None
    cell = filled.parsed(name, field.lattice.layout.point)
    if standable and (fault := field.land.unfit(cell)):
        raise Illegal(fault, name)
    return cell


def needed_cell(field: Battlefield, filled: Filled) -> Point:
    if (cell := read_cell(field, filled, "at")) is None:
        raise Illegal("Say where it goes, such as F7.", "at")
    return cell


def numbered(field: Battlefield, number: str | None) -> Unit | None:
    """The unit whose counter has that id."""
    if number and re.fullmatch("[0-9]{1,5}", number) and 1 <= int(number) <= len(field.units):
        return field.units[int(number) - 1]
    return None


def read_target(field: Battlefield, filled: Filled, enemy: Side) -> Unit | None:
    """A unit by its number, its cell or its name."""
    if not (typed := str(filled.values.get("target", ""))):
        return None
    cell = None
    with suppress(ValueError):
        cell = field.lattice.layout.point(typed)
    if unit := numbered(field, typed) or (cell and field.unit_at(cell)):
        return unit
    enemies = {field.name(each): each for each in field.units if each.at and each.side == enemy}
    if named := [each for name, each in enemies.items() if plain(name) == plain(typed)]:
        return named[0]
    if cell:
        raise Illegal(f"There is no unit at {field.land.spot(cell)}.", "target")
    raise Illegal(f"{quoted(typed)} is not an enemy unit. {suggest(typed, enemies)}", "target")
