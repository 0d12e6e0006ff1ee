"""The map of a campaign, as a file gives it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from warroom.engine.board import Layout, Point
from warroom.engine.errors import Path, Problem
from warroom.engine.models import WHOLE, Model, Names
from warroom.ground.cells.lattice import Lattice
from warroom.ground.cells.maps import Cells, read_layout, read_rows
from warroom.text.wording import counted, listed, quoted

WIDEST, MOST_LINES, _MOST_PROBLEMS = 200, 2_000, 20
WATER = "~"
TERRAINS = {
    ".": "open",
    ",": "light foliage",
    "t": "light forest",
    "T": "heavy forest",
    "^": "hills",
    "M": "mountains",
    "%": "swamp",
    ":": "harsh",
    WATER: "water",
}

Lines = Annotated[
    tuple[Annotated[Names, Field(max_length=WIDEST * WIDEST)], ...], Field(max_length=MOST_LINES)
]


def _read_rows(rows: object) -> object:
    """YAML keeps a comment that follows a row as part of the text."""
    return read_rows(re.sub(r"(?<=\S)[ \t]+#.*", "", rows) if isinstance(rows, str) else rows)


class Region(Model):
    model_config = ConfigDict(json_schema_extra={"format": "region"})

    km: Annotated[int, Field(ge=1, le=500), WHOLE] = 15
    """Across a hex."""
    layout: Annotated[Cells, BeforeValidator(read_layout)] = Cells.HEXES_ODD_COLUMNS
    """Hexes are named for the lines that are shifted by half a cell, counting from 0."""
    rows: Annotated[
        tuple[str, ...], Field(min_length=1, max_length=WIDEST), BeforeValidator(_read_rows)
    ]
    """The map from north to south, a character for each hex."""
    roads: Lines = ()
    """Each is a list of hexes, every one next to the last."""
    rivers: Lines = ()
    magic_roads: Lines = ()

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(Layout(self.layout.value))

    def __getstate__(self) -> dict[str, object]:
        """The lattice's caches cannot be sent to a worker, which makes its own."""
        state = super().__getstate__()
        return state | {"__dict__": {key: getattr(self, key) for key in Region.model_fields}}

    def holds(self, at: Point) -> bool:
        return 0 <= at[1] < len(self.rows) and 0 <= at[0] < len(self.rows[0])

    def mark(self, at: Point) -> str:
        return self.rows[at[1]][at[0]]

    def name(self, at: Point) -> str:
        return self.lattice.layout.spot(at)

    def hex(self, name: str, *, on_land: bool = True) -> Point:
        """Raises ValueError, with the advice, for one that is off the map or under water."""
        at = self.lattice.layout.point(name)
        if not self.holds(at):
            last = self.name((len(self.rows[0]) - 1, len(self.rows) - 1))
            raise ValueError(f"{self.name(at)} is off the map. Use a hex from A1 to {last}.")
        if on_land and self.mark(at) == WATER:
            near = self.lattice.neighbours(at)
            shore = [
                self.name(each) for each in near if self.holds(each) and self.mark(each) != WATER
            ]
            advice = f"The shore is at {listed(shore, 'or')}" if shore else "Use a hex of land"
            raise ValueError(f"{self.name(at)} is water. {advice}.")
        return at

    def problems(self) -> Iterator[Problem]:
        drawn = [*islice(self._row_problems(), _MOST_PROBLEMS)]
        return iter(drawn) if drawn else islice(self._line_problems(), _MOST_PROBLEMS)

    def _row_problems(self) -> Iterator[Problem]:
        if self.layout is Cells.SQUARES:
            yield Problem("A campaign's map is of hexes. Leave `layout` out.", ("layout",))
        widths = [len(row) for row in self.rows]
        if (usual := max(widths, key=widths.count)) > WIDEST:
            yield Problem(f"A map is at most {WIDEST} hexes wide, not {usual:,}.", ("rows",))
            return
        for index, row in enumerate(self.rows):
            if len(row) != usual:
                fault = f"Row {index + 1} has {counted(len(row), 'hex', 'hexes')} where others have"
                yield Problem(f"{fault} {usual}. Make them all as long.", ("rows", index))
            for mark in sorted(set(row[:usual]) - TERRAINS.keys()):
                fault = f"{quoted(mark)} at {self.name((row.index(mark), index))} is no terrain"
                yield Problem(f"{fault}. Use one of {' '.join(TERRAINS)}", ("rows", index))

    def _line_problems(self) -> Iterator[Problem]:
        for key in ("roads", "rivers", "magic_roads"):
            for index, line in enumerate(getattr(self, key)):
                yield from self.gaps(line, (key, index), on_land=key == "roads")

    def gaps(self, line: Sequence[str], path: Path, on_land: bool) -> Iterator[Problem]:
        """What is wrong with a road or a river."""
        hexes = []
        for index, name in enumerate(line):
            try:
                hexes.append(self.hex(name, on_land=on_land))
            except ValueError as error:
                yield Problem(str(error), (*path, index))
                return
        for index, (start, end) in enumerate(pairwise(hexes), 1):
            if self.lattice.distance(start, end) > 1:
                between = listed(map(self.name, self.lattice.lines(start, end)[0][:8]))
                fault = f"{self.name(end)} is not next to {self.name(start)}"
                yield Problem(f"{fault}. Add the hexes between, such as {between}.", (*path, index))
