"""How a battle may end: a tally of chances, or of sampled battles."""

from collections import defaultdict
from dataclasses import dataclass, field

from warroom.engine.events import Outcome


def _weights() -> defaultdict[float, float]:
    return defaultdict(float)


@dataclass
class Forecast:
    endings: defaultdict[Outcome, float] = field(default_factory=lambda: defaultdict(float))
    losses: tuple[defaultdict[float, float], defaultdict[float, float]] = field(
        default_factory=lambda: (_weights(), _weights())
    )
    """Each side's losses at the end, counted from the battle's start."""
    rounds: defaultdict[float, float] = field(default_factory=_weights)
    """Rounds still to be fought. It may stop short once nine tenths of the weight are in."""
    total_rounds: float = 0
    """The weighted sum of all lengths, the longest included."""

    def end(self, outcome: Outcome, losses: tuple[float, float], weight: float) -> None:
        self.endings[outcome] += weight
        self.losses[0][losses[0]] += weight
        self.losses[1][losses[1]] += weight

    def last(self, rounds: int, weight: float) -> None:
        self.rounds[rounds] += weight
        self.total_rounds += rounds * weight

    def include(self, other: "Forecast", after: int = 0) -> None:
        """Adds the battles of another tally, which began `after` so many rounds."""
        for outcome, weight in other.endings.items():
            self.endings[outcome] += weight
            self.total_rounds += after * weight
        for ours, theirs in zip(self.losses, other.losses, strict=True):
            for lost, weight in theirs.items():
                ours[lost] += weight
        for rounds, weight in other.rounds.items():
            self.rounds[after + rounds] += weight
        self.total_rounds += other.total_rounds
