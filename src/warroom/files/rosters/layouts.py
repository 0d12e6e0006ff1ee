"""What calamine does not tell of a sheet: hidden lines, merges, and formulas with no result."""

from dataclasses import dataclass, field
from itertools import product

from warroom.files.rosters.pages import MOST_COLUMNS, Page, Place


@dataclass
class Layout:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each."""
    without_result: set[Place] = field(default_factory=set)
    zero_result: set[Place] = field(default_factory=set)
    """Formulas that give 0, which some programs store in place of a result."""

    def add_to(self, page: Page, calculated: bool) -> None:
        """Raises ValueError if merges overlap."""
        page.uncalculated = self.without_result | (set() if calculated else self.zero_result)
        for row, column in page.uncalculated:
            page.rows += [[] for _ in range(row + 1 - len(page.rows))]
            page.rows[row] += [""] * (column + 1 - len(page.rows[row]))
            page.rows[row][column] = "="
        height = len(page.rows)
        width = min(max(map(len, page.rows), default=0), MOST_COLUMNS)
        page.hidden_rows = {row for rows in self.hidden_rows for row in _below(rows, height)}
        page.hidden_columns = self.hidden_columns
        for rows, columns in self.merges:
            if not (across := _below(columns, width)):
                continue
            for place in product(_below(rows, height), across):
                if place in page.merged:
                    raise ValueError("Merged cells overlap")
                page.merged[place] = rows.start, columns.start


def _below(numbers: range, limit: int) -> range:
    return range(max(numbers.start, 0), min(numbers.stop, limit))
