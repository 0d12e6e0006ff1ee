"""What calamine does not tell of a sheet: hidden lines, merges, and formulas with no result."""

from dataclasses import dataclass, field
from itertools import product

from warroom.files.rosters.tables import MOST_COLUMNS, Place, Table


@dataclass
class Layout:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each."""
    without_result: set[Place] = field(default_factory=set)
    zero_result: set[Place] = field(default_factory=set)
    """Formulas that give 0, which some programs store in place of a result."""

    def add_to(self, table: Table, calculated: bool) -> None:
        """Records this layout in the table. Raises ValueError if merges overlap."""
        table.uncalculated = self.without_result | (set() if calculated else self.zero_result)
        for row, column in table.uncalculated:
            table.rows += [[] for _ in range(row + 1 - len(table.rows))]
            table.rows[row] += [""] * (column + 1 - len(table.rows[row]))
            table.rows[row][column] = "="
        height = len(table.rows)
        width = min(max(map(len, table.rows), default=0), MOST_COLUMNS)
        table.hidden_rows = {row for rows in self.hidden_rows for row in _below(rows, height)}
        table.hidden_columns = self.hidden_columns
        for rows, columns in self.merges:
            if not (across := _below(columns, width)):
                continue
            for place in product(_below(rows, height), across):
                if place in table.merged:
                    raise ValueError("Merged cells overlap")
                table.merged[place] = rows.start, columns.start


def _below(numbers: range, limit: int) -> range:
    return range(max(numbers.start, 0), min(numbers.stop, limit))
