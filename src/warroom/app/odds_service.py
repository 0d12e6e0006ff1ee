"""Has odds worked out in the pool, so that they never slow a page or an answer."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from warroom.analysis.exploits import ExploitOdds
from warroom.analysis.odds import Odds, Worth
from warroom.analysis.pool import Lane, PoolJob, WorkerPool
from warroom.analysis.process import Stopped
from warroom.app.jobs import odds_tasks
from warroom.app.jobs.battle_jobs import DEADLINES
from warroom.app.jobs.odds_tasks import Prospects, Review
from warroom.app.live_battle import LiveBattle
from warroom.armies.characters.hooks import Aim
from warroom.engine.errors import NotOpen
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat

ONE_TABLE = 4
"""The jobs that one battle's seats ask for at once."""
NO_BATTLE_FOUGHT = "The odds were stopped before one battle had been fought to its end."


class OddsService:
    """Cancelling a call drops its job, unless another call awaits the same."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._prospects = WeakKeyDictionary[LiveBattle, dict[Seat, Prospects]]()
        self._long: dict[tuple[int, Seat], PoolJob[Odds]] = {}

    async def scenario_odds(self, scenario: Scenario, seconds: float = odds_tasks.SECONDS) -> Odds:
        stated = scenario.model_dump(mode="json", exclude_none=True)
        task = partial(odds_tasks.scenario_odds, stated, seconds)
        job = self._pool.submit("editor", Lane.ODDS, lambda _: task, DEADLINES[Lane.ODDS])
        return await asyncio.wrap_future(job)

    async def prospects(self, live: LiveBattle, seat: Seat) -> Prospects:
        """The longer the queue, the fewer battles are sampled for each."""
        last = self._prospects.setdefault(live, {})

        def extras() -> tuple[object, ...]:
            return last.get(seat), min(1, ONE_TABLE / self._pool.load(Lane.ODDS))

        last[seat] = await live.jobs.run(Lane.ODDS, odds_tasks.prospects, seat, extras=extras)
        return last[seat]

    async def worths(self, live: LiveBattle, seat: Seat) -> list[Worth]:
        return await live.jobs.run(Lane.ODDS, odds_tasks.worths, seat)

    async def exploit_odds(
        self, live: LiveBattle, seat: Seat, character: str, aim: Aim | None
    ) -> ExploitOdds:
        return await live.jobs.run(Lane.ODDS, odds_tasks.exploit_odds, seat, character, aim)

    async def review_battle(self, live: LiveBattle, seat: Seat) -> Review:
        if live.is_war:
            raise NotOpen("A campaign has no review. Read its chronicle, or its replay.")
        return await live.jobs.run(Lane.REPORTS, odds_tasks.review_battle, seat)

    async def long_odds(self, live: LiveBattle, seat: Seat) -> Odds:
        """A map's odds, which take up to a minute. They stop the seat's earlier ones."""
        self.stop(live, seat)
        job = live.jobs.submit(Lane.LONG, odds_tasks.long_odds, seat)
        self._long[live.number, seat] = job
        try:
            return await asyncio.wrap_future(job)
        except Stopped:
            raise NotOpen(NO_BATTLE_FOUGHT) from None
        finally:
            if self._long.get((live.number, seat)) is job:
                del self._long[live.number, seat]

    def stop(self, live: LiveBattle, seat: Seat) -> None:
        """Whoever awaits the seat's `long_odds` gets those of the battles fought so far."""
        if job := self._long.pop((live.number, seat), None):
            self._pool.stop(job)
