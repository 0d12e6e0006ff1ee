"""Has odds worked out in other processes, so that they never slow a page or an answer."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec

from warroom.analysis.odds import Odds, Worth
from warroom.engine.errors import NotOpen
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.web import reckoning
from warroom.web.reckoning import Prospects, Review
from warroom.web.room import Room
from warroom.web.workers import Worker

T = TypeVar("T")

ONE_TABLE = 4
"""The jobs that one battle's seats ask for at once."""


class _Reckoner(Worker):
    """Hold `turn` to use it."""

    def __init__(self) -> None:
        super().__init__("works out odds", niceness=10)
        self.turn = asyncio.Lock()

    async def run(self, job: Callable[..., T], *given: object) -> T:
        with self.running(job, *given) as result:
            return await asyncio.wrap_future(result)


class Oracle:
    """Jobs queue for their worker, and each reads the battle only when its turn comes.

    So however fast a battle is played, no time goes on positions that have already gone by.
    """

    def __init__(self) -> None:
        self._quick, self._slow = _Reckoner(), _Reckoner()
        self._kept = WeakKeyDictionary[Room, dict[tuple[object, Seat], tuple[int, Any]]]()
        self._waiting = 0
        self._cancels: dict[tuple[int, Seat], asyncio.Event] = {}

    async def scenario_odds(self, scenario: Scenario) -> Odds:
        stated = scenario.model_dump(mode="json", exclude_none=True)
        async with self._quick.turn:
            return await self._quick.run(reckoning.scenario_odds, stated)

    async def prospects(self, room: Room, seat: Seat) -> Prospects:
        """The longer the queue, the fewer battles are sampled for each."""

        def extras(last: Prospects | None) -> tuple[object, ...]:
            return last, min(1, ONE_TABLE / self._waiting)

        return await self._ask(reckoning.prospects, room, seat, extras)

    async def worths(self, room: Room, seat: Seat) -> list[Worth]:
        return await self._ask(reckoning.worths, room, seat)

    async def look_back(self, room: Room, seat: Seat) -> Review:
        return await self._ask(reckoning.look_back, room, seat)

    async def long_odds(self, room: Room, seat: Seat) -> Odds:
        """A map's odds, which take up to a minute. Cancelled, they are of the battles so far."""
        self.cancel(room, seat)
        cancelled = self._cancels[room.number, seat] = asyncio.Event()
        async with self._slow.turn:
            if cancelled.is_set():
                raise NotOpen("The odds were cancelled before they were begun.")
            self._slow.stop.clear()
            watch = asyncio.create_task(self._stop_when(cancelled))
            try:
                _, record = await asyncio.to_thread(_snapshot, room)
                return await self._slow.run(reckoning.long_odds, record, seat)
            finally:
                watch.cancel()
                self._slow.dismiss()

    def cancel(self, room: Room, seat: Seat) -> None:
        if cancelled := self._cancels.pop((room.number, seat), None):
            cancelled.set()

    async def _stop_when(self, cancelled: asyncio.Event) -> None:
        await cancelled.wait()
        self._slow.stop.set()

    def close(self) -> None:
        for worker in (self._quick, self._slow):
            worker.close()

    async def _ask(
        self,
        job: Callable[..., T],
        room: Room,
        seat: Seat,
        extras: Callable[[T | None], tuple[object, ...]] = lambda last: (),
    ) -> T:
        """The job's last answer for that seat, unless the battle has changed since.

        `extras` gives the job's further arguments, from its last answer.
        """
        kept: dict[tuple[object, Seat], tuple[int, T]] = self._kept.setdefault(room, {})

        def is_stale() -> bool:
            return (job, seat) not in kept or kept[job, seat][0] != room.version

        self._waiting += 1
        try:
            async with self._quick.turn if is_stale() else nullcontext():
                if is_stale():
                    last = kept[job, seat][1] if (job, seat) in kept else None
                    version, record = await asyncio.to_thread(_snapshot, room)
                    answer = await self._quick.run(job, record, seat, *extras(last))
                    kept[job, seat] = version, answer
        finally:
            self._waiting -= 1
        return kept[job, seat][1]


def _snapshot(room: Room) -> tuple[int, bytes]:
    with room.reading() as battle:
        return room.version, msgspec.json.encode(battle.record.entries)
