"""A mix of sealed answers that does well against drill, and gives little to one who knows it."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warroom.engine.bidding import Bidding, Payoffs

Floats = NDArray[np.float64]

FEWEST_WORLDS, WORLDS_AN_EFFORT = 8, 12
DRILL_WEIGHT = 0.3
"""How far the enemy is expected to be drill, rather than one who has learned the mix."""
LOOSENESS = 0.025
"""An answer that is worse by so much is made e times less often, by either side."""
STEPS = 200
_NO_REPLY = 9.0
"""Fills out a world that has fewer replies than another. No enemy would choose it."""


def mixed_bid(bidding: Bidding, effort: float, rng: Random) -> tuple[Any, float]:
    """An answer drawn from the mix, and its share of that mix."""
    worlds = bidding.payoffs(FEWEST_WORLDS + round(WORLDS_AN_EFFORT * effort), rng)
    mix = guarded_mix(worlds).tolist()
    (place,) = rng.choices(range(len(mix)), mix)
    return bidding.answers[place], mix[place]


def guarded_mix(worlds: Sequence[Payoffs]) -> Floats:
    """One mix for all the worlds, against an enemy who knows both it and the true world.

    This is smooth fictitious play: the enemy replies to the mix, and the mix moves towards what
    has done best against the replies so far.
    """
    answers = len(worlds[0].against_drill)
    widest = max(each.against_each.shape[1] for each in worlds)
    tables = np.full((len(worlds), widest, answers), _NO_REPLY)
    for table, world in zip(tables, worlds, strict=True):
        table[: world.against_each.shape[1]] = world.against_each.T
    by_reply = tables.reshape(-1, answers)
    against_drill = DRILL_WEIGHT * np.mean([each.against_drill for each in worlds], axis=0)
    worths: Floats = np.zeros(answers)
    mean: Floats = np.zeros(answers)
    for step in range(STEPS):
        mix = _favouring(worths)
        mean += (mix - mean) * 3 / (step + 3)
        replies = _favouring(-(by_reply @ mix).reshape(len(worlds), widest)).ravel()
        against_reader = (1 - DRILL_WEIGHT) / len(worlds) * (replies @ by_reply)
        worths += (against_drill + against_reader - worths) * 2 / (step + 12)
    return mean


def _favouring(worths: Floats) -> Floats:
    weights = np.exp((worths - worths.max(axis=-1, keepdims=True)) / LOOSENESS)
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares
