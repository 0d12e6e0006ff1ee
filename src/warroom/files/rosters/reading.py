"""A side's units from a table, as people really keep one. Nothing is dropped in silence."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from warroom.engine.board import column_name
from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import UNITS_LIMIT, Model, validate
from warroom.engine.words import cure, listed, plain, printable, quoted, whole_number
from warroom.files import documents
from warroom.files.rosters.columns import Column, column_for, columns, unit_model
from warroom.files.rosters.sheets import Cell, Page, pages
from warroom.files.text import reject

HEADER_WITHIN = 50
MOST_COLUMNS = 200
MOST_SAID = 30

_TOTAL = re.compile(r"\W*((grand|sub|army)\W?)?(totals?|sum|summe|gesamt|somme)\W*", re.IGNORECASE)
_BLANKS = {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a"}
_TICKS = {"x", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}", "wahr", "vrai", "ja", "oui"}
_POINTS = re.compile(r"(?<=\d) ?(pts?|points?)\.?$", re.IGNORECASE)
_GUARDED = re.compile(r"'(?='*[=+@-])")


@dataclass
class Roster:
    """What was read. It can be used if it has no `problems`."""

    headings: list[str] = field(default_factory=list)
    keys: list[str | None] = field(default_factory=list)
    """What each column was taken for."""
    units: list[dict[str, Any]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Each unit's row."""
    notes: list[str] = field(default_factory=list)
    """What was ignored."""
    problems: list[Problem] = field(default_factory=list)


def read(
    source: bytes | str,
    name: str,
    rules: str,
    sheet: str | None = None,
    corrected: Mapping[int, str | None] | None = None,
    side: str = "",
) -> Roster:
    """Raises `BadInput` only if there is no table to show.

    `corrected` gives the key, or None to ignore it, of a column by its number from 0. Without a
    `sheet`, a workbook's is the one named for the `side`, or else the first that has a header.
    """
    model, found = unit_model(rules), pages(source, name)
    titled = {plain(page.title): page for page in found if page.title}
    if sheet and plain(sheet) not in titled:
        reject(name, f"It has no sheet {quoted(sheet)}. {cure(sheet, (p.title for p in found))}")
    if named := titled.get(plain(sheet or side)):
        found = [named]
    if not any(_filled(row) for page in found for row in page.rows):
        reject(name, "It is empty. Give it a row of headings, and a row for each unit.")
    page, at, headed = _table(found, model)
    reader = _Reader(printable(name), page, model)
    reader.read(at, headed, corrected or {})
    if others := [each.title for each in found if each.title and each is not page and each.rows]:
        reader.note(f"Read the sheet {quoted(page.title)}, and not {listed(map(quoted, others))}.")
    return reader.roster


def _tidied(cell: Cell) -> str:
    return " ".join(str(cell).replace("\u200b", "").replace("\ufeff", "").split())


def _filled(row: Sequence[Cell]) -> bool:
    return any(map(_tidied, row))


def _table(found: Sequence[Page], model: type[Model]) -> tuple[Page, int, bool]:
    """The page to read, the row above its units, and whether that row is a header.

    Of a workbook's sheets it is the first with a header; of the ways to split a text, the one whose
    header names the most columns.
    """
    headers = [(*_header(page, model), page) for page in found]
    if headed := [(named, at, page) for named, at, page in headers if named]:
        _, at, page = headed[0] if found[0].title else max(headed, key=lambda each: each[0])
        return page, at, True
    filled = (page for page in found if any(map(_filled, page.rows)))
    page = max(filled, key=lambda each: max(map(len, each.rows)))
    return page, next(at for at, row in enumerate(page.rows) if _filled(row)) - 1, False


def _header(page: Page, model: type[Model]) -> tuple[int, int]:
    """The most columns that one of the first rows names, and that row."""
    best = 0, 0
    rows = ((at, row) for at, row in enumerate(page.rows) if _filled(row))
    for at, row in islice(rows, HEADER_WITHIN):
        filled = [cell for cell in row[:MOST_COLUMNS] if _tidied(cell)]
        keys = {found[0] for cell in filled if (found := column_for(cell, model))}
        if len(keys) > best[0] and (len(keys) > 1 or len(filled) == 1):
            best = len(keys), at
    return best


class _Reader:
    def __init__(self, name: str, page: Page, model: type[Model]) -> None:
        self.name, self.page, self.model = name, page, model
        self.columns, self.roster = columns(model), Roster()

    def note(self, text: str) -> None:
        if (said := len(self.roster.notes)) <= MOST_SAID:
            self.roster.notes.append(f"{self.name}: {text if said < MOST_SAID else 'And more.'}")

    def fault(self, message: str, row: int, column: int | None = None) -> None:
        place = f"row {row + 1}" if column is None else f"{column_name(column)}{row + 1}"
        if len(self.roster.problems) < 3 * MOST_SAID:
            self.roster.problems.append(Problem(message, place=f"{self.name}, {place}"))

    def read(self, at: int, headed: bool, corrected: Mapping[int, str | None]) -> None:
        rows, roster = self.page.rows, self.roster
        body = [(n, row) for n, row in enumerate(rows[at + 1 :], at + 1) if _filled(row)]
        header = [_tidied(cell) for cell in rows[at]] if headed else []
        width = min(max([len(header), *(len(row) for _, row in body)]), MOST_COLUMNS)
        roster.headings = [printable(each) for each in (header + [""] * width)[:width]]
        self._name_columns(at, corrected, [row for _, row in body])
        if not any(roster.keys):
            roster.notes.clear()
            wanted = ", ".join(islice(self.columns, 6))
            self.fault(
                f"No header was found. Put a row above that names the columns: {wanted}.", at + 1
            )
            return
        for number, row in enumerate(rows[: max(at, 0)]):
            self._skip(number, row, "above the header")
        for number, row in body:
            if header and self.page.separator and _filled(row[len(header) :]):
                mark = "tab" if self.page.separator == "\t" else quoted(self.page.separator)
                advice = f"Put quotes around a value that has a {mark} in it, or add a heading."
                self.fault(f"This row has more cells than the header. {advice}", number)
            else:
                self._row(number, row[:width], header)
            if len(roster.units) > UNITS_LIMIT:
                reject(self.name, f"The limit is {UNITS_LIMIT:,} units. Merge some.")
        if not roster.units and not roster.problems:
            self.fault("There are no units under this header. Add a row for each.", at)

    def _name_columns(
        self, at: int, corrected: Mapping[int, str | None], body: Sequence[list[Cell]]
    ) -> None:
        roster = self.roster
        meant = [column_for(heading, self.model) for heading in roster.headings]
        for column, key in corrected.items():
            if 0 <= column < len(meant):
                meant[column] = (key, True) if key in self.columns and key else None
        exact = {found[0] for found in meant if found and found[1]}
        for column, (heading, found) in enumerate(zip(roster.headings, meant, strict=True)):
            key = found[0] if found and (found[1] or found[0] not in exact) else None
            filled = any(_tidied(row[column]) for row in body if column < len(row))
            if key and key in roster.keys:
                twin = column_name(roster.keys.index(key))
                self.fault(
                    f"This and column {twin} both mean {key}. Rename or remove one.", at, column
                )
                key = None
            elif filled and not key:
                near = cure(heading, self.columns) if heading and column not in corrected else ""
                title = f" ({quoted(heading)})" if heading else ""
                hint = f" {near}" if near.endswith("?") else ""
                self.note(f"Ignored column {column_name(column)}{title}.{hint}")
            roster.keys.append(key)

    def _skip(self, number: int, row: Sequence[Cell], why: str) -> None:
        if words := next(filter(None, map(_tidied, row)), None):
            self.note(f"Skipped row {number + 1} ({quoted(words)}), {why}.")

    def _row(self, number: int, row: Sequence[Cell], header: Sequence[str]) -> None:
        roster = self.roster
        cells = {
            key: cell
            for key, cell in zip(roster.keys, row, strict=False)
            if key and _tidied(cell) and (key == "name" or _tidied(cell).casefold() not in _BLANKS)
        }
        if why := self._not_a_unit(row, cells, header):
            self._skip(number, row, why)
            return
        unit: dict[str, Any] = {}
        try:
            for key in sorted(cells, key=lambda key: key.count(".")):  # A group, then its parts.
                self._put(unit, key, _value(cells[key], self.columns[key]))
            validate(self.model, unit)
        except BadInput as error:
            for problem in error.problems:
                self._blame(problem, number)
        roster.units.append(unit)
        roster.places.append(f"{self.name}, row {number + 1}")

    def _not_a_unit(
        self, row: Sequence[Cell], cells: Mapping[str, Cell], header: Sequence[str]
    ) -> str:
        """What the row is instead, if anything."""
        texts = [text for cell in row if (text := _tidied(cell))]
        first = texts[0] if texts else ""
        if _TOTAL.fullmatch(first[:40]) or self._sums_up(cells):
            return "a total"
        if [*map(plain, texts)] == [plain(each) for each in header if each]:
            return "the header again"
        alone = len(cells) == 1 and sum(map(bool, self.roster.keys)) > 1 and "type" not in cells
        return "a heading or a remark" if not cells or (alone and not first[0].isdigit()) else ""

    def _blame(self, problem: Problem, row: int) -> None:
        inner, outer = (".".join(map(str, problem.path[:depth])) for depth in (2, 1))
        for key in (inner, outer):
            if key in self.roster.keys:
                return self.fault(problem.message, row, self.roster.keys.index(key))
        return self.fault(f"{inner}: {problem.message}" if inner else problem.message, row)

    def _sums_up(self, cells: Mapping[str, Cell]) -> bool:
        """A total without a label: nameless, and only numbers that are their columns' sums."""
        units = self.roster.units
        if len(units) < 2 or "name" not in units[-1] or "name" in cells or not cells:
            return False
        try:
            return all(
                whole_number(cell) == sum(whole_number(each.get(key, 0)) for each in units)
                for key, cell in cells.items()
            )
        except ValueError:
            return False

    def _put(self, unit: dict[str, Any], key: str, value: object) -> None:
        outer, _, inner = key.partition(".")
        if inner and (group := self.columns[outer].group):
            whole = group.expand(unit.get(outer, {}))
            value = {**whole, inner: value} if isinstance(whole, Mapping) else whole
        unit[outer] = value


def _value(cell: Cell, column: Column) -> object:
    if not isinstance(cell, str):
        return cell
    text = _tidied(cell)
    if bool in column.holds and text.casefold() in _TICKS:
        return True
    if column.key == "cost":
        text = _POINTS.sub("", text)
    several = column.holds & {tuple, list, dict}
    if (several or column.group) and text[0] + text[-1] in ("[]", "{}"):
        with suppress(BadInput):
            return documents.parse(text, "").data
    text = text[1:] if _GUARDED.match(text) else text
    return re.sub(r"[;\n]", ",", text) if several else text
