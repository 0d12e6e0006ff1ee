"""Where a playtest's games are played: here, on this machine's cores, or on a Dask cluster."""

import os
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from warroom.analysis.playtests import tally
from warroom.analysis.playtests.cluster import Cluster
from warroom.analysis.playtests.tally import Tally
from warroom.analysis.pool import Lane, WorkerPool
from warroom.analysis.process import WorkerDied
from warroom.engine.errors import WarroomError
from warroom.engine.ruleset import AnyRules
from warroom.play.battle import Battle
from warroom.play.entries import Entry
from warroom.play.registry import read_scenario, rules_for

T = TypeVar("T")

MOST_DEATHS = 5


class Job(Struct, frozen=True):
    cell: int
    scenario: bytes
    """As JSON, so that a worker needs no file."""
    bots: tuple[str, ...]
    seed: int
    numbers: range
    against: bytes = b""
    """In a comparison, the other scenario."""


@lru_cache(maxsize=8)
def job_rules(scenario: bytes) -> AnyRules:
    return rules_for(read_scenario(msgspec.json.decode(scenario)))


def play_games(job: Job) -> Tally:
    return tally.play(job_rules(job.scenario), (job.bots[0], job.bots[1]), job.seed, job.numbers)


def record_game(job: Job) -> bytes:
    """Plays the job's one game, and gives its record as JSON, which pickling would damage."""
    rules, (number,) = job_rules(job.scenario), job.numbers
    game, _ = tally.set_up(rules, (job.bots[0], job.bots[1]), job.seed, number)
    game.keep = True
    game.play()
    battle = Battle(rules.stated)
    battle.retell(game.steps)
    return msgspec.json.encode(battle.record.entries)


def decode_record(battle: bytes) -> list[Entry]:
    entries: list[Entry] = msgspec.json.decode(battle, type=list[Entry])
    return entries


class Workers(Protocol):
    size: int

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]: ...

    def check(self) -> None:
        """Raises if the games that were handed out will never be played."""


def share_out(
    workers: Workers, task: Callable[[Job], T], next_job: Callable[[], Job | None]
) -> Iterator[list[tuple[Job, T, float]]]:
    """Several times a second, the jobs that have finished, with their results and their seconds.

    A job whose worker dies is handed out again.
    """
    pending: dict[Future[T], tuple[Job, float]] = {}
    lost: deque[Job] = deque()
    deaths: Counter[Job] = Counter()
    while True:
        while len(pending) < 2 * workers.size and (job := lost.pop() if lost else next_job()):
            sent = time.monotonic()
            pending[workers.submit(task, job)] = job, sent
        if not pending:
            return
        finished = []
        for done in wait(pending, 0.2, FIRST_COMPLETED).done:
            job, sent = pending.pop(done)
            try:
                finished.append((job, done.result(), time.monotonic() - sent))
            except WorkerDied:
                deaths[job] += 1
                if deaths[job] == MOST_DEATHS:
                    advice = "See that there is memory enough, or use fewer cores."
                    raise WarroomError(f"The workers keep dying. {advice}") from None
                lost.append(job)
        yield finished
        if pending:
            workers.check()


class _InProcess:
    size = 1

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]:
        done: Future[T] = Future()
        done.set_result(task(job))
        return done

    def check(self) -> None:
        pass


class Pooled:
    """One playtest's share of a pool. Closing it stops the games that are still being played."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool, self.size = pool, pool.long_jobs
        self._unfinished: set[Future[Any]] = set()

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]:
        playing: Future[T] = self._pool.submit(self, Lane.LONG, lambda _: partial(task, job))
        self._unfinished.add(playing)
        playing.add_done_callback(self._unfinished.discard)
        return playing

    def check(self) -> None:
        pass

    def close(self) -> None:
        for playing in self._unfinished.copy():
            playing.cancel()


def all_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def workers(cores: int | None = None, cluster: str | None = None) -> Iterator[Workers]:
    """By default, a process for each core. 0 cores plays the games in this process."""
    size = all_cores() if cores is None else cores
    if cluster:
        with closing(Cluster(cluster)) as connected:
            yield connected
    elif size:
        with closing(WorkerPool(long_jobs=size)) as pool:
            yield Pooled(pool)
    else:
        yield _InProcess()
