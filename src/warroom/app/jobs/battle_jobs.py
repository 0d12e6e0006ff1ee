"""One battle's work in the pool. A task is a module's function whose first argument is a `Battle`.

A job reads the battle only when its turn comes, so no time goes on positions that have gone by.
"""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

import msgspec

from warroom.analysis.pool import Lane, Notes, PoolJob, WorkerPool
from warroom.engine.ruleset import AnyRules
from warroom.play.battle import Battle
from warroom.play.entries import Entry

T = TypeVar("T")

DEADLINES = {Lane.DECISIONS: None, Lane.ODDS: 30, Lane.REPORTS: 120, Lane.LONG: 60}
"""Seconds after which a job is stopped. A bot's work is counted in beats, so that it repeats."""
BATTLES_REMEMBERED = 8
"""By each worker, which is then sent only their new entries."""


class OpenBattle(Protocol):
    number: int

    @property
    def version(self) -> int: ...

    def reading(self) -> AbstractContextManager[Battle]: ...


@dataclass
class _Shared:
    """A job that several may await. `version` is the battle's, from when the job has read it."""

    result: asyncio.Future[Any] = field(init=False)
    version: int | None = None
    waiting: int = 0

    def serves(self, version: int) -> bool:
        failed = self.result.done() and (self.result.cancelled() or self.result.exception())
        return not failed and self.version in (None, version)


class BattleJobs:
    """Never wait for a job under the battle's lock."""

    def __init__(self, pool: WorkerPool, battle: OpenBattle) -> None:
        self._pool, self._battle = pool, battle
        self._shared: dict[Hashable, _Shared] = {}

    def submit(self, lane: Lane, task: Callable[..., T], *given: object) -> PoolJob[T]:
        """A job of the caller's own, from any thread."""
        return self._submit(lane, task, lambda: given)

    async def run(
        self,
        lane: Lane,
        task: Callable[..., T],
        *given: Hashable,
        extras: Callable[[], tuple[object, ...]] = tuple,
    ) -> T:
        """The task's result, made once for all who ask until the battle changes.

        The job is dropped when the last of them is cancelled. `extras` gives further arguments
        when its turn comes, which do not make it another job.
        """
        version = self._battle.version
        self._shared = {key: each for key, each in self._shared.items() if each.serves(version)}
        if (shared := self._shared.get((task, given))) is None:
            shared = new = _Shared()

            def arguments() -> tuple[object, ...]:
                new.version = self._battle.version
                return *given, *extras()

            new.result = asyncio.wrap_future(self._submit(lane, task, arguments))
            self._shared[task, given] = new
        shared.waiting += 1
        try:
            result: T = await asyncio.shield(shared.result)
            return result
        finally:
            shared.waiting -= 1
            if not shared.waiting:
                shared.result.cancel()

    def _submit(
        self, lane: Lane, task: Callable[..., T], arguments: Callable[[], tuple[object, ...]]
    ) -> PoolJob[T]:
        number = self._battle.number

        def prepare(sent: Notes) -> Callable[[], T]:
            """`sent` counts the entries that the worker has of each battle. A record only grows."""
            with self._battle.reading() as battle:
                entries = battle.record.entries
                first = min(sent.pop(number, 0), len(entries))
                news, sent[number], given = entries[first:], len(entries), arguments()
            if len(sent) > BATTLES_REMEMBERED:
                del sent[next(iter(sent))]
            encoded = msgspec.json.encode(news)
            return partial(_run_task, number, first, encoded, [*sent], task, *given)

        return self._pool.submit(number, lane, prepare, DEADLINES[lane])


_remembered: dict[int, tuple[list[Entry], AnyRules]] = {}
"""In a worker: each battle's entries, and its rules with all that they have cached."""


def _run_task(
    number: int, first: int, news: bytes, keep: list[int], task: Callable[..., T], *given: object
) -> T:
    for forgotten in _remembered.keys() - keep:
        del _remembered[forgotten]
    entries, rules = _remembered[number] if first else ([], None)
    entries[first:] = msgspec.json.decode(news, type=list[Entry])
    battle = Battle.resume(entries, rules)
    _remembered[number] = entries, battle.rules
    return task(battle, *given)
