"""Where a playtest's games are played: here, on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from warroom.analysis.playtests import tally
from warroom.analysis.playtests.cluster import Cluster
from warroom.analysis.playtests.tally import Tally
from warroom.analysis.pool import Lane, WorkerPool
from warroom.engine.ruleset import AnyRules
from warroom.play.battle import Battle
from warroom.play.entries import Entry
from warroom.play.registry import read_scenario, rules_for

T = TypeVar("T")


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


def play_games(job: Job) -> Tally:
    return tally.play(_rules(job.scenario), job.bots, job.seed, job.numbers)


def record_game(job: Job) -> bytes:
    """Plays the job's one game, and gives its record as JSON, which pickling would damage."""
    rules, (number,) = _rules(job.scenario), job.numbers
    game, _ = tally.set_up(rules, job.bots, job.seed, number)
    game.keep = True
    game.play()
    battle = Battle(rules.scenario)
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
