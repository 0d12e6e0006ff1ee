"""The most that any player can score against `random` in a mirrored Fudge battle.

The battle is written here a second time, sharing no code with the rules, and solved by dynamic
programming. Kills are shares of one's own number, so of the troops only one's share of all who
are left matters; it is kept on a grid. Kills are not rounded, and setbacks stop counting at two.

A table of scores has the axes: our setbacks, theirs, our Morale (0 is broken), theirs, our share.
"""

from collections import Counter
from itertools import product

import numpy as np

import warroom
from benchmarks.fudge import mirrored

SHARES = np.linspace(0, 1, 101)
SETBACKS, RUNGS = 3, 9
MANOEUVRES = 0.5, 1, 2
FACTORS = 0.25, 0.5, 1, 2, 4


def blows(ability, setbacks):
    """The chance of each (Morale levels taken, share slain, Morale gained, setbacks after)."""
    chances = Counter()
    for roll in map(sum, product((-1, 0, 1), repeat=4)):
        result = ability - setbacks + roll
        levels = 1 + result // 3 if result >= 0 else 0
        slain = 0.05 * sum(result >= least for least in (-1, 1, 3, 5))
        chances[levels, slain, roll == 4, min(setbacks + (roll == -4), SETBACKS - 1)] += 1 / 81
    return chances


def one_round(scores, ability, setbacks, factor):
    """The score to be expected from a round whose casualties are multiplied by `factor`."""
    expected, standing = 0, np.arange(1, RUNGS)
    pairs = product(*(blows(ability, each).items() for each in setbacks))
    for ((dealt, kills, cheer, mine), p), ((taken, losses, jeer, yours), q) in pairs:
        ours = np.maximum(SHARES - factor * losses * (1 - SHARES), 0)
        theirs = np.maximum(1 - SHARES - factor * kills * SHARES, 0)
        rows = np.clip(standing - taken + cheer, 0, RUNGS - 1)
        columns = np.clip(standing - dealt + jeer, 0, RUNGS - 1)
        place = ours / np.maximum(ours + theirs, 1e-12) * (len(SHARES) - 1)
        below = np.minimum(place.astype(int), len(SHARES) - 2)
        ahead = scores[mine, yours][rows][:, columns]
        going = ahead[..., below] * (below + 1 - place) + ahead[..., below + 1] * (place - below)
        we_stand = (rows > 0)[:, None, None] & (ours > 0)
        they_stand = (columns > 0)[:, None] & (theirs > 0)
        ended = 0.5 + 0.5 * we_stand - 0.5 * they_stand
        expected += p * q * np.where(we_stand & they_stand, going, ended)
    return expected


def ceiling(ability, morale):
    """The score of the best manoeuvre in every position, where a win is 1 and a draw a half."""
    scores = np.full((SETBACKS, SETBACKS, RUNGS, RUNGS, len(SHARES)), 0.5)
    for setbacks in product(reversed(range(SETBACKS)), repeat=2):
        table, change = scores[setbacks][1:, 1:], 1
        while change > 1e-4:
            after = {each: one_round(scores, ability, setbacks, each) for each in FACTORS}
            against_random = [sum(after[a * b] for b in MANOEUVRES) / 3 for a in MANOEUVRES]
            best = np.max(against_random, 0)
            change, table[:] = abs(best - table).max(), best
    return scores[0, 0, morale + 4, morale + 4, len(SHARES) // 2]


if __name__ == "__main__":
    battle = mirrored()
    side = battle.sides[0]
    print(f"the best possible player scores {ceiling(side.ability, side.morale):.1%}")
    odds = warroom.odds(battle, bots="drill,random", trials=10_000)
    drill = odds.wins[side.name] + odds.draw / 2
    print(f"drill scores {drill:.1%}, within {odds.error:.1%}, in {odds.trials:,} battles")
