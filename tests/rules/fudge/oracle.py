"""The battle written a second time, for icepool, sharing no code with the rules.

An army is (ability, morale). The odds are the first's wins, the second's, and draws.
"""

from collections import Counter
from functools import cache, partial

import icepool

FOUR_DF = 4 @ icepool.Die([-1, 0, 1])


def one_round(criticals, a, m, b, n):
    def after(ability, morale, roll, enemy_result):
        lost = 1 + enemy_result // 3 if enemy_result >= 0 else 0
        morale = min(4, morale - lost + (criticals and roll == 4))
        return max(-5, ability - (criticals and roll == -4)), morale

    def fall(x, y):
        (c, p), (d, q) = after(a, m, x, b + y), after(b, n, y, a + x)
        return (c, p, d, q) if min(p, q) >= -3 else (0, -4 * (p < -3), 0, -4 * (q < -3))

    return (a, m, b, n) if min(m, n) < -3 else icepool.map(fall, FOUR_DF, FOUR_DF)


def winner(a, m, b, n):
    return 0 if n < -3 <= m else 1 if m < -3 <= n else 2


def icepool_odds(first, second, criticals):
    """A hundred rounds, in exact fractions."""
    start = icepool.Die([(*first, *second)])
    end = start.map(partial(one_round, criticals), star=True, repeat=100).map(winner, star=True)
    return [float(end.probability(each)) for each in range(3)]


def converged_odds(first, second, criticals):
    """Icepool's own round, followed to the very end. Fractions take half a minute for that."""

    @cache
    def ends(state):
        if min(state[1::2]) < -3 or max(state[::2]) < -4:
            return None
        die = one_round(criticals, *state)
        return [(after, ways / die.denominator()) for after, ways in die.items()]

    odds, going = [0, 0, 0], {(*first, *second): 1.0}
    while going:
        before, going = going, Counter()
        for state, chance in before.items():
            if (moves := ends(state)) is None:
                odds[winner(*state)] += chance
            elif chance > 1e-15:
                for after, share in moves:
                    going[after] += chance * share
    return odds
