"""How far a few trials show that an answer is better than drill's, rather than luckier."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

NEGLIGIBLE = 0.01
"""A gain that is not worth more work to confirm, where a win is worth 1."""
STANDARD_ERRORS = 1.5
"""The standard errors between a mean gain and the best or worst that it is likely to be."""
NOISE_RATIO = 6
"""Where luck hides how much the answers differ, it is taken to be this many times as large."""


class Lead(NamedTuple):
    """What an answer gains over drill's."""

    discounted: float
    """The mean, less what may be luck or a fault in the rule set's guess at who is winning."""
    at_worst: float
    at_best: float


def leads(worths: Sequence[Sequence[float]]) -> list[Lead]:
    """From each answer's worth, world by world. Drill's comes first, and has met every world.

    Most answers are worse than drill's, so a lead counts for little while the noise is large
    beside the real differences between answers.
    """
    drills, *rivals = worths
    gains = [[ours - drill for ours, drill in zip(each, drills, strict=False)] for each in rivals]
    means, usual = [fmean(each) for each in gains], _usual_variance(gains)
    variances = [_variance(each, usual) for each in gains]
    noises = [variance / len(each) for variance, each in zip(variances, gains, strict=True)]
    real = _variance([0, *means]) - fmean(noises)
    found = [Lead(0, 0, 0)]
    for mean, variance, noise in zip(means, variances, noises, strict=True):
        luck = noise / sqrt(max(real, variance / NOISE_RATIO**2)) if noise else 0
        margin = STANDARD_ERRORS * sqrt(noise)
        found.append(Lead(mean - luck - NEGLIGIBLE / 2, mean - margin, mean + margin))
    return found


def luck_allowance(gains: Sequence[float], usual_variance: float = 0) -> float:
    """How much of their mean to put down to luck, where nothing says how large real gains are."""
    return NOISE_RATIO * sqrt(_variance(gains, usual_variance)) / len(gains)


def _variance(values: Sequence[float], usual: float = 0) -> float:
    """A few values say little of it, so the usual variance stands in for one of them."""
    mean = fmean(values)
    return (usual + fsum((value - mean) ** 2 for value in values)) / len(values)


def _usual_variance(gains: Sequence[Sequence[float]]) -> float:
    """Within one answer's gains. After a single world, all that they differ by may be luck."""
    if freedom := sum(len(each) - 1 for each in gains):
        return fsum(len(each) * _variance(each) for each in gains) / freedom
    return fmean(each[0] ** 2 for each in gains)
