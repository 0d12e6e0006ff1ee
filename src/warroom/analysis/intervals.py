"""How far a share or a difference, measured in sampled battles, can be trusted."""

from math import fsum, sqrt

from msgspec import Struct

Z95 = 1.96


class Share(Struct, frozen=True):
    """A share of the games, and its 95% Wilson interval."""

    share: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.share - self.low, self.high - self.share)


def interval(hits: float, games: int) -> Share:
    if not games:
        return Share(0.5, 0, 1)
    share, pull = hits / games, Z95**2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Share(share, max(centre - reach, 0), min(centre + reach, 1))


def mean_difference(total: float, squares: float, pairs: int, step: float) -> tuple[float, float]:
    """The 95% interval of a mean difference, from the sum of the differences and of their squares.

    It is Student's, with the spread widened as if two more pairs lay `step` from the mean. So a few
    pairs that happen to agree do not pass for certainty.
    """
    mean, freedom = total / pairs, max(pairs - 1, 1)
    variance = (max(squares - total * mean, 0) + 2 * step**2) / freedom
    reach = _student(freedom) * sqrt(variance / pairs)
    return mean - reach, mean + reach


def _student(freedom: int) -> float:
    """The point that 2.5% of Student's distribution lies beyond, by Fisher's series."""
    terms = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534, 0.732898)
    return fsum(term / freedom**power for power, term in enumerate(terms))
