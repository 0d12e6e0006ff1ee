"""Units as a CSV file or a workbook, which `reading` turns back into the same army."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

from warroom.engine.errors import WarroomError
from warroom.engine.ruleset import Roster
from warroom.files.rosters import characters
from warroom.files.rosters.columns import columns, unit_model
from warroom.files.rosters.tables import Cell

FORMATS = ("csv", "xlsx")

_CELL_LIMIT = 32_767
_FORMULA = re.compile(r"'*[=+@-]|[\t\r]")


def dump(units: Roster, rules: str | None, kind: str) -> bytes:
    """The units as a file. `kind` is one of `FORMATS`. No `rules` means regiments."""
    if kind not in FORMATS:
        raise WarroomError("A roster is written as CSV or XLSX. End its name in .csv or .xlsx.")
    known = columns(unit_model(rules))
    flat: list[dict[str, Cell]] = []
    for unit in units:
        flat.append({})
        for key, value in unit.items():
            if isinstance(value, dict) and known[key].group:
                flat[-1] |= {f"{key}.{inner}": _cell(each) for inner, each in value.items()}
            elif key == "characters" and isinstance(value, list | tuple):
                flat[-1][key] = characters.to_cell(value) or json.dumps(value, ensure_ascii=False)
            else:
                flat[-1][key] = _cell(value)
    header = [key for key in known if key == "name" or any(key in unit for unit in flat)]
    rows: list[Sequence[Cell]] = [header, *([unit.get(key, "") for key in header] for unit in flat)]
    if any(len(str(cell)) > _CELL_LIMIT for row in rows for cell in row):
        limit = (
            f"A spreadsheet's cell holds {_CELL_LIMIT:,} letters, and a unit's deeds are longer."
        )
        raise WarroomError(f"{limit} Write a .yaml file.")
    return to_csv(rows) if kind == "csv" else _workbook(rows)


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or isinstance(value, str | int | float):
        return "" if value is None else value
    if isinstance(value, list | tuple) and not re.search(r"[,;\[{]", "".join(map(str, value))):
        return ", ".join(map(str, value))
    return json.dumps(value, ensure_ascii=False)


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for Excel: UTF-8 with a byte order mark, and a `'` before text like a formula."""
    text = StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Roster"), book.add_format({"bold": True})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(down, across, cell)
                elif cell:
                    guarded = f"'{cell}" if cell[0] == "'" and _FORMULA.match(cell) else cell
                    sheet.write_string(down, across, guarded, None if down else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
