"""What a playtest found: one cell in full, and several as a table."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from warroom.analysis.intervals import Share
from warroom.analysis.playtests import wording
from warroom.analysis.playtests.findings import Cell
from warroom.analysis.playtests.playtest import Report
from warroom.analysis.playtests.pricing import Series, Trial
from warroom.analysis.playtests.study import Results
from warroom.cli.draw import chances, changes, gauges, sides
from warroom.text.wording import counted

MOST_UNITS = 40


def findings(report: Results) -> Iterator[RenderableType]:
    if report.comparison:
        yield from changes.changes(report.comparison)
    elif report.series:
        yield from _series(report.series)
    elif len(report.cells) == 1:
        yield from _in_full(report.cells[0], report)
    elif len(report.cells[0].vary) == 1:
        yield from _along_one_axis(report)
    else:
        yield from _across_two(report)
    yield from ("", Text(wording.method(report), "dim"))
    if conclusion := wording.conclusion(report, typed=True):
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
            wording.as_typed(cell.vary[key]),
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
    overall = wording.overall(report)

    def squares(row: str) -> Iterator[Text]:
        yield Text(row)
        for column in columns:
            cell = cells.get((row, column))
            yield _square(wording.score(cell)) if cell and cell.games else Text()
        if overall:
            yield Text(overall.get(row, ""), "bold")

    titles = ("", *columns, "Overall") if overall else ("", *columns)
    yield from (wording.grid_title(report), "")
    yield from (gauges.table(titles, ([*squares(row)] for row in rows)), "")
    yield wording.grid_margin(report)


def _series(series: Series) -> Iterator[RenderableType]:
    unit, first = series.unit, series.trials[0]

    def squares(trial: Trial) -> Iterator[str | Text]:
        yield wording.as_typed(trial.value)
        yield from map(_square, (trial.against if unit else trial.scores).values())
        if unit:
            yield Text(wording.roughly(trial.scores[unit]), "bold")
            yield wording.span(trial.scores[unit])

    titles = (*first.against, "Overall", "95% interval") if unit else (*first.scores,)
    yield from (wording.series_title(series), "")
    yield gauges.table((series.key, *titles), ([*squares(e)] for e in wording.trials(series)))


def _square(share: Share) -> Text:
    style = sides.colour(0) if share.low > 0.5 else sides.colour(1) if share.high < 0.5 else ""
    return Text(wording.roughly(share), style)
