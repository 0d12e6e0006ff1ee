"""A sealed choice in which a rule set can judge every pair of answers at once."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Payoffs(NamedTuple):
    """What each of a side's answers is worth in one imagined world, from -1 to 1."""

    against_each: "NDArray[np.float64]"
    """A row for each answer, and a column for each of the enemy's replies."""
    against_drill: "NDArray[np.float64]"


class Bidding(Protocol):
    """It holds only what the chooser knows."""

    @property
    def answers(self) -> Sequence[Any]: ...

    def payoffs(self, worlds: int, rng: Random) -> Sequence[Payoffs]: ...
