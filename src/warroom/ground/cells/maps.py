"""A map as a scenario gives it: drawn in rows of characters, or generated from a seed."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from warroom.engine.board import Board, Layout, column_name
from warroom.engine.errors import Problem
from warroom.engine.models import Model, Word, refuse
from warroom.ground.cells.generating import WIDEST, Recipe, generated
from warroom.ground.cells.land import Land
from warroom.ground.cells.lattice import Lattice
from warroom.ground.cells.terrain import MARKS, Terrain
from warroom.text.parsing import plain
from warroom.text.wording import counted, listed, quoted

_MOST_PROBLEMS = 20


class Cells(Word):
    SQUARES = Layout.SQUARES.value
    HEXES_ODD_COLUMNS = Layout.HEXES_ODD_COLUMNS.value
    HEXES_EVEN_COLUMNS = Layout.HEXES_EVEN_COLUMNS.value
    HEXES_ODD_ROWS = Layout.HEXES_ODD_ROWS.value
    HEXES_EVEN_ROWS = Layout.HEXES_EVEN_ROWS.value


def read_layout(word: object) -> object:
    spellings = {plain(each.replace(",", "")): each for each in Cells}
    spellings |= dict.fromkeys(("hex", "hexes"), Cells.HEXES_ODD_COLUMNS)
    return (spellings | {"square": Cells.SQUARES}).get(plain(word), word)


def read_rows(drawn: object) -> object:
    """A block of text or a list. Spaces mean nothing, so hexes may be drawn staggered."""
    rows = drawn.splitlines() if isinstance(drawn, str) else drawn
    if not isinstance(rows, list | tuple):
        return rows
    for index, row in enumerate(rows):
        if not isinstance(row, str):
            refuse([Problem("This row was not read as text. Put it in quotes.", (index,))])
    return [cells for row in rows if (cells := "".join(row.split()))]


def _mark(mark: object) -> str:
    # YAML reads a bare ~ as nothing.
    text = "~" if mark is None else str(mark)
    if len(text) != 1 or text.isspace() or not text.isprintable():
        raise ValueError(f"{quoted(mark)} cannot mark a cell. Use one visible character.")
    return text


class CellMap(Model):
    model_config = ConfigDict(json_schema_extra={"format": "cell-map"})

    layout: Annotated[Cells, BeforeValidator(read_layout)] = Cells.SQUARES
    """Squares, or hexes named for the lines that are shifted by half a cell, counting from 0."""
    rows: Annotated[tuple[str, ...], Field(max_length=WIDEST), BeforeValidator(read_rows)] = ()
    """The map from north to south, a character for each cell."""
    legend: dict[Annotated[str, BeforeValidator(_mark)], Terrain] = Field(default_factory=dict)
    """What characters stand for, besides or in place of the stock marks."""
    generate: Recipe | None = Field(default=None, title="Recipe")
    """Makes up a map when no rows are drawn."""

    def problems(self) -> Iterator[Problem]:
        return islice(self._problems(), _MOST_PROBLEMS)

    def _problems(self) -> Iterator[Problem]:
        if self.rows and self.generate:
            yield Problem("The map is drawn in `rows` already. Keep one of the two.", ("generate",))
        widths = [len(row) for row in self.rows]
        usual, marks = max(widths, key=widths.count, default=0), {**MARKS, **self.legend}
        if usual > WIDEST:
            yield Problem(f"A map is at most {WIDEST} cells wide, not {usual:,}.", ("rows",))
            return
        for index, row in enumerate(self.rows):
            if len(row) != usual:
                fault = f"Row {index + 1} has {counted(len(row), 'cell')} where others have {usual}"
                yield Problem(f"{fault}. Make them all as long.", ("rows", index))
            for mark in sorted(set(row[:usual]) - marks.keys()):
                fault = f"{quoted(mark)} at {column_name(row.index(mark))}{index + 1}"
                advice = f"Add it to `legend`, or use {listed(marks, 'or')}"
                yield Problem(f"{fault} is not in the legend. {advice}", ("rows", index))

    @property
    def terrains(self) -> Mapping[str, Terrain]:
        return {mark: Terrain.model_validate(name) for mark, name in MARKS.items()} | self.legend

    def land(self) -> Land:
        lattice = Lattice(Layout(self.layout.value))
        rows = self.rows or generated(self.generate or Recipe(), lattice)
        return Land(lattice, rows, self.terrains)

    def board(self) -> Board:
        return self.land().board()
