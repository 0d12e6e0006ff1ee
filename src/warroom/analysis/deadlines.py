"""When long work should stop: at a time of its own, or when its worker process is told to."""

import math
import threading
import time

told_to_stop = threading.Event()
"""Set in a worker process while its job is asked to end. It is never set anywhere else."""


class Deadline:
    """So many seconds from now, or never."""

    def __init__(self, seconds: float | None = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    def passed(self) -> bool:
        return time.monotonic() >= self._end or told_to_stop.is_set()

    def share(self, parts: int = 1) -> float:
        """The seconds that are left, divided among so many parts of the work."""
        return max(self._end - time.monotonic(), 0) / parts
