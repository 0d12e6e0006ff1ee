"""A playtest's findings as a spreadsheet and as a chart."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from warroom.analysis.intervals import Share
from warroom.analysis.playtests import key_wording, wording
from warroom.analysis.playtests.findings import Cell, Value
from warroom.analysis.playtests.playtest import Report
from warroom.analysis.playtests.study import Results
from warroom.engine.errors import WarroomError
from warroom.files import comparisons
from warroom.files.drawing.markup import number, pair, tag, text
from warroom.files.rosters import writing
from warroom.text.wording import shortened

if TYPE_CHECKING:
    from warroom.analysis.playtests.wars import WarCell, WarReport

_FIRST, _SECOND, _EVEN = (178, 59, 48), (47, 93, 163), (247, 245, 240)
_INK, _FAINT = "#222", "#ccc"
_LETTER = 7
"""About how wide a letter of a label is."""
_LONGEST = 24


class _Point(NamedTuple):
    value: Value | None
    """None where nothing is varied."""
    score: Share
    tip: str


def to_csv(report: Report) -> bytes:
    """A row to each cell, or in a comparison to each measure."""
    if isinstance(report, Results) and report.comparison:
        return comparisons.to_csv(report.comparison)
    return _spreadsheet([[*_columns(cell)] for cell in wording.in_order(report)])


def wars_to_csv(report: "WarReport") -> bytes:
    return _spreadsheet([[*_war_columns(cell)] for cell in report.cells])


def _war_columns(cell: "WarCell") -> Iterator[tuple[str, Value]]:
    yield from (*cell.vary.items(), ("wars", cell.wars))
    for place, faction in enumerate(cell.factions, 1):
        yield f"side{place}", faction.name
        yield from _share(f"side{place}_wins", faction.wins)
        yield f"side{place}_mean_worth", faction.worth
        yield f"side{place}_mean_losses", faction.losses
    yield from _share("draws", cell.draws)
    yield from (("mean_days", cell.days), ("mean_battles", cell.battles))
    yield from (("mean_sieges", cell.sieges), ("hunger", cell.hunger))


def _spreadsheet(rows: Sequence[Sequence[tuple[str, Value]]]) -> bytes:
    titles = [title for title, _ in rows[0]]
    return writing.to_csv([titles, *([value for _, value in row] for row in rows)])


def _columns(cell: Cell) -> Iterator[tuple[str, Value]]:
    yield from cell.vary.items()
    yield from (("games", cell.games), ("draws", cell.draws), ("failed", cell.failed))
    for place, (name, share) in enumerate(cell.scores.items(), 1):
        yield from ((f"side{place}", name), (f"side{place}_wins", cell.wins[name]))
        yield from _share(f"side{place}_score", share)
        lost = cell.losses.get(name)
        yield f"side{place}_mean_losses", round(lost.mean, 2) if lost else ""
    for name, share in cell.bot_scores.items():
        yield f"{name}_wins", cell.bot_wins[name]
        yield from _share(f"{name}_score", share)
    yield "mean_rounds", round(cell.rounds.mean, 2) if cell.rounds else ""
    yield "verdict", cell.verdict


def _share(title: str, share: Share) -> Iterator[tuple[str, float]]:
    for suffix, value in (("", share.share), ("_low", share.low), ("_high", share.high)):
        yield title + suffix, round(value, 4)


def check_chart(report: Results) -> None:
    """Raises `WarroomError` for a playtest that has no chart. It need not have begun."""
    if report.series and not report.series.unit:
        raise WarroomError("A chart of varied duels follows one unit. Vary UNIT.KEY, or use CSV.")


def chart(report: Results) -> str:
    """A standalone SVG: a line in its 95% band, a heat map for two axes, or a comparison's bars.

    Its classes are for a page that shows it in its own colours.
    """
    check_chart(report)
    if report.comparison:
        return _framed(*comparisons.chart(report.comparison))
    keys, scorer = [*map(key_wording.named, report.cells[0].vary)], wording.scorer(report)
    if report.series and (unit := report.series.unit):
        points = [
            _Point(each.value, each.scores[unit], wording.span(each.scores[unit]))
            for each in wording.trials(report.series)
        ]
        scorer, (width, height, drawing) = unit, _line(points, key_wording.named(report.series.key))
    elif len(keys) == 2:
        width, height, drawing = _heat_map(report)
    else:
        points = [
            _Point(next(iter(cell.vary.values()), None), wording.score(cell), wording.tip(cell))
            for cell in wording.in_order(report)
            if cell.games
        ]
        width, height, drawing = _line(points, "".join(keys))
    return _framed(
        f"Score of {shortened(scorer, _LONGEST)}, with a draw as a half", width, height, drawing
    )


def _framed(title: str, width: float, height: float, drawing: str) -> str:
    width = max(width, 40 + (_LETTER + 2) * len(title))
    paper = tag("rect", "paper", width=width, height=height, fill="#fff")
    heading = tag("text", "", text(title), x=20, y=28, font_size=15, font_weight="bold")
    return tag(
        "svg",
        "",
        tag("title", "", text(title)) + paper + heading + drawing,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="img",
        font_family="system-ui, sans-serif",
        font_size=12,
        fill=_INK,
    )


def _label(words: str, at: complex, anchor: str = "middle", **more: str) -> str:
    return tag("text", "", text(words), x=at.real, y=at.imag, text_anchor=anchor, **more)


def _tip(words: str) -> str:
    return tag("title", "", text(words))


def _line(points: Sequence[_Point], key: str) -> tuple[float, float, str]:
    """Numbers stand at their true distances. Words are no scale, so no line joins them."""
    left, right, top, bottom = 64, 640, 50, 330
    values = [each.value for each in points if not isinstance(each.value, bool | str | None)]
    scaled = len(values) == len(points) > 1
    if scaled:
        shares = [(value - values[0]) / (values[-1] - values[0]) for value in values]
    else:
        shares = [(place + 0.5) / len(points) for place in range(len(points))]
    across = [left + 16 + (right - left - 32) * share for share in shares]

    def at(x: float, share: float) -> complex:
        return complex(x, bottom - (bottom - top) * share)

    def rule(start: complex, end: complex, colour: str, width: float = 1) -> str:
        return tag(
            "path",
            "even" * (colour == _INK),
            d=f"M{pair(start)}L{pair(end)}",
            stroke=colour,
            stroke_width=width,
        )

    parts, colour = [], _tint(1)
    for level in (0, 0.25, 0.5, 0.75, 1):
        parts.append(rule(at(left, level), at(right, level), _INK if level == 0.5 else _FAINT))
        parts.append(_label(f"{level:.0%}", at(left - 8, level) + 4j, "end"))
    placed = [(x, point.score) for x, point in zip(across, points, strict=True)]
    if scaled:
        band = [at(x, s.high) for x, s in placed] + [at(x, s.low) for x, s in reversed(placed)]
        parts.append(tag("polygon", points=" ".join(map(pair, band)), fill=colour, opacity=0.2))
        line = " ".join(pair(at(x, each.share)) for x, each in placed)
        parts.append(tag("polyline", points=line, fill="none", stroke=colour, stroke_width=2))
    free = 0.0
    for (x, share), point in zip(placed, points, strict=True):
        if not scaled:
            parts.append(rule(at(x, share.low), at(x, share.high), _tint(0.7), 6))
        centre = at(x, share.share)
        parts.append(tag("circle", "", _tip(point.tip), cx=x, cy=centre.imag, r=4, fill=colour))
        name = "" if point.value is None else shortened(key_wording.shown(point.value), _LONGEST)
        if x - _LETTER * len(name) / 2 >= free:
            parts.append(_label(name, at(x, 0) + 20j))
            free = x + _LETTER * len(name) / 2 + 6
    about = f"{key} (shaded: 95% interval)".strip()
    parts.append(_label(about, at((left + right) / 2, 0) + 44j))
    return right + 24, bottom + 60, "".join(parts)


def _tint(share: float) -> str:
    """From the second side's colour, through none at a half, to the first side's."""
    full, strength = _FIRST if share > 0.5 else _SECOND, abs(2 * share - 1)
    mixed = (round(even + (end - even) * strength) for even, end in zip(_EVEN, full, strict=True))
    return "#" + "".join(f"{each:02x}" for each in mixed)


def _heat_map(report: Report) -> tuple[float, float, str]:
    rows, columns, cells = wording.grid(report)
    down, across = map(key_wording.named, report.cells[0].vary)
    wide, tall = max(56, 12 + _LETTER * max(len(shortened(each, _LONGEST)) for each in columns)), 32
    left, top = 30 + _LETTER * max(len(shortened(each, _LONGEST)) for each in [*rows, down]), 86
    parts = [
        _label(shortened(down, _LONGEST), complex(left - 8, top - 8), "end", font_weight="bold"),
        _label(across, complex(left, top - 28), "start", font_weight="bold"),
    ]
    for x, column in enumerate(columns):
        parts.append(_label(shortened(column, _LONGEST), complex(left + wide * (x + 0.5), top - 8)))
    for y, row in enumerate(rows):
        parts.append(
            _label(shortened(row, _LONGEST), complex(left - 8, top + tall * y + 20), "end")
        )
        for x, column in enumerate(columns):
            if (cell := cells.get((row, column))) and cell.games:
                parts.append(_square(cell, complex(left + wide * x, top + tall * y), wide, tall))
    bottom, note = top + tall * len(rows), "~ marks a score that cannot be told from even."
    parts.append(_label(note, complex(20, bottom + 24), "start"))
    width = left + max(wide * len(columns), _LETTER * len(across)) + 20
    return width, bottom + 40, "".join(parts)


def _square(cell: Cell, corner: complex, wide: float, tall: float) -> str:
    share = wording.score(cell).share
    size = {"x": corner.real, "y": corner.imag, "width": wide - 2, "height": tall - 2}
    ink = "#fff" if abs(share - 0.5) > 0.38 else _INK
    words = _label(wording.rounded(cell), corner + complex(wide / 2 - 1, 20), fill=ink)
    return tag("g", "", _tip(wording.tip(cell)) + tag("rect", fill=_tint(share), **size) + words)
