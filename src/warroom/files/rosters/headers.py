"""Finding the row that names the columns, and saying why there is none."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from warroom.engine.models import Model
from warroom.files.rosters.columns import column_for, columns
from warroom.files.rosters.tables import (
    MOST_COLUMNS,
    SEPARATORS,
    Cell,
    Table,
    filled,
    separator_name,
    text_at,
    tidied,
)
from warroom.text.wording import listed, quoted

HEADER_WITHIN = 50


def find_table(found: Sequence[Table], model: type[Model]) -> tuple[Table, int, bool]:
    """The table to read, the row above its units, and whether that row is a header.

    Of a workbook's sheets it is the first with a header, a visible one before a hidden one; of the
    ways to split a text, the one whose header names the most columns.
    """
    headers = [(*_header(table, model), table) for table in found]
    if headed := [(named, at, table) for named, at, table in headers if named]:
        if found[0].title:
            _, at, table = min(headed, key=lambda each: (each[2].hidden, each[0] < 2))
        else:
            _, at, table = max(headed, key=lambda each: each[0])
        return table, at, True
    used = (table for table in found if any(map(filled, table.rows)))
    table = max(used, key=lambda each: (not each.hidden, max(map(len, each.rows))))
    for at, cells in _first_rows(table):
        if _named(cells, model) and not any(each.isdecimal() for each in cells):
            return table, at, True
    return table, next(_first_rows(table))[0] - 1, False


def _first_rows(table: Table) -> Iterator[tuple[int, list[str]]]:
    """The first rows that are not empty, each with the text of its filled cells."""
    rows = ((at, row) for at, row in enumerate(table.rows) if filled(row))
    for at, row in islice(rows, HEADER_WITHIN):
        yield at, [text for cell in row[:MOST_COLUMNS] if (text := tidied(cell))]


def _named(cells: Sequence[Cell], model: type[Model]) -> int:
    return len({found[0] for cell in cells[:MOST_COLUMNS] if (found := column_for(cell, model))})


def _header(table: Table, model: type[Model]) -> tuple[int, int]:
    """The most columns that one of the first rows names, and that row."""
    best = 0, 0
    for at, cells in _first_rows(table):
        if (named := _named(cells, model)) > best[0] and (named > 1 or len(cells) == 1):
            best = named, at
    return best


def why_unreadable(
    found: Sequence[Table], table: Table, header: Sequence[str], model: type[Model]
) -> str:
    """What is wrong with a table whose `header`, if it has one, names too few columns."""
    wanted = ", ".join(islice((key for key in columns(model) if key != "under"), 6))
    if _named([text_at(row, 0) for row in table.rows[:HEADER_WITHIN]], model) > 1:
        return "The headings run down column A. Turn the table, so that each unit has a row."
    if known := [each for each in header if column_for(each, model)]:
        others = [quoted(each) for each in header if each and each not in known]
        fault = f"Of these headings only {quoted(known[0])} is known"
        fault += f", and not {listed(others[:6], 'or')}" if others else ""
        return f"{fault}. A row is one unit: name its columns from {wanted}."
    lone = (each.rows[at] for each in found for at, cells in _first_rows(each) if len(cells) == 1)
    for text in ("".join(map(str, row)) for row in lone):
        for mark in (*SEPARATORS, ":", " "):
            if _named(re.split(f"[{mark}]+", text, maxsplit=MOST_COLUMNS), model) > 1:
                fault = f"The headings are all in one cell, with a {separator_name(mark)} between."
                if table.title:
                    return f"{fault} Split the text into columns."
                if mark in SEPARATORS:
                    return f"{fault} Remove the quotes around each whole row."
                return f"{fault} Separate the cells with commas or tabs."
    late = f" in the first {HEADER_WITHIN} rows" if len(table.rows) > HEADER_WITHIN else ""
    return f"No header was found{late}. Put a row above that names the columns: {wanted}."
