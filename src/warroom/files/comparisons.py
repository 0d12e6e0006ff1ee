"""A comparison's findings as a spreadsheet and as a chart."""

from warroom.analysis.playtests import change_wording as words
from warroom.analysis.playtests.comparison import Comparison, Direction, MeasureChange
from warroom.files.drawing.markup import tag, text
from warroom.files.rosters import writing
from warroom.text.wording import capitalised

_CLEAR, _UNCLEAR, _INK, _FAINT = "#8a5a12", "#888", "#222", "#ccc"
_LETTER, _LONGEST, _ROW, _TRACK = 7, 40, 26, 240


def to_csv(found: Comparison) -> bytes:
    """A row to each measure."""
    titles = ["measure", "of", found.before, found.after, "change", "low", "high", "verdict"]
    rows = (
        [
            each.measure.value,
            each.of or "",
            *(round(n, 4) for n in (each.before, each.after, each.change, each.low, each.high)),
            each.verdict.value,
        ]
        for each in found.changes
    )
    return writing.to_csv([titles, *rows])


def chart(found: Comparison) -> tuple[str, float, float, str]:
    """Its title, width, height and drawing: each change in its interval, about a line at none."""
    measured, top = words.of_play(found), 50
    left = 30 + _LETTER * max((len(each.label[:_LONGEST]) for each in measured), default=0)
    bottom, middle = top + _ROW * len(measured), left + _TRACK / 2
    parts = [tag("line", x1=middle, x2=middle, y1=top, y2=bottom, stroke=_INK)]
    parts += [_row(each, left, top + _ROW * (at + 0.5)) for at, each in enumerate(measured)]
    note = "Bars are 95% intervals, each on its own scale. Grey is too close to tell."
    parts.append(tag("text", "", text(note), x=20, y=bottom + 24))
    title = f"A: {capitalised(found.before)}. B: {capitalised(found.after)}"
    return title, left + _TRACK + 330, bottom + 40, "".join(parts)


def _row(change: MeasureChange, left: float, y: float) -> str:
    colour = _UNCLEAR if change.verdict is Direction.TOO_CLOSE else _CLEAR
    low, at, high = (left + _TRACK * share for share in words.extent(change))
    means = f"A {words.level(change, change.before)}, B {words.level(change, change.after)}"
    figures = f"{means}: {words.difference(change)} ({words.span(change)})"
    label = text(change.label[:_LONGEST])
    return (
        tag("text", "", label, x=left - 10, y=y + 4, text_anchor="end")
        + tag("line", x1=left, x2=left + _TRACK, y1=y, y2=y, stroke=_FAINT)
        + tag("line", x1=low, x2=high, y1=y, y2=y, stroke=colour, stroke_width=8, opacity=0.4)
        + tag("circle", cx=at, cy=y, r=4, fill=colour)
        + tag("text", "", text(figures), x=left + _TRACK + 14, y=y + 4)
    )
