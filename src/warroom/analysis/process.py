"""One worker process, which makes one call at a time and can be stopped in the middle of it."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from warroom.analysis.deadlines import Deadline, told_to_stop
from warroom.engine.errors import NotOpen, WarroomError

T = TypeVar("T")

GRACE = 0.5
"""The processor seconds in which a task that is told to stop must end, or lose its process."""
LAST_RESORT = 15
"""Seconds after which a process that has not stopped itself is killed."""
_POLL = 0.05
_STOP = b""
_SPAWN = multiprocessing.get_context("spawn")
_working = threading.Event()
"""In a worker: a task has been loaded, with its imports, and has not returned."""


class WorkerDied(WarroomError):
    def __init__(self, message: str = "A worker process has died. Try again.") -> None:
        super().__init__(message)


class Stopped(NotOpen):
    """A job was stopped before it had a result."""


class WorkerProcess:
    """`niceness` is how far it gives way to other programs."""

    def __init__(self, niceness: int) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()
        if sys.platform != "win32" and self._process.pid:  # Now, before its imports take a core.
            ours = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, self._process.pid, ours + niceness)

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def call(self, task: Callable[[], T], should_stop: Callable[[], bool]) -> T:
        """Once `should_stop`, the task may still return what it has, if it does so promptly."""
        stopping, reply = False, b""
        with suppress(OSError, EOFError):
            self._pipe.send_bytes(pickle.dumps(task))
            if stopping := not self._wait(should_stop):
                self._pipe.send_bytes(_STOP)
            if self._wait(Deadline(LAST_RESORT).passed):
                reply = self._pipe.recv_bytes()
        if not reply:
            self.kill()
            raise Stopped("That was stopped before it was done.") if stopping else WorkerDied()
        result: T
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def _wait(self, give_up: Callable[[], bool]) -> bool:
        while not self._pipe.poll(_POLL):
            if give_up():
                return False
        return True


def _serve(pipe: Connection) -> None:
    """The worker's side. It leaves Ctrl-C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tasks = SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(pipe, tasks), daemon=True).start()
    try:
        while True:
            pipe.send(_attempt(tasks.get()))
    except OSError:  # The parent has gone.
        os._exit(0)


def _listen(pipe: Connection, tasks: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, so a worker never outlives it."""
    try:
        while True:
            if (message := pipe.recv_bytes()) == _STOP:
                told_to_stop.set()
                _exit_unless_it_ends(pipe)
            else:
                told_to_stop.clear()
                tasks.put(message)
    finally:
        os._exit(0)


def _exit_unless_it_ends(pipe: Connection) -> None:
    """Processor time is counted, so that a busy machine does not cost a job its result."""
    since, watch = time.process_time(), Deadline(LAST_RESORT)
    while watch.share() and not pipe.poll(_POLL):
        if not _working.is_set():
            since = time.process_time()
        elif time.process_time() - since > GRACE:
            os._exit(0)


def _attempt(task: bytes) -> tuple[Any, Exception | None]:
    try:
        call = pickle.loads(task)
        _working.set()
        return call(), None
    except WarroomError as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"A job failed in its worker.\n{traceback.format_exc()}")
    finally:
        _working.clear()
