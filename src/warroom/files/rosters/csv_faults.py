"""Cells of a text that were joined by a stray quote, or split by a bare comma."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from warroom.files.rosters.columns import Column
from warroom.files.rosters.tables import Cell, Table, text_at

IsSound = Callable[[Sequence[Cell]], bool]
"""Whether cells, from the first column on, make a unit."""

_REMARKS = re.compile(r"^$|note|remark|comment|descri|special|bemerk|notiz|remarque", re.IGNORECASE)
_CODES = re.compile(r"\b(id|no|nr|code|ref|number)\b|#", re.IGNORECASE)


def swallows_rows(table: Table, row: int, width: int, is_sound: IsSound) -> bool | None:
    """Whether a quote that runs over several lines has taken in rows; None if it may have."""
    quoting, cells = table.quoting[row], table.rows[row]
    if not quoting.closed:
        return True
    inside = str(cells[quoting.column]).count(table.separator)
    if not inside or (inside < width - 1 and len(cells) == width):
        return False
    lines = (line.replace('"', "?").split(table.separator) for line in quoting.lines[:50])
    if sum(map(is_sound, lines)) > 1:
        return True
    return None if inside >= width - 1 else False


class SplitNumbers:
    """Finds where 8,000 or 7,5 without quotes may have become two cells."""

    def __init__(
        self, header: Sequence[str], known: Sequence[Column | None], body: Sequence[Sequence[Cell]]
    ) -> None:
        self.header, self.known, self.body = header, known, body
        self._unlike_the_rest = cache(self._unlike)

    def in_row(self, row: Sequence[Cell]) -> Iterator[int]:
        """The column of each first half."""
        for at in range(min(len(row), len(self.header)) - 1):
            if self._could_join(row, at) and self._is_out_of_place(row, at + 1):
                yield at

    def _could_join(self, row: Sequence[Cell], at: int) -> bool:
        if not (column := self.known[at]) or column.key == "name":
            return False
        decimals = "" if int in column.holds or column.holds & {tuple, list} else r"|\d+,\d\d?"
        joined = f"{text_at(row, at)},{text_at(row, at + 1)}"
        return bool(re.fullmatch(rf"[1-9]\d{{0,2}},\d{{3}}{decimals}", joined))

    def _is_out_of_place(self, row: Sequence[Cell], at: int) -> bool:
        heading, column, digits = self.header[at], self.known[at], text_at(row, at)
        if len(row) > max(len(self.header), self._usual_length):
            return True
        if _CODES.search(heading):
            return False
        if len(digits) == 3 and digits[0] == "0":
            return column is None or column.key != "name"
        if column:
            return bool(column.holds & {tuple, list})
        return bool(_REMARKS.search(heading)) or self._unlike_the_rest(at)

    @cached_property
    def _usual_length(self) -> int:
        """The length of a sound row. It may not be the header's, as some programs add a comma."""
        return min(map(len, self.body))

    def _unlike(self, at: int) -> bool:
        """Whether the other rows end before this column, or have words in it."""
        others = [row for row in self.body if not self._could_join(row, at - 1)]
        texts = [text_at(row, at) for row in others]
        if any(text[:1].isdigit() for text in texts):
            return False
        return any(text[:1].isalpha() for text in texts) or any(len(row) <= at for row in others)
