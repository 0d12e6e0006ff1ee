"""One pass over a workbook's XML, which measures it and notes each sheet's layout.

calamine fills the whole rectangle up to a sheet's last cell, so a few bytes could ask for
gigabytes. This pass keeps no cell's contents.
"""

import re
from posixpath import basename
from xml.parsers import expat

from warroom.files.rosters.layouts import Layout
from warroom.files.rosters.tables import MOST_CELLS
from warroom.files.text import reject, within_limit

DAMAGED = "This is not a whole XLSX or ODS workbook. Save it again, or as CSV."

_REFERENCE = re.compile(r"\$?([A-Z]+)\$?(\d+)")
_TRUE = ("1", "true")
_LINES = ("rows", "columns")


class Scan:
    """Counts the cells and the text that a workbook comes to, with its repeats written out."""

    def __init__(self, name: str) -> None:
        self.name, self.cells, self.text = name, 0, 0
        self.strings: list[int] = []
        self.open: list[str] = []
        self.width = self.height = self.row = self.column = 0
        self.across = self.down = 1
        self.kind = self.result = ""
        self.formula = False
        self.calculated = True
        """False if whatever wrote the workbook left its formulas for a spreadsheet to work out."""
        self._layout, self._columns_declared = Layout(), 0
        self._by_title: dict[str, Layout] = {}
        self._by_file: dict[str, Layout] = {}
        self._links: dict[str, str] = {}
        self._files: dict[str, str] = {}

    def layout(self, title: str) -> Layout:
        """A sheet's layout, found by its title in ODS and by its linked file in XLSX."""
        file = self._files.get(self._links.get(title, ""), "")
        return self._by_title.get(title) or self._by_file.get(file) or Layout()

    def part(self, path: str, content: bytes) -> None:
        self._layout = Layout()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._characters
        parser.EndElementHandler = self._end
        parser.EntityDeclHandler = lambda *declared: reject(self.name, DAMAGED)
        parser.Parse(content, True)
        self._by_file[basename(path).casefold()] = self._layout

    def _start(self, tag: str, given: dict[str, str]) -> None:
        self.open.append(tag := tag.rpartition(":")[2])
        attributes = {key.rpartition(":")[2]: value for key, value in given.items()}
        self._measure(tag, attributes)
        self._note_layout(tag, attributes)

    def _measure(self, tag: str, attributes: dict[str, str]) -> None:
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
            self.column, self.kind = self.column + self.across, attributes.get("t", "")
            self.formula, self.result = "formula" in attributes, attributes.get("value-type", "")
            if "r" in attributes:
                self.row, self.column = self._place(attributes["r"])
            if any("value" in key or key == "formula" for key in attributes):
                self._fill(len(attributes.get("string-value", "")))
        elif tag in ("v", "is", "p", "s", "f"):
            self.formula |= tag == "f"
            self.result = self.result or ("text" if tag in ("is", "p") else "")
            self._fill(abs(int(attributes.get("c", 0))))

    def _note_layout(self, tag: str, attributes: dict[str, str]) -> None:
        layout = self._layout
        if tag in ("row", "table-row") and _is_hidden(attributes):
            layout.hidden_rows.append(range(self.row - self.down, self.row))
        elif tag == "col" and _is_hidden(attributes):
            layout.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))
        elif tag == "table-column":
            first = self._columns_declared
            self._columns_declared += int(attributes.get("number-columns-repeated", 1))
            if _is_hidden(attributes):
                layout.hidden_columns.append(range(first, self._columns_declared))
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            (top, left), (bottom, right) = self._place(corners[0]), self._place(corners[-1])
            layout.merges.append((range(top - 1, bottom), range(left - 1, right)))
        elif tag == "table-cell":
            down, across = (int(attributes.get(f"number-{e}-spanned", 1)) for e in _LINES)
            top, left = self.row - self.down, self.column - self.across
            if down * across > 1:
                layout.merges.append((range(top, top + down), range(left, left + across)))
        elif tag == "table" and "spreadsheet" in self.open:
            self._layout = self._by_title[attributes.get("name", "")] = Layout()
            self._columns_declared = 0
        elif tag == "sheet":
            self._links[attributes.get("name", "")] = attributes.get("id", "")
        elif tag == "Relationship" and attributes.get("Type", "").endswith("/worksheet"):
            self._files[attributes["Id"]] = basename(attributes["Target"]).casefold()
        elif tag == "calcPr":
            self.calculated = attributes.get("fullCalcOnLoad") not in _TRUE

    def _end(self, _: str) -> None:
        if self.open.pop() in ("c", "table-cell") and self.formula and self.row and self.column:
            place = self.row - self.down, self.column - self.across
            if not self.result and self.kind != "str":
                self._layout.without_result.add(place)
            elif self.result == "0" and self.kind in ("", "n"):
                self._layout.zero_result.add(place)

    def _place(self, reference: str) -> tuple[int, int]:
        """The row and column of a reference such as "B7", counted from 1."""
        if not (found := _REFERENCE.fullmatch(reference.upper())) or len(reference) > 12:
            reject(self.name, DAMAGED)
        column = 0
        for letter in found[1]:
            column = 26 * column + ord(letter) - ord("A") + 1
        return int(found[2]), column

    def _characters(self, text: str) -> None:
        if self.open[-1] == "v":
            self.result = text
        if "si" in self.open[:2]:
            self.strings[-1] += len(text)
        elif self.open[-1] == "v" and self.kind == "s":
            self._fill(self.strings[int(text)])
        elif text.strip():
            self._fill(len(text))

    def _fill(self, characters: int) -> None:
        self.width, self.height = max(self.width, self.column), max(self.height, self.row)
        self.text += characters * self.across * self.down
        within_limit(self.text, f"{self.name}, unpacked")
        if self.cells + self.width * self.height > MOST_CELLS:
            reject(self.name, f"The limit is {MOST_CELLS:,} cells. Clear those far from the army.")


def _is_hidden(line: dict[str, str]) -> bool:
    """Whether a row or column is hidden: by hand, by a filter, by folding or by having no size."""
    return (
        line.get("hidden") in _TRUE
        or line.get("visibility") in ("collapse", "filter")
        or line.get("ht", line.get("width")) in ("0", "0.0")
    )
