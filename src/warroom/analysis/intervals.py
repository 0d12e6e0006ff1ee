"""How far a share of sampled battles can be trusted."""

from math import sqrt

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
