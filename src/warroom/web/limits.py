"""What one token may ask of the server. Past a limit it is refused, and no other token is."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from warroom.engine.errors import WarroomError

SOCKETS, WAITING = 64, 64
REQUESTS_A_SECOND, BURST_SECONDS = 100, 5
"""A token that has been quiet may make so many seconds' requests at once."""
HEAVY = 5
"""A request for a report, cards or advice counts as so many."""
GM_FACTOR = 8
"""The GM's token serves every seat of every battle, so each of its limits is this much higher."""


class OverLimit(WarroomError):
    """A token has asked for more than its allowance."""


class Slots:
    """Things that are held for a while, up to a limit. For the event loop's thread alone."""

    def __init__(self, most: int, refusal: str) -> None:
        self.most, self.held, self._refusal = most, 0, refusal

    @contextmanager
    def hold(self) -> Iterator[None]:
        if self.held >= self.most:
            raise OverLimit(self._refusal.format(self.most))
        self.held += 1
        try:
            yield
        finally:
            self.held -= 1


class Allowance:
    def __init__(self, gm: bool) -> None:
        factor = GM_FACTOR if gm else 1
        self.sockets = Slots(
            SOCKETS * factor, "This link is open on {} pages, which is the limit. Close one."
        )
        self.waiting = Slots(
            WAITING * factor,
            "This link has {} requests waiting, which is the limit. Ask when one is answered.",
        )
        self._rate = REQUESTS_A_SECOND * factor
        self._spent, self._counted_at = 0.0, time.monotonic()
        self._lock = threading.Lock()

    def count_request(self, weight: int = 1) -> None:
        with self._lock:
            now = time.monotonic()
            self._spent = max(self._spent - (now - self._counted_at) * self._rate, 0)
            self._counted_at = now
            if self._spent + weight > self._rate * BURST_SECONDS:
                limit = f"The limit is {self._rate:,} a second."
                raise OverLimit(f"This link is making too many requests. {limit} Wait a moment.")
            self._spent += weight
