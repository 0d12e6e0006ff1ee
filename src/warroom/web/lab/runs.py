"""A server's playtests. They take turns, and their games are played in other processes."""

import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from logging import getLogger

from warroom.analysis import wording
from warroom.analysis.study import Study
from warroom.analysis.workers import Job, all_cores, retell, retold, workers
from warroom.engine.entries import Entry
from warroom.engine.errors import NotOpen, WarroomError
from warroom.engine.record import Record
from warroom.engine.words import NAME_LIMIT
from warroom.library.store import Library, Missing
from warroom.web.lab.plans import Plan
from warroom.web.workers import CLOSING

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
    plan: Plan
    study: Study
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
    """One core is left to the battles at the table."""

    def __init__(self, library: Library) -> None:
        self._library, self._cores = library, max(all_cores() - 1, 1)
        self._runs: dict[str, Run] = {}
        self._turns = ThreadPoolExecutor(1, "playtest")
        self._changing, self._retelling = threading.Lock(), threading.Lock()
        self._closed = False

    def runs(self) -> list[Run]:
        """The latest first."""
        return [*self._runs.values()][::-1]

    def run(self, wanted: str) -> Run:
        if run := self._runs.get(wanted):
            return run
        kept = f"The lab keeps its last {MOST_KEPT} until warroom is closed."
        raise Missing(f"There is no such playtest. {kept}")

    def start(self, plan: Plan, study: Study) -> Run:
        with self._changing:
            finished = [each for each in self._runs.values() if each.ended.is_set()]
            if len(self._runs) - len(finished) >= MOST_UNFINISHED:
                raise NotOpen(f"{MOST_UNFINISHED} playtests are under way. Wait, or stop one.")
            if len(self._runs) >= MOST_KEPT:
                del self._runs[finished[0].id]
            run = Run(plan, study)
            self._runs[run.id] = run
            self._turns.submit(self._play, run.id)
        return run

    def _play(self, wanted: str) -> None:
        with self._changing:
            if not (run := self._runs.get(wanted)) or run.stopping:
                return
            run.stage = Stage.RUNNING
        try:
            with workers(self._cores) as pool:
                run.study.run(pool, lambda: not run.stopping)
        except WarroomError as error:
            run.end(Stage.FAILED, str(error))
        except Exception:  # Nobody awaits this thread, and the page must not wait for ever.
            getLogger(__name__).exception("A playtest failed.")
            run.end(Stage.FAILED, "The playtest failed. The server's terminal says why.")
        else:
            run.end(Stage.DONE if run.study.results().complete else Stage.STOPPED)

    def stop(self, run: Run) -> None:
        """Returns when its workers are gone. What it has played is kept."""
        with self._changing:
            run.stopping = True
            if run.stage is Stage.WAITING:
                run.end(Stage.STOPPED)
        run.ended.wait()

    def forget(self, run: Run) -> None:
        self.stop(run)
        with self._changing:
            self._runs.pop(run.id, None)

    def replay(self, run: Run, place: int) -> int:
        """Puts a cell's typical game in the library, once, and gives its number there."""
        if not 0 <= place < len(run.study.playtest.variants):
            raise Missing(f"This playtest has no cell {place}. They count from 0.")
        job = run.study.playtest.typical(place)
        with self._one_replay():
            number = run.replays.get(job)
            if number is None or self._library.listing(number).deleted:
                about = wording.about(run.study.playtest.cell(place)) or "typical game"
                name = f"{run.study.scenario.name} ({about})"[:NAME_LIMIT]
                number = self._library.add_record(Record(self._retold(job)), name)
                run.replays[job] = number
        return number

    @contextmanager
    def _one_replay(self) -> Iterator[None]:
        if not self._retelling.acquire(timeout=5):
            raise NotOpen("Another typical battle is being played out. Try again when it opens.")
        try:
            yield
        finally:
            self._retelling.release()

    def _retold(self, job: Job) -> list[Entry]:
        with workers(1) as pool:
            playing = pool.submit(retell, job)
            while not wait([playing], 0.2).done:
                if self._closed:
                    raise NotOpen(CLOSING)
            try:
                return retold(playing.result())
            except BrokenExecutor:
                raise WarroomError("The process that played it has died. Ask again.") from None

    def close(self) -> None:
        self._closed = True
        for run in self.runs():
            self.stop(run)
        self._turns.shutdown()
        with self._retelling:  # Waits for a replay's worker to go.
            pass
