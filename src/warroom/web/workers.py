"""Processes that take long work off the server, so that it never slows a page or an answer."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from typing import TypeVar

from warroom.engine.errors import NotOpen, WarroomError

T = TypeVar("T")

CLOSING = "The table is closing."

_SPAWN = multiprocessing.get_context("spawn")
_stop: Event


class Worker:
    """One process, started when it is first needed. `work` says what it does, for an error.

    `niceness` is how far it gives way to the server and to other programs.
    """

    def __init__(self, work: str, niceness: int) -> None:
        self.stop = _SPAWN.Event()
        self._work, self._niceness, self._closed = work, niceness, False
        self._pool: ProcessPoolExecutor | None = None

    @contextmanager
    def running(self, job: Callable[..., T], *given: object) -> Iterator[Future[T]]:
        """Wait for the job inside the block: a process that dies is then replaced for the next."""
        if self._closed:
            raise NotOpen(CLOSING)
        self._pool = self._pool or ProcessPoolExecutor(
            1, _SPAWN, _begin, (self.stop, self._niceness)
        )
        try:
            yield self._pool.submit(job, *given)
        except BrokenExecutor:
            self._pool = None
            raise WarroomError(f"The process that {self._work} has died. Try again.") from None

    def dismiss(self) -> None:
        self.stop.set()
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    def close(self) -> None:
        self._closed = True
        self.dismiss()


def told_to_stop() -> bool:
    """For a job to ask, in its worker."""
    return _stop.is_set()


def _begin(stop: Event, niceness: int) -> None:
    """A worker gives way to the server, leaves Ctrl-C to it, and does not outlive it."""
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
