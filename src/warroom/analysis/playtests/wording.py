"""How a playtest's findings are set out and worded, wherever they are shown."""

from collections.abc import Iterator

from warroom.analysis.intervals import Share
from warroom.analysis.playtests import change_wording, key_wording
from warroom.analysis.playtests.balance import Balance
from warroom.analysis.playtests.findings import Cell, Value
from warroom.analysis.playtests.playtest import Report
from warroom.analysis.playtests.pricing import Price, Series, Trial, pooled
from warroom.analysis.playtests.study import Results
from warroom.analysis.playtests.variation import COMPARED, DUEL
from warroom.text.wording import counted, listed

FEW_GAMES = 30
"""Fewer give no pace to go by, and two cells may well come out alike by chance."""
UNFIRED = "Some of these may be impossible with this scenario's options and units."


def as_typed(value: Value) -> str:
    """A varied value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def score(cell: Cell) -> Share:
    """The first side's, with a draw as a half."""
    return next(iter(cell.scores.values()))


def scorer(report: Report) -> str:
    """Whose score that is. In a grid of unit against unit it differs from cell to cell."""
    names = {next(iter(cell.scores)) for cell in report.cells}
    return names.pop() if len(names) == 1 else f"each {next(iter(report.cells[0].vary))}"


def in_order(report: Report) -> list[Cell]:
    """Along one axis of numbers, lowest first; otherwise as they were asked for."""
    numbers = [position(cell) for cell in report.cells]
    if None in numbers:
        return [*report.cells]
    return sorted(report.cells, key=lambda cell: position(cell) or 0)


def position(cell: Cell) -> float | None:
    """Where the cell stands along one axis of numbers."""
    values = [*cell.vary.values()]
    if len(values) == 1 and not isinstance(values[0], bool | str):
        return values[0]
    return None


def grid(report: Report) -> tuple[list[str], list[str], dict[tuple[str, str], Cell]]:
    """Two axes: the rows' values, the columns' values, and the cell where each pair meets."""
    cells = {}
    for cell in report.cells:
        row, column = map(as_typed, cell.vary.values())
        cells[row, column] = cell
    rows, columns = ([*dict.fromkeys(place[axis] for place in cells)] for axis in (0, 1))
    return rows, rows if {*rows} == {*columns} else columns, cells


def rounded(cell: Cell) -> str:
    return roughly(score(cell))


def roughly(share: Share) -> str:
    """With a ~ where it cannot be told from a half."""
    return "~" * (share.low <= 0.5 <= share.high) + f"{share.share:.0%}"


def _is_duel(cell: Cell) -> bool:
    return tuple(cell.vary) == DUEL


def overall(report: Report) -> dict[str, str]:
    """In duels, each unit's score in all of its games, from both sides. Otherwise empty."""
    shares = pooled([cell for cell in report.cells if cell.games and _is_duel(cell)])
    return {kind: f"{roughly(s)} ({s.low:.0%} to {s.high:.0%})" for kind, s in shares.items()}


def about(cell: Cell) -> str:
    if COMPARED in cell.vary:
        return str(cell.vary[COMPARED])
    values = [key_wording.setting(key, value) for key, value in cell.vary.items()]
    if tuple(cell.vary)[-len(DUEL) :] == DUEL:
        values = [" against ".join(cell.scores), *values[: -len(DUEL)]]
    return ", ".join(values)


def span(share: Share) -> str:
    return f"{share.low:.1%} to {share.high:.1%}"


def tip(cell: Cell) -> str:
    told = f"{score(cell).share:.1%} ({span(score(cell))}) of {counted(cell.games, 'game')}"
    return f"{about(cell)}: {told}" if cell.vary else told


def grid_title(report: Report) -> str:
    if _is_duel(report.cells[0]):
        mean = "Overall is its mean from both sides: if clearly over 50%, it may be too cheap."
        return f"Score of the unit down the side against the one along the top. {mean}"
    down, across = map(key_wording.named, report.cells[0].vary)
    return f"Score of {scorer(report)}. Down the side, {down}. Along the top, {across}."


def grid_margin(report: Report) -> str:
    widest = max((score(cell).margin for cell in report.cells if cell.games), default=0.5)
    return (
        f"Each square is within {100 * widest:.0f} points (95% interval); ~ is too close to tell."
    )


def never_fired(cell: Cell) -> str:
    read = f"{counted(cell.read, 'game')} read"
    if not cell.never_fired:
        return f"Every rule fired in the {read}."
    return f"Rules that never fired in the {read}: {listed(cell.never_fired)}. {UNFIRED}"


def method(report: Report) -> str:
    first, second = report.bots
    players = (
        f"{first} and {second} changing sides" if first != second else f"{first} on both sides"
    )
    games = counted(sum(each.games for each in report.cells), "game")
    how = f"{games} in {report.seconds:.1f} s, with {players}, from seed {report.seed}."
    return f"A score counts a draw as a half. {how}"


def time_left(results: Results, planned: int) -> str:
    """Empty until there is a pace to go by, and in a search, whose length nobody knows."""
    played = sum(each.games for each in results.cells)
    if results.balance or results.price or played < FEW_GAMES or results.seconds < 5:
        return ""
    minutes = round(results.seconds * (planned - played) / played / 60)
    if minutes > 120:
        return f"About {counted(round(minutes / 60), 'hour')} to go."
    return f"About {counted(minutes, 'minute')} to go." if minutes else "Under a minute to go."


def conclusion(results: Results, typed: bool = False) -> str:
    """What the cells say together, if anything. `typed` gives a key as `--vary` takes it."""
    if results.price and results.series:
        return _price(results, results.series, results.price)
    if results.comparison:
        return change_wording.conclusion(results.comparison)
    first, *others = results.cells
    alike = all(each.endings == first.endings and each.rounds == first.rounds for each in others)
    if others and alike and results.complete and first.games >= FEW_GAMES:
        return "These values made no difference to who won, how, or how soon."
    return _balance(results, results.balance, typed) if results.balance else ""


def _balance(results: Results, found: Balance, typed: bool) -> str:
    worded = found.reads != str(found.value)
    if typed:
        at = f"{found.key}={found.value}" + f" ({found.reads})" * worded
    else:
        at = key_wording.setting(found.key, found.reads if worded else found.value)
    scores = f"{scorer(results)} scores {found.score.share:.1%} ({span(found.score)})"
    if not results.complete:
        return f"The nearest to even so far is {at}, where {scores}."
    if found.even and results.cells[found.cell].games < FEW_GAMES:
        return f"The nearest to even is {at}, where {scores}. Play more games to be sure."
    if found.even:
        return f"Even at {at}, where {scores}."
    return f"No value tried is even. At {at}, the nearest, {scores}."


def trials(series: Series) -> list[Trial]:
    """Those that have begun: numbers lowest first, and words as they were asked for."""
    begun = [each for each in series.trials if each.games]
    if any(isinstance(each.value, bool | str) for each in begun):
        return begun
    return sorted(begun, key=lambda each: float(each.value))


def duel_places(report: Report) -> dict[tuple[Value, ...], int]:
    """Each cell that has begun, by its value, its first side's kind and its second's."""
    return {(*cell.vary.values(),): place for place, cell in enumerate(report.cells) if cell.games}


def series_title(series: Series) -> str:
    how = f"at {series.points:,} points a side. ~ is too close to tell from even."
    if series.unit is None:
        return f"Each unit's score against all of the others, {how}"
    return f"Score of {series.unit} against each other kind, {how}"


def _price(results: Results, series: Series, found: Price) -> str:
    about = f"{series.unit}, listed at {counted(found.listed, 'point')}"
    if not results.complete:
        return f"{about}: the nearest to a fair cost so far is {found.fair:,}."
    if not found.even:
        about += f": no cost tried is even, and the nearest is {found.fair:,}."
    else:
        about += f": a fair cost is about {found.fair:,}."
    bounds = {"too cheap": found.too_cheap, "too dear": found.too_dear}
    clear = [f"{fault} at {cost:,}" for fault, cost in bounds.items() if cost is not None]
    if clear:
        about += f" It is clearly {listed(clear)}."
    if series.points < found.listed:
        return f"{about} A side has less to spend than one such unit costs: give it more points."
    if found.even and (not clear or series.trials[0].games < FEW_GAMES):
        return f"{about} Play more games to be sure."
    return about


def failures(report: Report) -> Iterator[str]:
    if failed := sum(cell.failed for cell in report.cells):
        yield f"Errors stopped {failed:,} of the games, which count as draws."
    firsts = {error: game for cell in report.cells for error, game in cell.failures.items()}
    yield from (f"Game {game}: {error}" for error, game in firsts.items())
