"""The cells of a CSV file, a Markdown table, pasted text or a workbook."""

import csv
import re
from dataclasses import dataclass
from io import StringIO

from warroom.files.text import decode, reject, within_limit

Cell = str | int | float | bool

MOST_CELLS = 1_000_000
SEPARATORS = "\t;,|"

_RULE = re.compile(r"[|:\s-]*")
_LEGACY_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Page:
    rows: list[list[Cell]]
    title: str = ""
    """A workbook's sheet has one."""
    separator: str = ""


def pages(source: bytes | str, name: str) -> list[Page]:
    """A workbook's sheets, or a text read in each way that it could be meant."""
    within_limit(len(source), name)
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        from warroom.files.rosters.workbooks import sheets

        return sheets(source, name)
    if isinstance(source, bytes) and source.startswith(_LEGACY_EXCEL):
        reject(name, "This is an old or a locked Excel file. Save it as XLSX or CSV, unlocked.")
    text = decode(source, name)
    if sum(map(text.count, "\n" + SEPARATORS)) > MOST_CELLS:
        reject(name, f"The limit is {MOST_CELLS:,} cells. Keep only the army's own rows.")
    lines = text.split("\n")
    if any("|" in line and "-" in line and _RULE.fullmatch(line) for line in lines):
        return [Page([_markdown_row(line) for line in lines])]
    used = [each for each in SEPARATORS if each in text] or [","]
    if stated := re.match(r'"?sep=(.)"?\W*\n', text):
        text, used = text[stated.end() - 1 :], [stated[1]]
    return [Page(_separated(text, each, name), separator=each) for each in used]


def _separated(text: str, separator: str, name: str) -> list[list[Cell]]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [[*row] for row in reader]
    except (csv.Error, ValueError):
        reject(f"{name}:{reader.line_num}", "A cell runs on too long. Close its quotes.")


def _markdown_row(line: str) -> list[Cell]:
    if _RULE.fullmatch(line):
        return []
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    unmarked = (re.sub(r"^(\*\*|__|[*_`])(.+)\1$", r"\2", cell.strip()) for cell in cells)
    return [re.sub(r"\\([^\w\s]|_)", r"\1", cell) for cell in unmarked]
