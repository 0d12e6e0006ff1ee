"""What a playtest found: one cell in full, and several as a table."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from warroom.analysis.balance import Balance
from warroom.analysis.findings import Cell
from warroom.analysis.intervals import Share
from warroom.analysis.playtest import Report
from warroom.cli.draw import chances, gauges, sides
from warroom.engine.words import counted, listed
from warroom.files import playtests
from warroom.files.playtests import spelt

MOST_UNITS = 40


def findings(report: Report) -> Iterator[RenderableType]:
    if len(report.cells) == 1:
        yield from _in_full(report.cells[0], report)
    elif len(report.cells[0].vary) == 1:
        yield from _along_one_axis(report)
    else:
        yield from _across_two(report)
    first, second = report.bots
    players = (
        f"{first} and {second} changing sides" if first != second else f"{first} on both sides"
    )
    games = counted(sum(each.games for each in report.cells), "game")
    how = f"{games} in {report.seconds:.1f} s, with {players}, from --seed {report.seed}."
    yield from ("", Text(f"A score counts a draw as a half. {how}", "dim"))


def _interval(share: Share) -> str:
    return f"{share.low:.1%} to {share.high:.1%}"


def _standings(title: str, wins: Mapping[str, int], scores: Mapping[str, Share]) -> RenderableType:
    rows = (
        (name, f"{wins[name]:,}", f"{score.share:.1%}", _interval(score))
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
        unused = listed(cell.never_fired) or "none"
        yield from ("", f"Rules that never fired in {counted(cell.read, 'game')} read: {unused}.")


def _along_one_axis(report: Report) -> Iterator[RenderableType]:
    (key,), bot = report.cells[0].vary, report.bots[0]
    rivals = [f"Score of {bot}"] * bool(report.cells[0].bot_scores)
    length = f"{report.round_name.capitalize()}s"
    titles = (key, "Games", f"Score of {playtests.scorer(report)}", "95% interval", *rivals)
    rows = (
        (
            spelt(cell.vary[key]),
            f"{cell.games:,}",
            f"{playtests.score(cell).share:.1%}",
            _interval(playtests.score(cell)),
            *(f"{cell.bot_scores[bot].share:.1%}" for _ in rivals),
            f"{cell.rounds.mean:.1f}" if cell.rounds else "",
            cell.verdict,
        )
        for cell in playtests.in_order(report)
        if cell.games
    )
    yield gauges.table((*titles, length, "Verdict"), rows)


def _across_two(report: Report) -> Iterator[RenderableType]:
    rows, columns, cells = playtests.grid(report)
    down, across = report.cells[0].vary
    yield f"Score of {playtests.scorer(report)}: {down} down the side, {across} along the top."
    squares = ([Text(row), *(_square(cells.get((row, each))) for each in columns)] for row in rows)
    yield from ("", gauges.table(("", *columns), squares), "")
    widest = max(playtests.score(cell).margin for cell in report.cells)
    yield f"Each is within {100 * widest:.0f} points (95% interval); ~ is too close to tell."


def _square(cell: Cell | None) -> Text:
    if cell is None or not cell.games:
        return Text()
    share = playtests.score(cell)
    style = sides.colour(0) if share.low > 0.5 else sides.colour(1) if share.high < 0.5 else ""
    return Text(playtests.rounded(cell), style)


def balance(found: Balance, report: Report) -> Text:
    scores = f"{playtests.scorer(report)} scores {found.score.share:.1%} ({_interval(found.score)})"
    if found.even:
        return Text(f"Even at {found.key}={found.value}, where {scores}.", "bold")
    return Text(
        f"No value tried is even. At {found.key}={found.value}, the nearest, {scores}.", "bold"
    )
