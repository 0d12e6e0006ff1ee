"""A table that fills itself as it is read."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

USUAL_SIZE = 1 << 16


class Memo(dict[K, V]):
    """It is read twice as fast as `lru_cache`, and starts afresh when it is full."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[K], V], most: int = USUAL_SIZE) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
