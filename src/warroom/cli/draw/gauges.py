"""Panels and their gauges: both armies at a glance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from warroom.cli.draw import sides
from warroom.engine.picture import Bar, Fact, Gauge, Ladder, Panel, Pool, Sheet

BAR = 10
SIDE_BY_SIDE = 76
"""The narrowest terminal in which two panels share a row."""
WIDEST = 120


@dataclass(frozen=True)
class Flow:
    """Short entries in a row, which breaks only between them."""

    entries: Sequence[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        row = Text()
        for entry in self.entries:
            if row and row.cell_len + 2 + entry.cell_len > options.max_width:
                yield row
                row = Text()
            row = Text.assemble(row, "  " * bool(row), entry)
        yield row


def panels(shown: Sequence[Panel], width: int, *, working: bool = False) -> RenderableType:
    """The sides' panels next to each other where they fit, and the field's below."""
    width = min(width, WIDEST)
    ours = [panel for panel in shown if panel.side is not None]
    others = [_frame(panel, width, working) for panel in shown if panel.side is None]
    cramped = any(_sheet_width(gauge) > width // 2 - 4 for each in ours for gauge in each.gauges)
    if len(ours) != 2 or width < SIDE_BY_SIDE or cramped:
        return Group(*(_frame(panel, width, working) for panel in ours), *others)
    row = Table(box=box.ROUNDED, border_style="dim", width=width, expand=True)
    for panel in ours:
        row.add_column(sides.named(panel.title, panel.side), ratio=1, overflow="fold")
    row.add_row(*(gauges(each.gauges, sides.colour(each.side), working=working) for each in ours))
    return Group(row, *others)


def readings(shown: Sequence[Panel]) -> Table:
    """A line to each panel, to leave the screen to a map."""
    return labelled(
        (
            _title(panel),
            Flow([Text.assemble((f"{e.label}: ", "dim"), e.text) for e in panel.gauges if e.text]),
        )
        for panel in shown
    )


def _title(panel: Panel) -> Text:
    return Text(panel.title, "bold") if panel.side is None else sides.named(panel.title, panel.side)


def _sheet_width(gauge: Gauge) -> int:
    if not isinstance(gauge, Sheet):
        return 0
    columns = zip(gauge.columns, *gauge.rows, strict=False)
    return sum(max(map(len, column)) + 2 for column in columns) - 2


def _frame(panel: Panel, width: int, working: bool) -> Frame:
    colour = "none" if panel.side is None else sides.colour(panel.side)
    body = gauges(panel.gauges, colour, working=working)
    return Frame(body, title=_title(panel), title_align="left", border_style=colour, width=width)


def gauges(shown: Sequence[Gauge], colour: str = "none", *, working: bool = False) -> Group:
    rows = (
        (gauge.label, _reading(gauge, colour, working))
        for gauge in shown
        if not isinstance(gauge, Sheet)
    )
    sheets = (sheet(gauge) for gauge in shown if isinstance(gauge, Sheet))
    return Group(labelled(rows), *sheets)


def labelled(rows: Iterable[tuple[str | Text, RenderableType]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(Text(label, "dim") if isinstance(label, str) else label, value)
    return grid


def _reading(gauge: Gauge, colour: str, working: bool) -> Text:
    text = Text()
    if isinstance(gauge, Ladder):
        text = bar(gauge.rung + 1, len(gauge.rungs), colour, min(len(gauge.rungs), BAR)) + " "
    elif isinstance(gauge, Bar | Pool):
        text = bar(gauge.value, gauge.full, colour) + " "
    text.append(gauge.text)
    if working and isinstance(gauge, Fact):
        for step in gauge.working:
            text.append(f"\n  {step}", "dim")
    return text


def bar(value: float, full: float, colour: str, length: int = BAR) -> Text:
    """Anything that is left shows as at least one block."""
    filled = max(0, min(length, ceil(length * value / full - 1e-9))) if full > 0 else 0
    return Text.assemble(("█" * filled, colour), ("░" * (length - filled), "dim"))


def sheet(shown: Sheet) -> Group:
    heading = Text.assemble((shown.label, "dim"), "  " * bool(shown.label), shown.text)
    return Group(*[heading] * bool(heading), table(shown.columns, shown.rows))


def table(columns: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> Table:
    """Columns that hold only numbers are set to the right."""
    rows = list(rows)
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, title in enumerate(columns):
        cells = (str(row[index]) for row in rows if index < len(row))
        numeric = not any(cell.strip("0123456789+-,.%~<> ") for cell in cells)
        drawn.add_column(Text(title), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*row)
    return drawn
