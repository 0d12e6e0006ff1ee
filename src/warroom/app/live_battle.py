"""One battle while the server has it open: its lock, its listeners, and play that runs itself."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import TypeVar

import msgspec

from warroom.analysis.pool import Lane, WorkerPool
from warroom.app.jobs import bot_tasks
from warroom.app.jobs.battle_jobs import BattleJobs
from warroom.app.miniatures.attacks import beside_miniatures
from warroom.app.seating import FINISHING, Control
from warroom.bots import opponents
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.play.planning import Planner
from warroom.play.questions import Question

T = TypeVar("T")

MAP_PAUSE, PLAIN_PAUSE = 0.7, 0.15
"""Seconds between beats that play themselves, so that they can be watched."""
HURRIED_BEATS = 10
"""Beats played at a stretch when nobody wants to watch; the lock is let go between stretches."""
SEATING_LOST = "The note of who plays each side cannot be read. Set it in Seats and links."


class LiveBattle:
    def __init__(self, library: Library, pool: WorkerPool, number: int, pace: float) -> None:
        self.number, self.library, self._pace = number, library, pace
        self.jobs = BattleJobs(pool, self)
        self._lock = threading.RLock()
        self._open()
        self.name, self.sides = library.listing(number).name, self._battle.record.header.sides
        self.liveries = self._battle.rules.scenario.liveries
        self.is_war = self._battle.is_war
        self.beside_miniatures = beside_miniatures(self._battle)
        self.on_ending: Callable[[], object] | None = None
        """Called when it ends, or its end is taken back, or it is deleted."""
        self._ended = bool(self._battle.outcome)
        self.listeners: set[Callable[[], object]] = set()
        """Each is called, from any thread, when something has changed."""
        self.last_used = time.monotonic()
        self.peeking = self.deleted = False
        self.busy = False
        """Dice or bots are playing on."""
        self._paused = self._closed = False
        self._retreat_weighed: int | None = None
        """The checkpoint at which the bots last chose to stay on the field."""
        self._hurry: Control | None = None
        """Stands in for `control` while play is run on or finished."""

    def _open(self) -> None:
        self._battle, self._seating_fault = self.library.open(self.number), ""
        try:
            self.control = Control.noted(self.library.note(self.number, SEATING_NOTE), self._battle)
        except (ValueError, msgspec.ValidationError):
            self.control, self._seating_fault = Control.noted(None, self._battle), SEATING_LOST
        self.control.seat(self._battle)
        self.trouble = self._seating_fault
        """Why dice or bots are not playing on, if that is not by choice."""

    @property
    def version(self) -> int:
        """Grows with every change to the battle, secret ones too: no seat is ever told it."""
        return len(self._battle.record.entries)

    @contextmanager
    def reading(self) -> Iterator[Battle]:
        with self._lock:
            self.last_used = time.monotonic()
            self.catch_up()
            yield self._battle

    @contextmanager
    def step(self) -> Iterator[Battle]:
        """A person's change to the battle. Dice and bots then play on, and listeners are told."""
        with self.reading() as battle:
            with self.control.logging_reopening(battle):
                yield battle
            self.peeking = self._paused = False
            self._start()
        self.announce()

    def catch_up(self) -> None:
        """Takes in what another program has written. That program plays its own bots."""
        with self._lock:
            if self._closed:
                return
            listing = self.library.listing(self.number)
            self.name = listing.name
            if listing.entries != self.version:
                self._open()
                self.announce()

    def announce(self) -> None:
        for listener in [*self.listeners]:
            listener()
        if self.on_ending:
            with self._lock:
                was, self._ended = self._ended, bool(self._battle.outcome)
            if self.deleted or was != self._ended:
                self.on_ending()

    def seat_players(self, control: Control) -> None:
        with self.step() as battle:
            control.check(battle)
            control.check_players(battle, self.control)
            self.control.log_change(battle, control)
            self.library.set_note(self.number, SEATING_NOTE, control)
            self.control, self._seating_fault = control, ""
            control.seat(battle)
            if self._hurry is not FINISHING:
                self._hurry = None

    @property
    def has_common_screen(self) -> bool:
        """Beside miniatures, two who share a device play at one screen until there is a secret."""
        return self.control.shared and self.beside_miniatures

    def needs_peek(self, seat: Seat) -> bool:
        """Whether that seat's view is kept from the host, who is playing solo."""
        if self.peeking or not self.control.solo or seat in (self.control.solo, Seat.AUDIENCE):
            return False
        with self.reading() as battle:
            return not battle.outcome

    def peek(self) -> None:
        """Lets a solo player see everything until their next step."""
        with self.reading() as battle:
            if self.control.solo and not (self.peeking or battle.outcome):
                battle.remark("The solo player peeked at the other side's secrets.")
                self.peeking = True
        self.announce()

    def undo(self, seat: Seat, player: str = "") -> None:
        """What was taken back must not at once be played again, so play waits for a person."""
        with self.reading() as battle:
            with self.control.logging_reopening(battle):
                battle.undo(seat, player)
            self._hurry, self.peeking = None, False
            if all(map(self.control.answers, battle.questions())):
                self._paused = True
            else:
                self._start()
        self.announce()

    def run_on(self, holders: Collection[str]) -> None:
        """Rolls for these seats and players and gives their standing answers, up to a decision."""
        with self.step() as battle:
            hurry = self.control.running_on(holders)
            hurry.play_on(battle, HURRIED_BEATS, asked=True, bots_decide=False)
            self._hurry = hurry

    def finish(self) -> None:
        with self.step() as battle:
            FINISHING.play_on(battle, HURRIED_BEATS, asked=True)
            self._hurry = FINISHING

    def pause(self) -> None:
        with self._lock:
            self._paused, self._hurry = True, None
        self.announce()

    def close(self) -> None:
        """The library may close before play notices, so play must not turn to it again."""
        self._closed = True
        self.pause()

    def resume(self) -> None:
        with self.step():
            pass

    def held_for(self) -> list[str]:
        """The players for whose exploits dice or bots are waiting."""
        control = self._hurry or self.control
        due = control.players and any(map(control.answers, self._battle.questions()))
        return control.yet_to_decide(self._battle) if due else []

    def _due(self) -> Question | None:
        """The open question that plays itself. A question left for a person ends any hurry."""
        questions = self._battle.questions()
        if self._hurry and not (questions and all(map(self._hurry.answers, questions))):
            self._hurry = None
        return next(filter((self._hurry or self.control).answers, questions), None)

    def _next_move(self) -> Callable[[], None] | None:
        if self._paused or self._closed:
            return None
        beat, question = self._battle.record.checkpoint()[0], self._due()
        if self.held_for():
            return None
        if self._retreat_weighed != beat and self._battle.may_retreat(self.control.playing_bots()):
            return partial(self._weigh_retreat, beat, self.control)
        bots = (self._hurry or self.control).bots
        if question is None:
            return None
        if self._hurry is not FINISHING and self.control.is_between_bots(question):
            return partial(self._decide, question, opponents.DRILL.name)
        a_bots = question.seat in bots and not question.player and question.kind is not Kind.DICE
        if self._hurry is FINISHING or not a_bots:
            return self._play_routine
        return partial(self._decide, question, bots[question.seat])

    def _start(self) -> None:
        self.trouble = self._seating_fault
        if not self.busy and self._next_move():
            self.busy = True
            threading.Thread(target=self._play_on, daemon=True).start()

    def _play_on(self) -> None:
        try:
            shown = self._battle.record.moment()
            while True:
                with self.reading() as battle:
                    if (move := self._next_move()) is None:
                        self.busy = False
                        break
                    moment = battle.record.moment()
                if moment == shown:
                    move()
                    continue
                shown = moment
                self.announce()
                pause = MAP_PAUSE if battle.board and not self.is_war else PLAIN_PAUSE
                time.sleep(0.01 if self._hurry else pause * self._pace)
        except Exception as error:
            if not isinstance(error, WarroomError):
                logging.getLogger(__name__).exception("Battle %s stopped", self.number)
            self.trouble, self._hurry, self.busy = str(error), None, False
        self.announce()

    def _play_routine(self) -> None:
        with self.reading() as battle:
            control = self._hurry or self.control
            finishing = control is FINISHING
            beats = HURRIED_BEATS if finishing or (self._hurry and not control.bots) else 1
            if not self._paused:
                control.play_on(battle, beats, bots_decide=finishing)

    def _decide(self, question: Question, name: str) -> None:
        """A bot that searches, or fights a war's battle, does so in a worker, outside the lock."""
        with self.reading() as battle:
            if not self._awaits(question):
                return
            if not isinstance(bot := opponents.bot(name), Planner) and not question.concerns:
                battle.take(question.id, battle.ponder(question.id, bot)())
                return
            players = deepcopy(battle.players)
        job = self.jobs.submit(Lane.DECISIONS, bot_tasks.decide, question.id, name, players)
        with self._when_done(job, lambda: self._awaits(question)) as still_open:
            if still_open:
                still_open.take(question.id, job.result())

    @contextmanager
    def _when_done(self, job: Future[T], wanted: Callable[[], bool]) -> Iterator[Battle | None]:
        """The battle under its lock; or None, and the job is dropped, once it is not `wanted`."""
        try:
            while True:
                done = wait([job], 0.2).done
                with self.reading() as battle:
                    if done or not wanted():
                        yield battle if wanted() else None
                        return
        finally:
            job.cancel()

    def _awaits(self, question: Question) -> bool:
        return not self._paused and self._due() == question

    def _weigh_retreat(self, checkpoint: int, control: Control) -> None:
        """The bots decide on a worker's copy of the battle, and their acts are repeated here."""

        def wanted() -> bool:
            unchanged = self._battle.record.checkpoint()[0] == checkpoint
            return unchanged and not self._paused and self.control.bots == control.bots

        job = self.jobs.submit(Lane.DECISIONS, bot_tasks.retreats, control)
        with self._when_done(job, wanted) as still_open:
            if still_open:
                still_open.retell(job.result())  # It drops one that a roll has made too late.
                self._retreat_weighed = checkpoint
