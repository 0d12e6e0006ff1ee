"""What a comparison found: a row to each measure."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from warroom.analysis.playtests import change_wording as words
from warroom.analysis.playtests.comparison import Comparison, Direction, MeasureChange
from warroom.cli.draw import gauges
from warroom.text.wording import capitalised


def changes(found: Comparison) -> Iterator[RenderableType]:
    yield from (f"A: {capitalised(found.before)}", f"B: {capitalised(found.after)}", "")
    yield _table("Measure", words.of_play(found))
    if fired := words.firings(found):
        yield from ("", _table("Fired in a game", fired))
    yield from ("", Text(words.method(found), "dim"))


def _table(title: str, measured: Sequence[MeasureChange]) -> RenderableType:
    def row(each: MeasureChange) -> list[str | Text]:
        style = "dim" if each.verdict is Direction.TOO_CLOSE else "bold"
        means = (words.level(each, value) for value in (each.before, each.after))
        change = Text(words.difference(each), style)
        return [
            Text(each.label),
            *means,
            change,
            words.span(each),
            Text(words.verdict(each), style),
        ]

    return gauges.table((title, "A", "B", "Change", "95% interval", "B is"), map(row, measured))
