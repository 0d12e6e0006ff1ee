"""XLSX and ODS, read by calamine once they are known to be small."""

import re
import unicodedata
import zipfile
import zlib
from io import BytesIO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from warroom.files.rosters.scanning import DAMAGED, Scan
from warroom.files.rosters.tables import Cell, Table
from warroom.files.text import reject, within_limit

_ERROR_TYPE = re.compile(rb'(<(?:\w{1,20}:)?c [^<>]{0,100}?\bt=)"e"')
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


def read_sheets(data: bytes, name: str) -> list[Table]:
    scan, found = Scan(name), []
    try:
        with CalamineWorkbook.from_filelike(_scanned(data, scan)) as book:
            for sheet in book.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet:
                    rows = book.get_sheet_by_name(sheet.name).to_python(False)
                    hidden = sheet.visible != SheetVisibleEnum.Visible
                    table = Table([[*map(_cell, row)] for row in rows], sheet.name, hidden=hidden)
                    scan.layout(sheet.name).add_to(table, scan.calculated)
                    found.append(table)
    except (CalamineError, expat.ExpatError, LookupError, *_UNREADABLE):
        reject(name, DAMAGED)
    return found


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        shown = float(f"{value:.15g}")  # A spreadsheet shows 15 digits, so =100*1.1 is 110.
        return int(shown) if shown.is_integer() else shown
    return value if isinstance(value, int) else unicodedata.normalize("NFC", str(value))


def _scanned(data: bytes, scan: Scan) -> BytesIO:
    """The workbook zipped again from its measured parts, so that calamine reads no other."""
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as given, zipfile.ZipFile(packed, "w") as fresh:
        parts = {part.filename: part for part in given.infolist()}
        kept = [each for each in parts if each.endswith((".xml", ".rels", "mimetype"))]
        within_limit(sum(parts[each].file_size for each in kept), f"{scan.name}, unpacked")
        for each in sorted(kept, key=lambda each: "sharedstrings" not in each.casefold()):
            with given.open(parts[each]) as part:
                content = part.read(parts[each].file_size)
            if content and not each.endswith("mimetype"):
                scan.part(each, content)
            fresh.writestr(each, _with_errors_as_text(content))
    packed.seek(0)
    return packed


def _with_errors_as_text(part: bytes) -> bytes:
    """calamine reads `#DIV/0!` as an empty cell, and the unit would take a default unnoticed."""
    return _ERROR_TYPE.sub(rb'\1"str"', part).replace(b' office:string-value=""', b"")
