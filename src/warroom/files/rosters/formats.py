"""The cells of a CSV file, a Markdown table, pasted text or a workbook."""

import csv
import re
from io import StringIO

from warroom.files.rosters.tables import MOST_CELLS, SEPARATORS, Cell, Quoting, Table
from warroom.files.rosters.workbooks import read_sheets
from warroom.files.text import Warn, decode, reject, within_limit

_RULE = re.compile(r"[|:\s-]*")
_LEGACY_EXCEL = b"\xd0\xcf\x11\xe0"


def read_tables(source: bytes | str, name: str, report: Warn) -> list[Table]:
    """A workbook's sheets, or a text read in each way that it could be meant."""
    within_limit(len(source), name)
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return read_sheets(source, name)
    if isinstance(source, bytes) and source.startswith(_LEGACY_EXCEL):
        reject(name, "This is an old or a locked Excel file. Save it as XLSX or CSV, unlocked.")
    text = decode(source, name, report)
    if sum(map(text.count, "\n" + SEPARATORS)) > MOST_CELLS:
        reject(name, f"The limit is {MOST_CELLS:,} cells. Keep only the army's own rows.")
    lines = text.split("\n")
    if any("|" in line and "-" in line and _RULE.fullmatch(line) for line in lines):
        return [Table([_markdown_row(line) for line in lines])]
    used = [each for each in SEPARATORS if each in text] or [","]
    if stated := re.match(r'"?sep=(.)"?\W*\n', text):
        text, used = text[stated.end() - 1 :], [stated[1]]
    return [_separated(text, each, name) for each in used]


def _separated(text: str, separator: str, name: str) -> Table:
    lines, table, start = [*StringIO(text)], Table([], separator=separator), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            own, start = lines[start : reader.line_num], reader.line_num
            if quoting := _quoting(row, own, separator, last=start == len(lines)):
                table.quoting[len(table.rows)] = quoting
            table.rows.append([*row])
    except (csv.Error, ValueError):
        reject(f"{name}:{start + 1}", "A cell runs on too long. Close its quotes.")
    return table


def _quoting(row: list[str], lines: list[str], separator: str, last: bool) -> Quoting | None:
    """The row's quote that takes in further lines or, left open at the end, further cells."""
    lines = [line for line in lines if line.strip()]
    if len(lines) < 2 and not (last and row and separator in row[-1] and lines[0].count('"') == 1):
        return None
    column = next((at for at, cell in enumerate(row) if "\n" in cell), len(row) - 1)
    trimmed = (re.sub(rf'" +(?=$|{re.escape(separator)})', '"', line) for line in lines)
    try:
        next(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return Quoting(column, lines, closed=False)
    return Quoting(column, lines, closed=True)


def _markdown_row(line: str) -> list[Cell]:
    if _RULE.fullmatch(line):
        return []
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    unmarked = (re.sub(r"^(\*\*|__|[*_`])(.+)\1$", r"\2", cell.strip()) for cell in cells)
    return [re.sub(r"\\([^\w\s]|_)", r"\1", cell) for cell in unmarked]
