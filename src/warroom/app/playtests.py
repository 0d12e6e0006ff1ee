"""A server's playtests. They take turns, and their findings are kept in the library."""

import asyncio
import threading
import time
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from logging import getLogger
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from warroom.analysis.playtests import wording
from warroom.analysis.playtests.study import Results, Study
from warroom.analysis.playtests.workers import Job, Pooled, decode_record, record_game
from warroom.analysis.pool import CLOSING, Lane, WorkerPool
from warroom.engine.display.liveries import USUAL, Liveries
from warroom.engine.errors import NotOpen, WarroomError
from warroom.files.scenarios import without_defaults
from warroom.library.database import LibraryError
from warroom.library.documents import Document
from warroom.library.store import EVERY_BATTLE, Library, Missing
from warroom.play.record import Record
from warroom.text.wording import NAME_LIMIT

MOST_UNFINISHED = 4
SAVE_SECONDS = 20
"""How often a running playtest is written to the library, and so the most that a crash loses."""


class Stage(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


class Progress(Struct, frozen=True):
    question: str
    stage: Stage
    played: int
    planned: int
    error: str
    liveries: Liveries = USUAL


class Findings(Struct, frozen=True):
    """A playtest as the library keeps it. It can be read without the scenario's rules."""

    form: dict[str, Any]
    """The request, from which the page fills in its form again."""
    results: Results
    scenarios: bytes
    """Each cell's, a line of JSON each. They are much alike, so they are compressed together."""

    def typical(self, place: int) -> Job:
        results = self.results
        if not 0 <= place < len(results.cells):
            raise Missing(f"This playtest has no cell {place}. They count from 0.")
        if (number := results.cells[place].typical) is None:
            raise WarroomError("No game of this cell has finished yet.")
        scenario = zlib.decompress(self.scenarios).split(b"\n")[place]
        return Job(place, scenario, results.bots, results.seed, range(number, number + 1))


@dataclass
class _Run:
    """A playtest that this server has yet to finish."""

    question: str
    study: Study
    form: dict[str, Any]
    stage: Stage = Stage.WAITING
    error: str = ""
    stopping: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    def progress(self) -> Progress:
        test, liveries = self.study.playtest, self.study.scenario.liveries
        return Progress(self.question, self.stage, test.played, test.planned, self.error, liveries)

    def findings(self) -> Findings:
        results = self.study.results()  # First: a search adds cells as it goes.
        scenarios = zlib.compress(b"\n".join(self.study.playtest.stated()), 1)
        return Findings(self.form, results, scenarios)


class Lab:
    """A playtest is known by its number in the library."""

    def __init__(self, library: Library, pool: WorkerPool) -> None:
        self._library, self._pool, self.kept = library, pool, library.playtests
        self._runs: dict[int, _Run] = {}
        self._turns = ThreadPoolExecutor(1, "playtest")
        self._changing, self._storing = threading.Lock(), threading.Lock()

    def under_way(self, number: int) -> bool:
        return bool((run := self._runs.get(number)) and not run.ended.is_set())

    def progress(self, number: int) -> Progress:
        if run := self._runs.get(number):
            return run.progress()
        kept = msgspec.convert(self.kept.listing(number).about, Progress)
        cut_short = kept.stage in (Stage.WAITING, Stage.RUNNING)
        return replace(kept, stage=Stage.STOPPED) if cut_short else kept

    def findings(self, number: int) -> Findings:
        if run := self._runs.get(number):
            return run.findings()
        return msgspec.convert(self.kept.read(number)[1], Findings)

    def results(self, number: int) -> Results:
        run = self._runs.get(number)
        return run.study.results() if run else self.findings(number).results

    def start(self, question: str, study: Study, form: Mapping[str, object]) -> Document:
        run = _Run(question, study, dict(form))
        if run.form.pop("draft", None) or "scenario" in form:  # Not as text, nor to be edited.
            run.form["scenario"] = without_defaults(study.scenario)
        with self._changing:
            if sum(map(self.under_way, [*self._runs])) >= MOST_UNFINISHED:
                raise NotOpen(f"{MOST_UNFINISHED} playtests are under way. Wait, or stop one.")
            kept = self.kept.add(study.scenario.name, run.findings(), asdict(run.progress()))
            self._runs[kept.id] = run
            self._turns.submit(self._play, kept.id, run)
        return kept

    def _play(self, number: int, run: _Run) -> None:
        with self._changing:
            if run.stopping:
                return
            run.stage = Stage.RUNNING
        saved = time.monotonic()

        def keep_going() -> bool:
            nonlocal saved
            if time.monotonic() - saved > SAVE_SECONDS:
                with suppress(LibraryError):  # If it lasts, it is reported at the end.
                    self._save(number, run)
                saved = time.monotonic()
            return not run.stopping

        try:
            with closing(Pooled(self._pool)) as workers:
                run.study.run(workers, keep_going)
        except WarroomError as error:
            ending = (Stage.STOPPED, "") if str(error) == CLOSING else (Stage.FAILED, str(error))
            self._end(number, run, *ending)
        except Exception:  # Nobody awaits this thread, and the page must not wait for ever.
            getLogger(__name__).exception("A playtest failed.")
            why = "The playtest failed. The server's terminal says why."
            self._end(number, run, Stage.FAILED, why)
        else:
            self._end(number, run, Stage.DONE if run.study.results().complete else Stage.STOPPED)

    def _save(self, number: int, run: _Run) -> None:
        self.kept.write(number, run.findings(), asdict(run.progress()))

    def _end(self, number: int, run: _Run, stage: Stage, error: str = "") -> None:
        """Findings that cannot be written stay in memory, to be downloaded."""
        run.error, run.stage = error, stage
        try:
            self._save(number, run)
            del self._runs[number]
        except LibraryError as failure:
            run.error = f"These findings are not saved, so download them. {failure}"
        finally:
            run.ended.set()

    def stop(self, number: int) -> None:
        """Returns when it has ended. What it has played is kept."""
        with self._changing:
            if not (run := self._runs.get(number)):
                return
            run.stopping = True
            if run.stage is Stage.WAITING:
                self._end(number, run, Stage.STOPPED)
        run.ended.wait()

    def delete(self, number: int) -> None:
        self.stop(number)
        self.kept.delete(number)
        self._runs.pop(number, None)

    def copy(self, number: int) -> Document:
        """A copy of one that is under way has the games played so far."""
        title = self.kept.copy_title(self.kept.listing(number).title)
        progress = self.progress(number)
        return self.kept.add(title, self.findings(number), asdict(progress))

    async def replay(self, number: int, place: int) -> int:
        """Puts a cell's typical game in the library, once, and gives its number there."""
        findings = await asyncio.to_thread(self.findings, number)
        job = await asyncio.to_thread(findings.typical, place)
        note = f"replay of playtest {number}, cell {place}, game {job.numbers.start}"
        if stored := await asyncio.to_thread(self._stored, note):
            return stored
        playing = self._pool.submit("replays", Lane.REPORTS, lambda _: partial(record_game, job))
        battle = await asyncio.wrap_future(playing)
        about = wording.about(findings.results.cells[place]) or "typical game"
        return await asyncio.to_thread(self._store, number, note, about, battle)

    def _stored(self, note: str) -> int | None:
        number: int | None = self._library.note(EVERY_BATTLE, note)
        return None if number is None or self._library.listing(number).deleted else number

    def _store(self, number: int, note: str, about: str, battle: bytes) -> int:
        name = f"{self.kept.listing(number).title} ({about})"[:NAME_LIMIT]
        with self._storing:
            if not (stored := self._stored(note)):
                stored = self._library.add_record(Record(decode_record(battle)), name)
                self._library.set_note(EVERY_BATTLE, note, stored)
            return stored

    def close(self) -> None:
        for number in [*self._runs][::-1]:
            self.stop(number)
        self._turns.shutdown()
