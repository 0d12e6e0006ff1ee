"""Moves a record forward: runs beats, applies acts and writes checkpoints."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec
from msgspec import Raw

from warroom.engine.acts import Act, ActKind, call_the_battle
from warroom.engine.choices import Bot
from warroom.engine.difference import differences
from warroom.engine.entries import Answer, Checkpoint, Edit, Entry, Kind
from warroom.engine.errors import NotOpen, Refused
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import fill
from warroom.engine.live import LiveTable, Waiting
from warroom.engine.picture import Picture
from warroom.engine.planning import ponder_retreat
from warroom.engine.record import Damaged, Record
from warroom.engine.replies import Replier, given_again
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seat, Seen
from warroom.engine.undoing import gives_away
from warroom.engine.views import stored_picture
from warroom.engine.words import cure, quoted


def nobody(pending: object) -> None:
    """The replier that leaves every question open."""


class Play:
    """A position is the last checkpoint's state and the answers since.

    To go on from it, the beat is run again from its start, as far as the answers reach.
    """

    state: Any
    picture: Picture
    table: LiveTable
    """The table of the open beat, as it was left."""

    def __init__(self, rules: AnyRules, record: Record) -> None:
        self.rules, self.record = rules, record
        if len(record.entries) == 1:
            self._checkpoint(rules.start(), whole=True)
        self.reload()

    @property
    def outcome(self) -> Outcome | None:
        return self.record.checkpoint()[1].outcome

    def so_far(self) -> list[Entry]:
        return self.record.after(self.record.checkpoint()[0])

    def state_at(self, index: int, snapshot: Any) -> Any:
        revision = self.record.checkpoint(index)[1].revision
        if revision > self.rules.revision:
            raise Damaged(index, "was played under newer rules; upgrade warroom to go on")
        data = snapshot["state"]
        if revision < self.rules.revision:
            data = self.rules.migrate(data, revision)
        try:
            return msgspec.convert(data, self.rules.state_type)
        except msgspec.ValidationError as error:
            raise Damaged(index, f"has a state that cannot be read ({error})") from None

    def reload(self) -> None:
        """Takes up the state of the record's last checkpoint."""
        index, snapshot = self.record.checkpoint()[0], self.record.snapshot()
        self.state = self.state_at(index, snapshot)
        self.picture = stored_picture(snapshot, index)

    def run(self, reply: Replier = nobody, beats: int | None = None) -> None:
        """Plays to a question that `reply` leaves open, or stops asking it after so many beats."""
        played = 0
        while True:
            clock = self.record.checkpoint()[1].clock.key
            replier = reply if beats is None or played < beats else nobody
            self.table = LiveTable(self.record, clock, self.so_far(), replier)
            if self.outcome:
                return
            try:
                state = self.rules.beat(self.state, self.table)
            except Waiting:
                return
            self._checkpoint(state)
            played += 1

    def run_or_retreat(self, reply: Replier, bots: Mapping[Seat, Bot], beats: int | None) -> None:
        """As `run`, but before each beat the bots may leave the field."""
        for _ in count() if beats is None else range(beats):
            for seat, bot in bots.items():
                if (thinking := self.ponder_retreat(seat, bot)) and thinking():
                    self.retreat(seat)
            before = self.record.moment()
            self.run(reply, beats=1)
            if self.outcome or self.record.moment() == before:
                return

    def ponder_retreat(self, seat: Seat, bot: Bot) -> Callable[[], bool] | None:
        if self.outcome or gives_away(self.so_far()):
            return None
        luck = f"{self.record.header.seed}/{self.record.checkpoint()[1].clock.key}/{seat}"
        return ponder_retreat(bot, self.rules, self.state, seat, luck)

    def retreat(self, seat: Seat) -> None:
        if seat.side is None or (act := self.rules.retreat(self.state, seat.side)) is None:
            raise NotOpen("This side cannot leave the field now.")
        self.act(seat, act.key, None, None, follows=True)

    def rerun(self, index: int) -> LiveTable:
        """The table of the beat that began at a checkpoint, run again on a scrap of record."""
        entries: list[Entry] = []
        for entry in self.record.after(index):
            if isinstance(entry, Checkpoint):
                break
            entries.append(entry)
        scrap, clock = Record([self.record.header]), self.record.checkpoint(index)[1].clock
        table = LiveTable(scrap, clock.key, entries, nobody)
        if not any(isinstance(entry, Edit) for entry in entries):
            with suppress(Waiting):
                self.rules.beat(self.state_at(index, self.record.snapshot(index)), table)
        return table

    def acts(self, seat: Seat, unit: str | None) -> list[Act[Any]]:
        """The GM may act at any time, and a side until the beat has given something away."""
        if self.outcome:
            return []
        acts = [*self.rules.acts(self.state, unit)]
        if seat is Seat.GM:
            return acts if unit else [*acts, call_the_battle(self.record.header.sides)]
        if gives_away(self.so_far()):
            return []
        return [act for act in acts if act.kind is ActKind.ORDER and Seat.of(act.side) is seat]

    def act(self, seat: Seat, key: str, answer: object, unit: str | None, follows: bool) -> None:
        """Applies an act to the beat's first state, and gives the beat's answers again."""
        offered = {act.key: act for act in self.acts(seat, unit)}
        if key not in offered:
            hint = cure(key, offered) if offered else "Nothing can be done from this seat."
            raise NotOpen(f"{quoted(key)} is not on offer now. {hint}")
        filled = fill(offered[key].form, answer)
        answers = [entry for entry in self.so_far() if isinstance(entry, Answer)]
        index, checkpoint = self.record.checkpoint()
        table = LiveTable(scrap := Record([self.record.header]), checkpoint.clock.key, (), nobody)
        changed = offered[key].apply(filled, table)
        state = self.state if isinstance(changed, Outcome) else self.rules.settle(changed, table)
        self.record.append(Edit(index, seat, key, dict(filled.values), unit, follows))
        for event in scrap.entries[1:]:
            self.record.append(event)
        self._checkpoint(state, called=changed if isinstance(changed, Outcome) else None)
        self.give_again(answers)

    def give_again(self, steps: Sequence[Entry]) -> None:
        """Takes earlier answers and acts once more, in order, as far as they still fit."""
        answers: list[Answer] = []
        for step in steps:
            if isinstance(step, Answer):
                answers.append(step)
            elif isinstance(step, Edit):
                self._answer_again(answers)
                answers = []
                with suppress(Refused):
                    self.act(step.seat, step.act, step.values, step.unit, follows=True)
        self._answer_again(answers)

    def _answer_again(self, answers: Sequence[Answer]) -> None:
        clock = self.record.checkpoint()[1].clock.key
        for answer in answers:
            if answer.kind is Kind.RESULT and answer.clock == clock:
                self.record.append(answer)
        self.run(given_again(answers))

    def _checkpoint(self, state: Any, whole: bool = False, called: Outcome | None = None) -> None:
        rules = self.rules
        clock, picture = rules.clock(state), rules.picture(state)
        if outcome := called or rules.outcome(state):
            text = outcome.sentence(self.record.header.sides)
            self.record.append(Event("outcome", text, Seen.ALL, outcome.winner))
        if not whole:
            last = self.record.checkpoint()[1]
            whole = (last.clock.turn, last.revision) != (clock.turn, rules.revision)
        saved = {"whole": _raw({"state": state, "picture": picture})} if whole else {}
        if not whole:
            changes = [
                *differences(self.state, state, ("state",)),
                *differences(self.picture, picture, ("picture",)),
            ]
            saved = {"changes": _raw(changes)}
        self.record.append(
            Checkpoint(clock, rules.rounds(state), rules.revision, outcome=outcome, **saved)
        )
        self.state, self.picture = state, picture


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value, order="deterministic"))
