import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from warroom.bots.matrix_games import solve, solve_lazily

payoffs = st.sampled_from([-1, -1, -0.5, -1 / 3, 0, 0.2, 1, 1])
games = st.integers(1, 9).flatmap(
    lambda width: st.lists(
        st.lists(payoffs, min_size=width, max_size=width), min_size=1, max_size=9
    )
)


@pytest.mark.slow
@given(games)
@settings(max_examples=150)
def test_both_solvers_find_the_value_that_highs_does_and_mixes_that_hold_it(game):
    matrix = np.array(game)
    rows, columns = matrix.shape
    highs = 1 / linprog(np.ones(rows), A_ub=-(matrix + 2).T, b_ub=-np.ones(columns)).fun - 2
    for value, ours, theirs in (solve(game), solve_lazily(rows, columns, lambda r, c: game[r][c])):
        assert value == pytest.approx(highs, abs=1e-7)
        assert sum(p * matrix[row] for row, p in ours.items()).min() >= highs - 1e-7
        assert sum(p * matrix[:, column] for column, p in theirs.items()).max() <= highs + 1e-7
