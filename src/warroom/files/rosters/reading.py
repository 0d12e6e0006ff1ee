"""A side's units from a table, as people really keep one. Nothing is dropped in silence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from warroom.engine.board import column_name
from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import UNITS_LIMIT, Model
from warroom.files.rosters import csv_faults, totals
from warroom.files.rosters.columns import column_for, columns, head_count, unit_model
from warroom.files.rosters.formats import read_tables
from warroom.files.rosters.headers import find_table, why_unreadable
from warroom.files.rosters.measures import Remark, remark_of
from warroom.files.rosters.tables import (
    MOST_COLUMNS,
    Cell,
    Table,
    filled,
    separator_name,
    text_at,
    tidied,
)
from warroom.files.rosters.values import Row, is_blank, is_error, parse_row
from warroom.files.text import Warn, reject
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, printable, quoted

MOST_SAID = 30
MOST_ROWS = 10 * UNITS_LIMIT

_STRAY_QUOTE = 'A quote (") opens here and swallows what follows. Close it or remove it.'
_UNCALCULATED = "This formula has no stored result. Open the workbook and save it again."


@dataclass
class Roster:
    """What was read. It can be used if it has no `problems`."""

    sheets: list[str] = field(default_factory=list)
    """The titles of all a workbook's sheets."""
    headings: list[str] = field(default_factory=list)
    keys: list[str | None] = field(default_factory=list)
    """What each column was taken for."""
    units: list[dict[str, Any]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Each unit's row."""
    notes: list[str] = field(default_factory=list)
    """What was ignored, or was read and may not have been meant."""
    problems: list[Problem] = field(default_factory=list)

    def accepted(self, report: Warn) -> list[dict[str, Any]]:
        """The units, once the notes are reported. Raises `BadInput` if it has problems."""
        for note in self.notes:
            report(note)
        if self.problems:
            raise BadInput(self.problems)
        return self.units


def read(
    source: bytes | str,
    name: str,
    rules: str | None,
    sheet: str | None = None,
    corrected: Mapping[int, str | None] | None = None,
    side: str = "",
) -> Roster:
    """Raises `BadInput` only if there is no table to show. With no `rules`, it reads regiments.

    `corrected` gives the key, or None to ignore it, of a column by its number from 0. Without a
    `sheet`, a workbook's is the one named for the `side`, or else the first visible one that has a
    header.
    """
    model, roster = unit_model(rules), Roster()
    found = read_tables(source, name, roster.notes.append)
    roster.sheets = [table.title for table in found if table.title]
    titled = {plain(table.title): table for table in found if table.title}
    if sheet and plain(sheet) not in titled:
        reject(name, f"It has no sheet {quoted(sheet)}. {suggest(sheet, roster.sheets)}")
    if named := titled.get(plain(sheet or side)):
        found = [named]
    if not any(filled(row) for table in found for row in table.rows):
        reject(name, "It is empty. Give it a row of headings, and a row for each unit.")
    table, at, headed = find_table(found, model)
    reader = _Reader(printable(name), table, model, roster, at, headed)
    if table.hidden and not sheet:
        reader.note(f"The sheet {quoted(table.title)} is hidden, and was read all the same.")
    if others := [each.title for each in found if each.title and each is not table and each.rows]:
        reader.note(f"Read the sheet {quoted(table.title)}, and not {listed(map(quoted, others))}.")
    reader.read(found, corrected or {})
    return roster


class _Reader:
    def __init__(
        self, name: str, table: Table, model: type[Model], roster: Roster, at: int, headed: bool
    ) -> None:
        self.name, self.table, self.model, self.roster, self.at = name, table, model, roster, at
        self.columns, self.count = columns(model), head_count(model)
        self.header = [tidied(cell) for cell in table.rows[at]] if headed else []
        self.body = {n: row for n, row in enumerate(table.rows[at + 1 :], at + 1) if filled(row)}
        self.remarks: dict[str, Remark] = {}
        self.tally = totals.Tally(self.count)

    def note(self, text: str) -> None:
        if (said := len(self.roster.notes)) <= MOST_SAID:
            self.roster.notes.append(f"{self.name}: {text if said < MOST_SAID else 'And more.'}")

    def fault(self, message: str, row: int, column: int | None = None) -> None:
        place = f"row {row + 1}" if column is None else f"{column_name(column)}{row + 1}"
        if len(self.roster.problems) < 3 * MOST_SAID:
            self.roster.problems.append(Problem(message, place=f"{self.name}, {place}"))

    def read(self, found: Sequence[Table], corrected: Mapping[int, str | None]) -> None:
        if len(self.body) > MOST_ROWS:
            limit = f"{UNITS_LIMIT:,} units, in {MOST_ROWS:,} rows"
            reject(self.name, f"The limit is {limit}. Keep only the army's own.")
        roster, said = self.roster, len(self.roster.notes)
        width = min(max([len(self.header), *map(len, self.body.values())]), MOST_COLUMNS)
        roster.headings = [printable(each) for each in (self.header + [""] * width)[:width]]
        self._name_columns(corrected)
        known = {meant[0] for each in roster.headings if (meant := column_for(each, self.model))}
        too_few = len(known) == 1 and sum(map(bool, self.header)) > 1 and not corrected
        swallowing = self._check_quotes()
        if not any(roster.keys) or (too_few and not roster.problems):
            del roster.notes[said:]
            if not swallowing:
                why = why_unreadable(found, self.table, self.header, self.model)
                self.fault(why, self.at + (not self.header))
            return
        for number, row in enumerate(self.table.rows[: max(self.at, 0)]):
            self._skip(number, row, "above the header")
        self._read_rows(swallowing)
        for doubtful in self.tally.doubtful():
            self.note(f'Read {doubtful} as a unit. If it is a total, name it "Total".')
        if not roster.units and not roster.problems:
            self.fault("There are no units under this header. Add a row for each.", self.at)

    def _name_columns(self, corrected: Mapping[int, str | None]) -> None:
        roster = self.roster
        meant = [column_for(heading, self.model) for heading in roster.headings]
        numbering = {at for at in range(len(meant)) if self._numbers_rows(at, meant)} - {*corrected}
        for column, key in (dict.fromkeys(numbering) | dict(corrected)).items():
            if 0 <= column < len(meant):
                meant[column] = (key, True) if key in self.columns and key else None
        exact = {found[0] for found in meant if found and found[1]}
        for column, (heading, found) in enumerate(zip(roster.headings, meant, strict=True)):
            key = found[0] if found and (found[1] or found[0] not in exact) else None
            called = f"column {column_name(column)}" + (f" ({quoted(heading)})" if heading else "")
            if key and key in roster.keys:
                twin = column_name(roster.keys.index(key))
                fault = f"This and column {twin} both mean {key}. Rename or remove one."
                self.fault(fault, self.at, column)
                key = None
            elif key:
                self.remarks[key] = remark_of(heading)
                self._note_column(column, key, called)
            elif column in numbering:
                self.note(f"Ignored {called}, which numbers the rows.")
            elif any(text_at(row, column) for row in self.body.values()):
                near = suggest(heading, self.columns) if heading and column not in corrected else ""
                self.note(f"Ignored {called}." + (f" {near}" if near.endswith("?") else ""))
            roster.keys.append(key)

    def _numbers_rows(self, column: int, meant: Sequence[tuple[str, bool] | None]) -> bool:
        """Whether a column headed "No." numbers the rows, rather than counting troops."""
        headings = self.roster.headings
        if not meant[column] or not totals.may_number_rows(headings[column]):
            return False
        return totals.numbers_rows([text_at(row, column) for row in self.body.values()])

    def _note_column(self, column: int, key: str, called: str) -> None:
        remark = self.remarks[key]
        if any(column in hidden for hidden in self.table.hidden_columns):
            self.note(f"Read {called}, which is hidden.")
        if column == 0 and totals.may_number_rows(self.roster.headings[0]):
            self.note(f"Read {called} as {key}. If it only numbers the units, head it ID.")
        if key == self.count and remark.factor == 1 and re.search(r"\d", remark.text):
            self.note(f"Read {called} as it stands. To multiply it, head it as in (x100).")

    def _check_quotes(self) -> set[int]:
        """The rows that have swallowed others."""
        swallowing = set()
        for number, quoting in self.table.quoting.items():
            width = len(self.roster.keys)
            verdict = csv_faults.swallows_rows(self.table, number, width, self._is_sound)
            if verdict:
                self.fault(_STRAY_QUOTE, number, quoting.column)
                swallowing.add(number)
            elif verdict is None:
                cell, lines = f"{column_name(quoting.column)}{number + 1}", len(quoting.lines)
                self.note(f"Read {lines} lines as one cell, {cell}, as they are in quotes.")
        return swallowing

    def _is_sound(self, row: Sequence[Cell]) -> bool:
        cells = self._keyed(row)
        return len(cells) > 1 and not self._parsed(0, cells).problems

    def _read_rows(self, swallowing: set[int]) -> None:
        known = [self.columns[key] if key else None for key in self.roster.keys]
        split = csv_faults.SplitNumbers(self.header[: len(known)], known, [*self.body.values()])
        for number, row in self.body.items():
            if number in swallowing:
                continue
            if self.header and self.table.separator and filled(row[len(self.header) :]):
                mark = separator_name(self.table.separator)
                advice = f"Put quotes around a value that has a {mark} in it, or add a heading."
                self.fault(f"This row has more cells than the header. {advice}", number)
            elif self.table.separator != "," or not self._refuse_split_number(number, split):
                self._row(number, row[: len(known)])
            if len(self.roster.units) > UNITS_LIMIT:
                reject(self.name, f"The limit is {UNITS_LIMIT:,} units. Merge some.")

    def _refuse_split_number(self, number: int, split: csv_faults.SplitNumbers) -> bool:
        row = self.body[number]
        if totals.says_total(text_at(row, 0)):
            return False
        for column in split.in_row(row):
            key = self.roster.keys[column] or ""
            joined = f"{text_at(row, column)},{text_at(row, column + 1)}"
            problems = self._parsed(number, {key: joined}).problems
            if all(self._key_of(problem) != key for problem in problems):
                fault = "This and the next cell look like one number, split at its comma."
                advice = f'Write "{joined}" in quotes or, if they are two, save the file as XLSX.'
                self.fault(f"{fault} {advice}", number, column)
                return True
        return False

    def _skip(self, number: int, row: Sequence[Cell], why: str) -> None:
        name = [self._keyed(row).get("name", "")] if number > self.at else []
        if words := next(filter(None, map(tidied, [*name, *row])), None):
            self.note(f"Skipped row {number + 1} ({quoted(words)}), {why}.")

    def _keyed(self, row: Sequence[Cell]) -> dict[str, Cell]:
        pairs = zip(self.roster.keys, row, strict=False)
        return {key: cell for key, cell in pairs if key and not is_blank(cell, key)}

    def _merged_into(self, number: int, own: Mapping[str, Cell]) -> dict[str, Cell]:
        """A heading, a title or a name that is merged across columns stays in its own."""
        given, keys = dict[str, Cell](), self.roster.keys
        for column, key in enumerate(keys if own and self.table.merged else ()):
            top, left = self.table.merged.get((number, column), (-1, 0))
            banner = left != column and (keys[left] == "name" or (top == number and len(own) == 1))
            if key and key not in own and top > self.at and not banner:
                cell = self.table.rows[top][left] if text_at(self.table.rows[top], left) else ""
                given |= {} if is_blank(cell, key) else {key: cell}
        return given

    def _parsed(self, number: int, cells: dict[str, Cell]) -> Row:
        return parse_row(number, cells, self.model, self.remarks)

    def _row(self, number: int, cells: Sequence[Cell]) -> None:
        own = self._keyed(cells)
        merged = self._merged_into(number, own)
        if why := self._not_a_unit(number, cells, own, merged):
            self.tally.end_section()
            self._skip(number, cells, why)
            return
        row = self._parsed(number, own | merged)
        if row.numbers.get(self.count) == 0:
            self._skip(number, cells, "which has nobody left")
        elif self.tally.is_total(row, next(filter(tidied, cells)), self._below(number)):
            self.tally.end_section()
            self._skip(number, cells, "a total")
        else:
            self._take(row)

    def _take(self, row: Row) -> None:
        self._report_problems(row)
        if row.number in self.table.hidden_rows:
            self.note(f"Read {row}, which is hidden. Delete it to leave it out.")
        self.tally.add(row)
        self.roster.units.append(row.unit)
        self.roster.places.append(f"{self.name}, row {row.number + 1}")

    def _below(self, number: int) -> Iterator[Row]:
        """The other rows, if this is the first."""
        if number == next(iter(self.body)):
            for later, cells in islice(self.body.items(), 1, UNITS_LIMIT + 1):
                yield self._parsed(later, self._keyed(cells))

    def _not_a_unit(
        self, number: int, row: Sequence[Cell], own: Mapping[str, Cell], merged: Mapping[str, Cell]
    ) -> str:
        """What its words show the row to be instead, if anything."""
        texts = [text for cell in row if (text := tidied(cell))]
        first, name = texts[0] if texts else "", tidied(own.get("name", ""))
        if any(map(totals.says_total, [first, name] if name or "type" in own else texts)):
            return "a total"
        if totals.says_average(name):
            return "an average"
        if [*map(plain, texts)] == [plain(each) for each in self.header if each]:
            return "the header again"
        if "name" in merged and self.count in merged:
            return "more of the unit above"
        cells = {*own, *merged}
        alone = len(cells) == 1 and sum(map(bool, self.roster.keys)) > 1 and "type" not in cells
        if alone and (number, self.roster.keys.index(min(cells))) in self.table.uncalculated:
            return ""
        return "a heading or a remark" if not cells or (alone and not first[0].isdigit()) else ""

    def _key_of(self, problem: Problem) -> str | None:
        paths = (".".join(map(str, problem.path[:depth])) for depth in (2, 1))
        return next((key for key in paths if key in self.roster.keys), None)

    def _report_problems(self, row: Row) -> None:
        blamed = [(self._key_of(problem), problem) for problem in row.problems]
        for key, cell in row.cells.items():
            column = self.roster.keys.index(key)
            messages = [problem.message for each, problem in blamed if each == key]
            place = self.table.merged.get((row.number, column), (row.number, column))
            if place in self.table.uncalculated:
                messages = [_UNCALCULATED]
            elif is_error(cell) and not messages:
                messages = [f"{quoted(cell)} is a spreadsheet's error. Mend the formula."]
            elif (remark := self.remarks[key]).measure or remark.factor > 1:
                messages = [f"{each} The heading says {quoted(remark.text)}." for each in messages]
            for message in messages:
                self.fault(message, row.number, column)
        for at_fault, problem in blamed:
            if at_fault and at_fault not in row.cells:
                self.fault(problem.message, row.number, self.roster.keys.index(at_fault))
            elif not at_fault:
                path = ".".join(map(str, problem.path[:2]))
                self.fault(f"{path}: {problem.message}" if path else problem.message, row.number)
