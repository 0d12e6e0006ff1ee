"""Exact odds in a few milliseconds, for armies with one Morale each and no casualties.

The armies then touch each other only through Morale lost, so a round is a sum of products of two
small matrices, one acting on each side's Morale. The matrices are filled from the rules' own
functions, and a differential test holds the whole to the engine.

An array's axes are the first side's setbacks, the second's, the first side's Morale and the
second's. Morale 0 is broken.
"""

from collections.abc import Mapping
from itertools import product

import numpy as np
from numpy.typing import NDArray

from warroom.engine.forecast import Forecast
from warroom.engine.ladder import FOUR_DF, LEGENDARY
from warroom.engine.seats import SIDES
from warroom.rules.fudge.book import morale
from warroom.rules.fudge.book.ability import fighting_ability
from warroom.rules.fudge.book.morale import BROKEN, can_break
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.book.turn import STALEMATE, ending
from warroom.rules.fudge.scenario.model import Options, Scenario

Array = NDArray[np.float64]

RUNGS = LEGENDARY - BROKEN + 1
PLAIN, TRIUMPH, SETBACK = FALLS = range(3)


def _shifts() -> Array:
    """[levels lost, heartened] takes a standing army's Morale to its Morale after the round."""
    shifts = np.zeros((RUNGS + 1, 2, RUNGS, RUNGS))
    for lost, heartened, rung in product(range(RUNGS + 1), (0, 1), range(1, RUNGS)):
        after = morale.morale_after(rung + BROKEN, lost, bool(heartened)) - BROKEN
        shifts[lost, heartened, rung, max(after, 0)] = 1
    return shifts


_SHIFTS = _shifts()


def _blows(ability: int, options: Options) -> Array:
    """[setbacks, how its dice fell, whether the enemy is heartened] acts on the enemy's Morale.

    Setbacks are counted until the army is harmless; more change nothing.
    """
    rows = []
    while True:
        last = not (can_break(ability) and options.criticals)
        row = np.zeros((len(FALLS), RUNGS + 1))
        for roll, chance in FOUR_DF.chances.items():
            fall = TRIUMPH if morale.triumph(roll, options) else PLAIN
            fall = SETBACK if morale.setback(roll, options) and not last else fall
            row[fall, min(morale.morale_lost(ability + roll), RUNGS)] += chance
        rows.append(row)
        if last:
            return np.tensordot(np.array(rows), _SHIFTS, 1)
        ability -= 1


class _Round:
    def __init__(self, abilities: list[int], options: Options) -> None:
        first, second = (_blows(ability, options) for ability in abilities)
        heartened = [int(fall == TRIUMPH) for fall in FALLS]
        # Each is [the attacker's setbacks, the first side's fall, the second's].
        self.on_second = first[:, :, heartened]
        self.on_first = second[:, :, heartened].transpose(0, 2, 1, 4, 3).copy()
        self.shape = (len(first), len(second), RUNGS, RUNGS)
        self.fighting = np.zeros(self.shape)
        self.fighting[:, :, 1:, 1:] = 1
        lowest = (ability - rows + 1 for ability, rows in zip(abilities, self.shape, strict=False))
        if not any(map(can_break, lowest)):
            self.fighting[-1, -1] = 0

    def play(self, chances: Array) -> Array:
        """The chances after one more round."""
        falls = self.on_first[None] @ chances[:, :, None, None] @ self.on_second[:, None]
        after: Array = falls[:, :, :SETBACK, :SETBACK].sum((2, 3))
        after[1:] += falls[:-1, :, SETBACK, :SETBACK].sum(2)
        after[:, 1:] += falls[:, :-1, :SETBACK, SETBACK].sum(2)
        after[1:, 1:] += falls[:-1, :-1, SETBACK, SETBACK]
        return after

    def visits(self, start: Array) -> Array:
        """How many rounds are expected to begin in each position.

        Setbacks are never undone, so each pair of counts is a small linear system of its own.
        """
        rows, columns, standing = *self.shape[:2], RUNGS - 1
        size = standing * standing
        ours = self.on_first[:, :SETBACK, :SETBACK, 1:, 1:].reshape(columns, -1, size)
        theirs = self.on_second[:, :SETBACK, :SETBACK, 1:, 1:].reshape(rows, -1, size)
        theirs = theirs.reshape(rows, -1, standing, standing).swapaxes(2, 3).reshape(theirs.shape)
        arriving = np.zeros((rows + 1, columns + 1, RUNGS, RUNGS))
        arriving[:-1, :-1] = start
        visits, identity = np.zeros(self.shape), np.eye(size)
        for row, column in product(range(rows), range(columns)):
            if not self.fighting[row, column, 1, 1]:
                continue
            stay = (ours[column].T @ theirs[row]).reshape((standing,) * 4).swapaxes(1, 2)
            inflow = arriving[row, column, 1:, 1:].ravel()
            solved = np.linalg.solve(identity - stay.reshape(size, size), inflow)
            visits[row, column, 1:, 1:] = solved.reshape(standing, standing)
            falls = self.on_first[column] @ visits[row, column] @ self.on_second[row]
            arriving[row + 1, column] += falls[SETBACK, PLAIN] + falls[SETBACK, TRIUMPH]
            arriving[row, column + 1] += falls[PLAIN, SETBACK] + falls[TRIUMPH, SETBACK]
            arriving[row + 1, column + 1] += falls[SETBACK, SETBACK]
        return visits


def forecast(starts: Mapping[State, float], scenario: Scenario) -> Forecast | None:
    ability = {each: [fighting_ability(each, side, scenario) for side in SIDES] for each in starts}
    best = [max(pair[side] for pair in ability.values()) for side in SIDES]
    each_round = _Round(best, scenario.options)
    chances = np.zeros(each_round.shape)
    for state, chance in starts.items():
        row, column = (min(best[s] - ability[state][s], chances.shape[s] - 1) for s in SIDES)
        first, second = (army.lead.morale - BROKEN for army in state.armies)
        chances[row, column, first, second] += chance

    visits = each_round.visits(chances)
    result = Forecast(total_rounds=float(visits.sum()))
    ends = (each_round.play(visits) * (1 - each_round.fighting)).sum((0, 1))
    armies = next(iter(starts)).armies
    full = [army.full_morale - BROKEN for army in armies]
    for first, second in np.argwhere(ends).tolist():
        losses = max(full[0] - first, 0), max(full[1] - second, 0)
        outcome = ending([side for side in SIDES if not (first, second)[side]], destroyed=False)
        result.end(outcome, losses, float(ends[first, second]))

    left = whole = float(chances.sum())
    if scenario.siege:  # A siege is counted in days, and a fight takes none.
        result.total_rounds, result.rounds[0] = 0, whole
        # A siege goes on after a stalemate, which this cannot follow.
        return None if result.endings.get(STALEMATE, 0) / whole > 1e-6 else result
    while left > 0.1 * whole - 1e-9:
        chances = each_round.play(chances) * each_round.fighting
        before, left = left, float(chances.sum())
        result.rounds[len(result.rounds) + 1] = before - left
    return result
