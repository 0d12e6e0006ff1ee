"""Searching bots think in worker processes, each of which remembers the last few battles."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

import msgspec

from warroom.bots import roster
from warroom.engine.battle import Battle
from warroom.engine.entries import Answer, Entry
from warroom.engine.errors import NotOpen
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seat
from warroom.web.workers import CLOSING, Worker

T = TypeVar("T")

MOST_WORKERS, BATTLES_REMEMBERED = 2, 8


class Staff:
    """First come, first served. Call it under the battle's lock, and wait outside it."""

    def __init__(self) -> None:
        count = max(1, min((os.cpu_count() or 1) - 1, MOST_WORKERS))
        self._officers = [_Officer() for _ in range(count)]
        self._errands = ThreadPoolExecutor(count)
        self._idle = LifoQueue[_Officer]()  # So a second process starts only if both are needed.
        for officer in self._officers:
            self._idle.put(officer)

    def decide(self, number: int, battle: Battle, question: str, bot: str) -> Future[Answer]:
        return self._ask(number, battle, _decide, question, bot)

    def retreats(self, number: int, battle: Battle, seat: Seat, bot: str) -> Future[bool]:
        return self._ask(number, battle, _retreats, seat, bot)

    def close(self) -> None:
        for officer in self._officers:
            officer.worker.close()
        self._errands.shutdown(wait=False)

    def _ask(self, number: int, battle: Battle, job: Callable[..., T], *given: object) -> Future[T]:
        entries = [*battle.record.entries]

        def errand() -> T:
            officer = self._idle.get()
            try:
                return officer.think(number, entries, job, *given)
            finally:
                self._idle.put(officer)

        try:
            return self._errands.submit(errand)
        except RuntimeError:
            raise NotOpen(CLOSING) from None


class _Officer:
    """A worker, and how much of each battle it has been told. A record only ever grows."""

    def __init__(self) -> None:
        self.worker = Worker("thinks for the bots", niceness=2)  # Somebody is waiting for it.
        self._told: dict[int, int] = {}

    def think(
        self, number: int, entries: Sequence[Entry], job: Callable[..., T], *given: object
    ) -> T:
        told, self._told = self._told, {}  # After a failure, there is no telling what it holds.
        first = min(told.pop(number, 0), len(entries))
        told[number] = len(entries)
        if len(told) > BATTLES_REMEMBERED:
            del told[next(iter(told))]
        news = msgspec.json.encode(entries[first:])
        with self.worker.running(_think, number, first, news, [*told], job, *given) as thought:
            result: T = thought.result()
        self._told = told
        return result


_remembered: dict[int, tuple[list[Entry], AnyRules]] = {}
"""In a worker: each battle's entries, and its rules with all that they have cached."""


def _think(
    number: int, first: int, news: bytes, keep: list[int], job: Callable[..., T], *given: object
) -> T:
    for forgotten in _remembered.keys() - keep:
        del _remembered[forgotten]
    entries, rules = _remembered[number] if first else ([], None)
    entries[first:] = msgspec.json.decode(news, type=list[Entry])
    battle = Battle.resume(entries, rules)
    _remembered[number] = entries, battle.rules
    return job(battle, *given)


def _decide(battle: Battle, question: str, bot: str) -> Answer:
    return battle.ponder(question, roster.bot(bot))()


def _retreats(battle: Battle, seat: Seat, bot: str) -> bool:
    wavers = battle.ponder_retreat(seat, roster.bot(bot))
    return bool(wavers and wavers())
