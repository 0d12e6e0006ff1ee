"""Two sides choosing at once, where one's gain is the other's loss."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def solve(payoffs: Array) -> tuple[float, Array, Array]:
    """The game's value to the chooser of rows, and each side's best mix of its choices."""
    floors, ceilings = payoffs.min(1), payoffs.max(0)
    row, column = int(floors.argmax()), int(ceilings.argmin())
    if ceilings[column] - floors[row] < 1e-12:
        return float(floors[row]), _only(row, len(floors)), _only(column, len(ceilings))
    from scipy.optimize import linprog

    shift = 1 - payoffs.min()
    rows, columns = payoffs.shape
    best = linprog(np.ones(rows), A_ub=-(payoffs + shift).T, b_ub=-np.ones(columns))
    assert best.x is not None
    ours, theirs = np.maximum(best.x, 0), np.maximum(-best.ineqlin.marginals, 0)
    return float(1 / ours.sum() - shift), ours / ours.sum(), theirs / theirs.sum()


def _only(index: int, size: int) -> Array:
    mix = np.zeros(size)
    mix[index] = 1
    return mix
