"""Odds: who wins, how, how soon and at what cost."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from warroom.analysis.odds import Ending, Odds, Spread, Worth
from warroom.cli.draw import gauges, sides
from warroom.engine.events import Outcome, Reason
from warroom.text.wording import counted

NEGLIGIBLE = 0.0005
"""An ending that would print as 0.0% is left out."""


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-12 < chance < NEGLIGIBLE:
        return "<0.1%"
    return ">99.9%" if 1e-12 < 1 - chance < NEGLIGIBLE else f"{chance:.1%}"


def chances(odds: Odds, *, war: bool = False) -> Iterator[RenderableType]:
    first, second, *_ = odds.wins
    wins = Table.grid(padding=(0, 2))
    wins.add_column(overflow="fold")
    wins.add_column(justify="right")
    for side, (name, chance) in enumerate(odds.wins.items()):
        bar = gauges.bar(round(30 * chance), 30, sides.colour(side), 30)
        wins.add_row(sides.named(name, side), Text(percent(chance), "bold"), bar)
    if odds.draw >= NEGLIGIBLE:
        bar = gauges.bar(round(30 * odds.draw), 30, "none", 30)
        wins.add_row("  A draw", Text(percent(odds.draw), "bold"), bar)
    yield from (wins, "")

    length = f"{odds.round_name.capitalize()}s to come", odds.rounds
    ended = _war_endings(odds.endings) if war else endings(odds.endings, (first, second), "Chance")
    yield from (ended, "")
    yield from (spreads(length, odds.losses, odds.loss_name), "")
    yield Text(f"{_method(odds, 'war' if war else 'battle')} {odds.assumes}", "dim")


def endings(shown: Sequence[Ending], names: tuple[str, str], title: str) -> Table:
    rows = (
        (percent(each.chance), Outcome(_side(names, each.winner), each.reason).sentence(names))
        for each in shown
        if each.chance >= NEGLIGIBLE
    )
    return gauges.table((title, "Ending"), rows)


def _war_endings(shown: Sequence[Ending]) -> Table:
    def told(ending: Ending) -> str:
        if ending.winner is None:
            return "A draw."
        last_day = ending.reason is Reason.OUT_OF_TIME
        return f"Victory for {ending.winner}, {'on the last day' if last_day else 'outright'}."

    return gauges.table(("Chance", "Ending"), ((percent(e.chance), told(e)) for e in shown))


def spreads(length: tuple[str, Spread], losses: Mapping[str, Spread], loss_name: str) -> Table:
    named = [length, *((f"{name}: {loss_name} lost", lost) for name, lost in losses.items())]
    rows = ((name, *_spread(spread)) for name, spread in named)
    return gauges.table(("", "Mean", "Median", "8 times in 10"), rows)


def _side(names: tuple[str, str], winner: str | None) -> int | None:
    return None if winner is None else names.index(winner)


def _spread(spread: Spread) -> tuple[str, str, str]:
    mean = f"{spread.mean:,.0f}" if abs(spread.mean) >= 100 else f"{spread.mean:.1f}"
    low, median, high = (
        f"{each:,.1f}".removesuffix(".0") for each in (spread.low, spread.median, spread.high)
    )
    return mean, median, low if low == high else f"{low} to {high}"


def _method(odds: Odds, trial: str) -> str:
    if odds.method == "exact":
        return "These odds are exact."
    within = f"{100 * odds.error:.1f} points"
    sampled = counted(odds.trials, trial)
    return f"Sampled from {sampled}: each chance is within {within} (95% interval)."


def worths(shown: Sequence[Worth]) -> RenderableType:
    if not shown:
        return "This battle has nothing to vary."
    rows = [
        (each.side, each.label, f"{100 * each.change:+.1f}", f"{100 * each.error:.1f}")
        for each in shown
    ]
    columns = ("Side", "What it is worth", "Points of chance", "Give or take")
    kept = 4 if any(each.error for each in shown) else 3
    return gauges.table(columns[:kept], (row[:kept] for row in rows))
