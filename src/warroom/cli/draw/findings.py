"""What a playtest found: one cell in full, and several as a table."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from warroom.analysis import wording
from warroom.analysis.findings import Cell
from warroom.analysis.intervals import Share
from warroom.analysis.playtest import Report
from warroom.analysis.study import Results
from warroom.cli.draw import chances, gauges, sides
from warroom.engine.words import counted

MOST_UNITS = 40


def findings(report: Results) -> Iterator[RenderableType]:
    if len(report.cells) == 1:
        yield from _in_full(report.cells[0], report)
    elif len(report.cells[0].vary) == 1:
        yield from _along_one_axis(report)
    else:
        yield from _across_two(report)
    yield from ("", Text(wording.method(report), "dim"))
    if conclusion := wording.conclusion(report):
        yield from ("", Text(conclusion, "bold"))


def _standings(title: str, wins: Mapping[str, int], scores: Mapping[str, Share]) -> RenderableType:
    rows = (
        (name, f"{wins[name]:,}", f"{score.share:.1%}", wording.span(score))
        for name, score in scores.items()
    )
    return gauges.table((title, "Wins", "Score", "95% interval"), rows)


def _in_full(cell: Cell, report: Report) -> Iterator[RenderableType]:
    games = f"{counted(cell.games, 'game')}, {counted(cell.draws, 'draw')}"
    yield Text.assemble((f"Verdict: {cell.verdict}", "bold"), f" ({games})")
    yield from ("", _standings("Side", cell.wins, cell.scores))
    if cell.bot_scores:
        yield from ("", _standings("Bot", cell.bot_wins, cell.bot_scores))
    if cell.rounds:
        first, second = cell.scores
        length = f"{report.round_name.capitalize()}s", cell.rounds
        yield from ("", chances.endings(cell.endings, (first, second), "Games"))
        yield from ("", chances.spreads(length, cell.losses, report.loss_name))
    if cell.units:
        best = sorted(cell.units, key=lambda each: -each.inflicted)[:MOST_UNITS]
        rows = ((e.side, e.name, f"{e.inflicted:,.1f}", f"{e.lost:.0%}") for e in best)
        titles = ("Side", "Unit", f"{report.loss_name.capitalize()} inflicted", "Lost in")
        yield from ("", gauges.table(titles, rows))
        if more := len(cell.units) - len(best):
            yield Text(f"And {more:,} more, which --json lists.", "dim")
    if cell.read:
        yield from ("", wording.never_fired(cell))


def _along_one_axis(report: Report) -> Iterator[RenderableType]:
    (key,), bot = report.cells[0].vary, report.bots[0]
    rivals = [f"Score of {bot}"] * bool(report.cells[0].bot_scores)
    length = f"{report.round_name.capitalize()}s"
    titles = (key, "Games", f"Score of {wording.scorer(report)}", "95% interval", *rivals)
    rows = (
        (
            wording.spelt(cell.vary[key]),
            f"{cell.games:,}",
            f"{wording.score(cell).share:.1%}",
            wording.span(wording.score(cell)),
            *(f"{cell.bot_scores[bot].share:.1%}" for _ in rivals),
            f"{cell.rounds.mean:.1f}" if cell.rounds else "",
            cell.verdict,
        )
        for cell in wording.in_order(report)
        if cell.games
    )
    yield gauges.table((*titles, length, "Verdict"), rows)


def _across_two(report: Report) -> Iterator[RenderableType]:
    rows, columns, cells = wording.grid(report)
    yield wording.grid_title(report)
    squares = ([Text(row), *(_square(cells.get((row, each))) for each in columns)] for row in rows)
    if overall := wording.overall(report):
        squares = ([*each, Text(overall.get(each[0].plain, ""), "bold")] for each in squares)
    yield from ("", gauges.table(("", *columns, *["Overall"] * bool(overall)), squares), "")
    yield wording.grid_trust(report)


def _square(cell: Cell | None) -> Text:
    if cell is None or not cell.games:
        return Text()
    share = wording.score(cell)
    style = sides.colour(0) if share.low > 0.5 else sides.colour(1) if share.high < 0.5 else ""
    return Text(wording.rounded(cell), style)
