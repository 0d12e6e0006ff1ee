"""A server's playtests. They take turns, and their games are played in other processes."""

import asyncio
import secrets
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from logging import getLogger

from warroom.analysis.playtests import wording
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.workers import Job, Pooled, decode_record, record_game
from warroom.analysis.pool import Lane, WorkerPool
from warroom.engine.errors import NotOpen, WarroomError
from warroom.library.store import Library, Missing
from warroom.play.record import Record
from warroom.text.wording import NAME_LIMIT

MOST_UNFINISHED = 4
MOST_KEPT = 20


class Stage(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass
class Run:
    title: str
    study: Study
    form: Mapping[str, object]
    """The request as it was sent, from which the page fills in its form again."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    """Not a count, so that a link from before a restart opens no other playtest."""
    stage: Stage = Stage.WAITING
    error: str = ""
    stopping: bool = False
    ended: threading.Event = field(default_factory=threading.Event)
    replays: dict[Job, int] = field(default_factory=dict)
    """The library's number for each game that has been opened."""

    def end(self, stage: Stage, error: str = "") -> None:
        self.error, self.stage = error, stage
        self.ended.set()


class Lab:
    def __init__(self, library: Library, pool: WorkerPool) -> None:
        self._library, self._pool = library, pool
        self._runs: dict[str, Run] = {}
        self._turns = ThreadPoolExecutor(1, "playtest")
        self._changing, self._storing = threading.Lock(), threading.Lock()

    def runs(self) -> list[Run]:
        """The latest first."""
        return [*self._runs.values()][::-1]

    def run(self, wanted: str) -> Run:
        if run := self._runs.get(wanted):
            return run
        kept = f"The lab keeps its last {MOST_KEPT} until warroom is closed."
        raise Missing(f"There is no such playtest. {kept}")

    def start(self, title: str, study: Study, form: Mapping[str, object]) -> Run:
        with self._changing:
            finished = [each for each in self._runs.values() if each.ended.is_set()]
            if len(self._runs) - len(finished) >= MOST_UNFINISHED:
                raise NotOpen(f"{MOST_UNFINISHED} playtests are under way. Wait, or stop one.")
            if len(self._runs) >= MOST_KEPT:
                del self._runs[finished[0].id]
            run = Run(title, study, form)
            self._runs[run.id] = run
            self._turns.submit(self._play, run.id)
        return run

    def _play(self, wanted: str) -> None:
        with self._changing:
            if not (run := self._runs.get(wanted)) or run.stopping:
                return
            run.stage = Stage.RUNNING
        try:
            with closing(Pooled(self._pool)) as workers:
                run.study.run(workers, lambda: not run.stopping)
        except WarroomError as error:
            run.end(Stage.FAILED, str(error))
        except Exception:  # Nobody awaits this thread, and the page must not wait for ever.
            getLogger(__name__).exception("A playtest failed.")
            run.end(Stage.FAILED, "The playtest failed. The server's terminal says why.")
        else:
            run.end(Stage.DONE if run.study.results().complete else Stage.STOPPED)

    def stop(self, run: Run) -> None:
        """Returns when it has ended. What it has played is kept."""
        with self._changing:
            run.stopping = True
            if run.stage is Stage.WAITING:
                run.end(Stage.STOPPED)
        run.ended.wait()

    def forget(self, run: Run) -> None:
        self.stop(run)
        with self._changing:
            self._runs.pop(run.id, None)

    async def replay(self, run: Run, place: int) -> int:
        """Puts a cell's typical game in the library, once, and gives its number there."""
        if not 0 <= place < len(run.study.playtest.variants):
            raise Missing(f"This playtest has no cell {place}. They count from 0.")
        job = await asyncio.to_thread(run.study.playtest.typical, place)
        if number := await asyncio.to_thread(self._stored, run, job):
            return number
        playing = self._pool.submit("replays", Lane.REPORTS, lambda _: partial(record_game, job))
        return await asyncio.to_thread(self._store, run, job, await asyncio.wrap_future(playing))

    def _stored(self, run: Run, job: Job) -> int | None:
        number = run.replays.get(job)
        return None if number is None or self._library.listing(number).deleted else number

    def _store(self, run: Run, job: Job, battle: bytes) -> int:
        about = wording.about(run.study.playtest.cell(job.cell)) or "typical game"
        name = f"{run.study.scenario.name} ({about})"[:NAME_LIMIT]
        with self._storing:
            if not self._stored(run, job):
                run.replays[job] = self._library.add_record(Record(decode_record(battle)), name)
            return run.replays[job]

    def close(self) -> None:
        for run in self.runs():
            self.stop(run)
        self._turns.shutdown()
