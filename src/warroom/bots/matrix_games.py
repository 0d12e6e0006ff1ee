"""Two sides choosing at once, where one's gain is the other's loss.

An endgame solves thousands of games of a few rows each. HiGHS spends over a millisecond in setting
one up, so the simplex method is written out here, and a test holds it to HiGHS.
"""

from collections.abc import Callable, Sequence

EPSILON = 1e-9

Mix = dict[int, float]
"""The chance of each choice that is ever made, by its number."""


def solve(payoffs: Sequence[Sequence[float]]) -> tuple[float, Mix, Mix]:
    """The game's value to the chooser of rows, and each side's best mix."""
    rows, columns = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))
    table = [[each + shift for each in row] + [1.0] for row in payoffs] + [[-1.0] * columns + [0.0]]
    left, top = [*range(rows)], [*range(rows, rows + columns)]
    # Bland's rule, the lowest label first, cannot cycle.
    while entering := [(top[at], at) for at in range(columns) if table[-1][at] < -EPSILON]:
        column = min(entering)[1]
        ratios = (
            (round(line[-1] / line[column], 11), left[at], at)
            for at, line in enumerate(table[:-1])
            if line[column] > EPSILON
        )
        row = min(ratios)[2]
        _pivot(table, row, column)
        left[row], top[column] = top[column], left[row]
    total = table[-1][-1]
    ours = {label: table[-1][at] / total for at, label in enumerate(top) if label < rows}
    theirs = {label - rows: table[at][-1] / total for at, label in enumerate(left) if label >= rows}
    return 1 / total - shift, _used(ours), _used(theirs)


def _pivot(table: list[list[float]], row: int, column: int) -> None:
    pivot, table[row][column] = table[row][column], 1.0
    lead = table[row] = [each / pivot for each in table[row]]
    for at, line in enumerate(table):
        if at != row and (factor := line[column]):
            line[column] = 0.0
            table[at] = [each - factor * led for each, led in zip(line, lead, strict=True)]


def _used(mix: Mix) -> Mix:
    return {choice: chance for choice, chance in sorted(mix.items()) if chance > EPSILON}


def solve_lazily(
    rows: int, columns: int, payoff: Callable[[int, int], float]
) -> tuple[float, Mix, Mix]:
    """As `solve`, for payoffs from -1 to 1 that are dear to work out: the double oracle method.

    It solves a small part of the game, and adds each side's best reply until neither has one.
    """
    ours, theirs = [0], [0]
    while True:
        value, first, second = solve([[payoff(row, column) for column in theirs] for row in ours])
        first = {ours[at]: chance for at, chance in first.items()}
        second = {theirs[at]: chance for at, chance in second.items()}
        row = _better(rows, second, payoff, value)
        column = _better(columns, first, lambda column, row: -payoff(row, column), -value)
        if row in (None, *ours) and column in (None, *theirs):
            return value, first, second
        ours += [] if row is None or row in ours else [row]
        theirs += [] if column is None or column in theirs else [column]


def _better(
    choices: int, against: Mix, payoff: Callable[[int, int], float], value: float
) -> int | None:
    best = None
    for choice in range(choices):
        if value > 1 - EPSILON:
            break
        hope = 1.0
        for other, chance in against.items():
            hope -= chance * (1 - payoff(choice, other))
            if hope <= value + EPSILON:
                break
        else:
            best, value = choice, hope
    return best
