"""Where a playtest's games are played: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from warroom.analysis import tally
from warroom.analysis.tally import Tally
from warroom.engine.battle import Battle
from warroom.engine.entries import Entry
from warroom.engine.errors import WarroomError
from warroom.engine.registry import read_scenario, rules_for
from warroom.engine.ruleset import AnyRules

T = TypeVar("T")

MOST_ON_WINDOWS = 61
"""A process pool there can have no more workers."""


class Job(Struct, frozen=True):
    cell: int
    scenario: bytes
    """As JSON, so that a worker needs no file."""
    bots: tuple[str, str]
    seed: int
    numbers: range


@lru_cache(maxsize=8)
def _rules(scenario: bytes) -> AnyRules:
    return rules_for(read_scenario(msgspec.json.decode(scenario)))


def count(job: Job) -> Tally:
    return tally.play(_rules(job.scenario), job.bots, job.seed, job.numbers)


def retell(job: Job) -> bytes:
    """The job's one game as a whole battle, for `retold`. Pickling would damage its raw JSON."""
    rules, (number,) = _rules(job.scenario), job.numbers
    game, _ = tally.set_up(rules, job.bots, job.seed, number)
    game.keep = True
    game.play()
    battle = Battle(rules.scenario)
    battle.retell(game.steps)
    return msgspec.json.encode(battle.record.entries)


def retold(battle: bytes) -> list[Entry]:
    entries: list[Entry] = msgspec.json.decode(battle, type=list[Entry])
    return entries


class Workers(Protocol):
    size: int

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]: ...

    def close(self) -> None: ...


class _Here:
    size = 1

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]:
        done: Future[T] = Future()
        done.set_result(task(job))
        return done

    def close(self) -> None:
        pass


def _serve_the_parent() -> None:
    """Ctrl-C is the parent's to answer, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parent = multiprocessing.parent_process()
    assert parent

    def follow() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


class _Cores:
    def __init__(self, size: int) -> None:
        self.size = min(size, MOST_ON_WINDOWS) if os.name == "nt" else size
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self.size, context, _serve_the_parent)

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]:
        try:
            return self._pool.submit(task, job)
        except RuntimeError:  # One worker's death breaks the whole pool.
            self.close()
            self._pool = self._new_pool()
            return self._pool.submit(task, job)

    def close(self) -> None:
        # Before Python 3.14 there is no public way to stop a worker in the middle of a game.
        for process in [*(self._pool._processes or {}).values()]:
            process.kill()
        self._pool.shutdown(cancel_futures=True)


class _Cluster:
    """Dask itself gives a dead worker's games to another."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            cure = "Install warroom with its `cluster` extra, here and on every worker."
            raise WarroomError(f"Dask is not installed. {cure}") from None
        connect: Callable[..., Any] = distributed.Client
        try:
            self._client = connect(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            cure = "Start `dask scheduler`, and give the address that it prints."
            raise WarroomError(f"No cluster answers at {address} ({error}). {cure}") from None
        self._executor: Executor = self._client.get_executor(pure=False)
        self.size = sum(self._client.nthreads().values())
        if not self.size:
            self.close()
            raise WarroomError(f"The cluster has no workers. Start `dask worker {address}`.")

    def submit(self, task: Callable[[Job], T], job: Job) -> Future[T]:
        return self._executor.submit(task, job)

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()


def all_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def workers(cores: int | None = None, cluster: str | None = None) -> Iterator[Workers]:
    """By default, a process for each core. 0 cores plays the games in this process."""
    size = all_cores() if cores is None else cores
    started: Workers = _Cluster(cluster) if cluster else _Cores(size) if size else _Here()
    try:
        yield started
    finally:
        started.close()
