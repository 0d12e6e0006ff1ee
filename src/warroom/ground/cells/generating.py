"""Maps made up from a seed. Both armies get the same ground, turned half round."""

from random import Random
from typing import Annotated

from pydantic import Field

from warroom.engine.board import Point
from warroom.engine.models import PERCENT, WHOLE, Model, YesNo
from warroom.ground.cells.lattice import Lattice
from warroom.ground.cells.terrain import MARKS
from warroom.text.parsing import plain

WIDEST = 500
LARGEST_SEED = 999_999_999_999_999
"""A browser holds any number up to this one exactly."""

Span = Annotated[int, Field(ge=8, le=WIDEST), WHOLE]
Share = Annotated[int, Field(ge=0, le=30), PERCENT]

_MARK = {name: mark for mark, name in MARKS.items()}
_CLUMP = {"hills": 9, "woods": 8, "rough": 6, "buildings": 3, "rocks": 2}
_FORD_EVERY = 9


class Recipe(Model):
    seed: Annotated[int, Field(ge=0, le=LARGEST_SEED), WHOLE] = 1
    """The same seed always gives the same map."""
    width: Span = 24
    """Cells from west to east."""
    height: Span = 20
    """Cells from north to south."""
    woods: Share = 8
    """Per cent of the map."""
    hills: Share = 5
    """Per cent of the map."""
    rough: Share = 5
    """Per cent of the map."""
    buildings: Share = 1
    """Per cent of the map."""
    rocks: Share = 0
    """Per cent of the map."""
    river: YesNo = False
    """A river with fords, from west to east between the armies."""

    @classmethod
    def expand(cls, data: object) -> object:
        """Reads a bare seed, or "yes" for the usual map."""
        if plain(data) in ("yes", "true"):
            return {}
        return {"seed": data} if isinstance(data, int | str) else data


def generated(recipe: Recipe, lattice: Lattice) -> tuple[str, ...]:
    """A map's rows. It draws on `random()` alone, which is the same in every version of Python."""
    rng, width, height = Random(recipe.seed), recipe.width, recipe.height
    marks: dict[Point, str] = {}

    def below(limit: int) -> int:
        return int(rng.random() * limit)

    def paint(cell: Point, name: str) -> None:
        column, row = cell
        if 0 <= column < width and 0 < row < height - 1 and cell not in marks:
            marks[cell] = marks[width - 1 - column, height - 1 - row] = _MARK[name]

    if recipe.river:
        row, middle = height // 2, width // 2
        for column in range(middle, width):
            ford = (column - middle + 1) % _FORD_EVERY < 3
            bend = 0 if ford else below(3) - 1
            if abs(row + bend - height // 2) > height // 8:
                bend = 0
            for wet in (row - 1, row, row + bend, row + bend - 1):
                paint((column, wet), "shallows" if ford else "water")
            row += bend
    for name, clump in _CLUMP.items():
        wanted = len(marks) + width * height * getattr(recipe, name) // 100
        for _ in range(width * height):
            if len(marks) >= wanted:
                break
            cells = [(below(width), below(height))]
            for _ in range(clump // 2 + below(clump)):
                cells.append(lattice.neighbours(cells[below(len(cells))])[below(len(lattice.arcs))])
            for cell in cells:
                paint(cell, name)
    return tuple(
        "".join(marks.get((column, row), _MARK["open"]) for column in range(width))
        for row in range(height)
    )
