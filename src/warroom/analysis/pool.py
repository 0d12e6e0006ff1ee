"""The pool of worker processes that does all slow work. Those who ask for it take turns."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from warroom.analysis.deadlines import Deadline
from warroom.analysis.process import Stopped, WorkerProcess
from warroom.engine.errors import NotOpen
from warroom.text.wording import counted

T = TypeVar("T")

CLOSING = "The table is closing."

Notes = dict[Any, Any]
"""What earlier jobs noted about one process, such as what it has been sent. A failure clears it."""
Prepare = Callable[[Notes], Callable[[], T]]
"""Called when a job's turn comes. It gives the call to make in the worker, which must pickle."""


class Lane(Enum):
    """A job waits only for jobs of its own lane, so a quick one is never behind a long one."""

    DECISIONS = auto()
    """Bots and advice."""
    ODDS = auto()
    """Live odds and worths."""
    REPORTS = auto()
    """Reports, cards and reviews."""
    LONG = auto()
    """A map's odds, and playtests."""


class PoolJob(Future[T]):
    """`cancel` drops it if it is waiting, and stops it if it is running."""

    def __init__(self, prepare: Prepare[T], seconds: float | None) -> None:
        super().__init__()
        self.prepare, self.seconds = prepare, seconds
        self.stopping = False

    def settle(self, result: Any = None, error: Exception | None = None) -> None:
        if not self.set_running_or_notify_cancel():
            return
        if error:
            self.set_exception(error)
        else:
            self.set_result(result)


@dataclass
class _Queue:
    """One lane. An owner may use `share` workers at once, and one more is kept for the others."""

    share: int
    waiting: dict[Hashable, deque[PoolJob[Any]]] = field(default_factory=dict)
    """In the order of the owners' turns."""
    running: Counter[Hashable] = field(default_factory=Counter)

    def take(self) -> tuple[Hashable, PoolJob[Any]] | None:
        if self.running.total() > self.share:
            return None
        for owner, jobs in self.waiting.items():
            if self.running[owner] < self.share:
                self.running[owner] += 1
                self.remove(job := jobs[0])
                return owner, job
        return None

    def remove(self, job: PoolJob[Any]) -> bool:
        """Whether it was waiting."""
        for owner, jobs in self.waiting.items():
            if job in jobs:
                jobs.remove(job)
                if not jobs:
                    del self.waiting[owner]
                return True
        return False

    def end_turn(self, owner: Hashable) -> None:
        self.running -= Counter([owner])
        if owner in self.waiting:
            self.waiting[owner] = self.waiting.pop(owner)


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess
    notes: Notes = field(default_factory=dict)
    owner: Hashable = None
    """Whose job it did last."""
    idle_since: float | None = None


class WorkerPool:
    """Processes start when they are needed, and serve any lane.

    An owner, such as a battle, has one job running in each lane, or `long_jobs` in the long one.
    """

    def __init__(self, long_jobs: int = 1, niceness: int = 0) -> None:
        self.long_jobs, self._niceness = long_jobs, niceness
        self._lanes = {lane: _Queue(long_jobs if lane is Lane.LONG else 1) for lane in Lane}
        self._workers: list[_Worker] = []
        self._lock = threading.RLock()
        self._closed = False

    def submit(
        self, owner: Hashable, lane: Lane, prepare: Prepare[T], seconds: float | None = None
    ) -> PoolJob[T]:
        """The job is stopped when it has run for `seconds`."""
        job = PoolJob(prepare, seconds)
        job.add_done_callback(self.stop)
        with self._lock:
            if self._closed:
                raise NotOpen(CLOSING)
            self._lanes[lane].waiting.setdefault(owner, deque()).append(job)
            self._start_jobs(self._lanes[lane])
        return job

    def stop(self, job: Future[Any]) -> None:
        """As `cancel`, but a running job may still give the result that it has so far."""
        assert isinstance(job, PoolJob)
        job.stopping = True
        with self._lock:
            was_waiting = any(queue.remove(job) for queue in self._lanes.values())
        if was_waiting:
            job.settle(error=Stopped("That was stopped before it was begun."))

    def load(self, lane: Lane) -> int:
        """How many of a lane's jobs are waiting or running."""
        with self._lock:
            queue = self._lanes[lane]
            return queue.running.total() + sum(map(len, queue.waiting.values()))

    def end_idle_workers(self, seconds: float) -> None:
        """Ends those that have had no job for so long."""
        with self._lock:
            for worker in [*self._workers]:
                if worker.idle_since and time.monotonic() - worker.idle_since >= seconds:
                    self._workers.remove(worker)
                    worker.process.kill()

    def close(self) -> None:
        """Every job fails at once, and every process is gone when this returns."""
        with self._lock:
            self._closed = True
            dropped: list[PoolJob[Any]] = []
            for queue in self._lanes.values():
                dropped += (job for jobs in queue.waiting.values() for job in jobs)
                queue.waiting.clear()
            for worker in self._workers:
                worker.process.kill()
        for job in dropped:
            job.settle(error=NotOpen(CLOSING))

    def _start_jobs(self, queue: _Queue) -> None:
        while turn := queue.take():
            threading.Thread(target=self._run, args=(queue, *turn), daemon=True).start()

    def _run(self, queue: _Queue, owner: Hashable, job: PoolJob[Any]) -> None:
        worker, deadline = None, Deadline(job.seconds)
        try:
            worker = self._worker_for(owner)
            task = job.prepare(worker.notes)
            result = worker.process.call(task, lambda: job.stopping or deadline.passed())
            settle = partial(job.settle, result)
        except Exception as error:
            if worker:
                worker.notes.clear()
            if isinstance(error, Stopped) and job.seconds and deadline.passed():
                error = Stopped(f"That took more than {counted(round(job.seconds), 'second')}.")
            settle = partial(job.settle, error=NotOpen(CLOSING) if self._closed else error)
        with self._lock:
            if worker:
                worker.owner, worker.idle_since = owner, time.monotonic()
            queue.end_turn(owner)
            self._start_jobs(queue)
        settle()

    def _worker_for(self, owner: Hashable) -> _Worker:
        """An idle one, which last served this owner if possible, or else a new one."""
        with self._lock:
            if self._closed:
                raise NotOpen(CLOSING)
            self._workers = [each for each in self._workers if each.process.alive]
            if idle := [each for each in self._workers if each.idle_since]:
                worker = max(idle, key=lambda each: (each.owner == owner, each.idle_since))
                worker.idle_since = None
            else:
                self._workers.append(worker := _Worker(WorkerProcess(self._niceness)))
            return worker
