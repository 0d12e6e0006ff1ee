"""A set-up sheet, as text."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from warroom.cli.draw import gauges, sides
from warroom.files.set_up import SetUp


def sheet(shown: SetUp) -> Iterator[RenderableType]:
    yield Text(f"{shown.name}: set-up sheet", "bold")
    yield from map(Text, shown.notes)
    for part in shown.parts:
        yield ""
        yield Text(part.title, "bold") if part.side is None else sides.named(part.title, part.side)
        if part.notes:
            yield Text(" \N{MIDDLE DOT} ".join(part.notes))
        if part.rows:
            yield gauges.table(part.columns, part.rows)
