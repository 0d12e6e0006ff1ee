"""The cells of one table, with what its file says of them besides."""

from collections.abc import Sequence
from dataclasses import dataclass, field

Cell = str | int | float | bool
Place = tuple[int, int]
"""A row and a column, from 0."""

MOST_CELLS = 1_000_000
MOST_COLUMNS = 200
SEPARATORS = "\t;,|"


@dataclass(frozen=True)
class Quoting:
    """A row of text in which a quote runs past the end of a line."""

    column: int
    lines: list[str]
    closed: bool
    """The quote ends where a cell does."""


@dataclass
class Table:
    rows: list[list[Cell]]
    title: str = ""
    """A workbook's sheet has one."""
    separator: str = ""
    quoting: dict[int, Quoting] = field(default_factory=dict)
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    merged: dict[Place, Place] = field(default_factory=dict)
    """For each cell that a merge covers, the cell that has its value."""
    uncalculated: set[Place] = field(default_factory=set)
    """Formulas with no stored result."""


def tidied(cell: Cell) -> str:
    return " ".join(str(cell).replace("\u200b", "").replace("\ufeff", "").split())


def filled(row: Sequence[Cell]) -> bool:
    return any(map(tidied, row))


def text_at(row: Sequence[Cell], column: int) -> str:
    return tidied(row[column]) if column < len(row) else ""


def separator_name(separator: str) -> str:
    return {"\t": "tab", " ": "space"}.get(separator, f'"{separator}"')
