"""Hooks that make the odds exact or quick, and the changes that `odds --what-if` weighs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from warroom.engine.forecast import Forecast
from warroom.engine.seats import Side

S = TypeVar("S")


class WhatIf(Struct, Generic[S], frozen=True):
    """The state with one thing changed, to see what that thing is worth to a side."""

    side: Side
    label: str
    state: S
    removes: bool = False
    """The thing is there now and `state` lacks it, rather than the other way round."""


class Odds(Generic[S]):
    trials: int = 10_000
    """The most battles that sampled odds fight by default; fewer where a battle is slow."""

    def essence(self, state: S) -> S | None:
        """The state without what cannot bear on the ending, so that equal positions merge.

        None says that the states ahead are too many for exact odds.
        """
        return None

    def foreseeable(self, state: S) -> bool:
        """Whether `forecast` can take over from this state."""
        return False

    def forecast(self, starts: Mapping[S, float]) -> Forecast | None:
        """A fast path to exact odds, from several states with their chances. None declines."""
        return None

    def samples_in_batches(self, state: S) -> bool:
        """Whether `batches` can take over from this state, and from the end of its beat."""
        return False

    def batches(self, starts: Mapping[S, float], seed: int, most: int) -> Iterator[Forecast]:
        """A fast path to sampled odds between `drill` players: tallies of `most` battles in all.

        It declines by giving none.
        """
        return iter(())

    def what_ifs(self, state: S) -> Sequence[WhatIf[S]]:
        return ()
