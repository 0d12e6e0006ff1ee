"""XLSX and ODS, read by calamine once they are known to be small.

calamine fills the whole rectangle up to a sheet's last cell, so a few bytes could ask for
gigabytes. Each part is first measured in a pass that keeps nothing.
"""

import re
import zipfile
import zlib
from io import BytesIO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from warroom.files.rosters.sheets import MOST_CELLS, Cell, Page
from warroom.files.text import reject, within_limit

_DAMAGED = "This is not a whole XLSX or ODS workbook. Save it again, or as CSV."
_REFERENCE = re.compile(r"\$?([A-Z]+)\$?(\d+)")
_ERROR_TYPE = re.compile(rb'(<(?:\w{1,20}:)?c [^<>]{0,100}?\bt=)"e"')
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def sheets(data: bytes, name: str) -> list[Page]:
    try:
        with CalamineWorkbook.from_filelike(_measured(data, name)) as book:
            titles = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            grids = (book.get_sheet_by_name(each).to_python(False) for each in titles)
            return [
                Page([[_cell(value) for value in row] for row in rows], title)
                for title, rows in zip(titles, grids, strict=True)
            ]
    except (CalamineError, expat.ExpatError, LookupError, *_UNREADABLE):
        reject(name, _DAMAGED)


def _cell(value: object) -> Cell:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float) else str(value)


def _measured(data: bytes, name: str) -> BytesIO:
    """Packed afresh, so that calamine can meet nothing that was not measured."""
    measure, packed = _Measure(name), BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as given, zipfile.ZipFile(packed, "w") as fresh:
        parts = {part.filename: part for part in given.infolist()}
        kept = [each for each in parts if each.endswith((".xml", ".rels", "mimetype"))]
        within_limit(sum(parts[each].file_size for each in kept), f"{name}, unpacked")
        for each in sorted(kept, key=lambda each: "sharedstrings" not in each.casefold()):
            with given.open(parts[each]) as part:
                content = part.read(parts[each].file_size)
            if content and not each.endswith("mimetype"):
                measure.part(content)
            fresh.writestr(each, _with_errors_as_text(content))
    packed.seek(0)
    return packed


def _with_errors_as_text(part: bytes) -> bytes:
    """calamine reads `#DIV/0!` as an empty cell, and the unit would take a default unnoticed."""
    return _ERROR_TYPE.sub(rb'\1"str"', part).replace(b' office:string-value=""', b"")


class _Measure:
    """Counts the cells and the text that a workbook comes to, with its repeats written out."""

    def __init__(self, name: str) -> None:
        self.name, self.cells, self.text = name, 0, 0
        self.strings: list[int] = []
        self.open: list[str] = []
        self.width = self.height = self.row = self.column = 0
        self.across = self.down = 1
        self.shared = False

    def part(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._characters
        parser.EndElementHandler = lambda tag: self.open.pop()
        parser.EntityDeclHandler = lambda *declared: reject(self.name, _DAMAGED)
        parser.Parse(content, True)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        self.open.append(tag := tag.rpartition(":")[2])
        attributes = {key.rpartition(":")[2]: value for key, value in given.items()}
        if tag == "si":
            self.strings.append(0)
        elif tag in ("sheetData", "table"):
            self.cells += self.width * self.height
            self.width = self.height = self.row = 0
        elif tag in ("row", "table-row"):
            self.down = abs(int(attributes.get("number-rows-repeated", 1)))
            self.row, self.column = int(attributes.get("r", self.row + self.down)), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.across = abs(int(attributes.get("number-columns-repeated", 1)))
            self.column, self.shared = self.column + self.across, attributes.get("t") == "s"
            if "r" in attributes:
                self._refer(attributes["r"])
            if any("value" in key or key == "formula" for key in attributes):
                self._fill(len(attributes.get("string-value", "")))
        elif tag in ("v", "is", "p", "s", "f"):
            self._fill(abs(int(attributes.get("c", 0))))

    def _refer(self, reference: str) -> None:
        if not (found := _REFERENCE.fullmatch(reference.upper())) or len(reference) > 12:
            reject(self.name, _DAMAGED)
        self.column, self.row = 0, int(found[2])
        for letter in found[1]:
            self.column = 26 * self.column + ord(letter) - ord("A") + 1

    def _characters(self, text: str) -> None:
        if "si" in self.open[:2]:
            self.strings[-1] += len(text)
        elif self.open[-1] == "v" and self.shared:
            self._fill(self.strings[int(text)])
        elif text.strip():
            self._fill(len(text))

    def _fill(self, characters: int) -> None:
        self.width, self.height = max(self.width, self.column), max(self.height, self.row)
        self.text += characters * self.across * self.down
        within_limit(self.text, f"{self.name}, unpacked")
        if self.cells + self.width * self.height > MOST_CELLS:
            reject(self.name, f"The limit is {MOST_CELLS:,} cells. Clear those far from the army.")
