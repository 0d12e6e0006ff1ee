"""Moves a record forward: runs beats, applies acts and writes checkpoints."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from warroom.armies.characters import fates
from warroom.armies.characters.acts import character_acts
from warroom.armies.characters.cards import cards
from warroom.armies.characters.party import Party, Scene, credited
from warroom.engine.acts import Act, ActKind, Deed, call_the_battle
from warroom.engine.choices import Bot
from warroom.engine.errors import NotOpen, Refused
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import fill
from warroom.engine.mapless import Impression
from warroom.engine.picture import Picture
from warroom.engine.ruleset import AnyRules, Clock
from warroom.engine.seats import Seat, Seen, Side
from warroom.play import difference, retreat
from warroom.play.entries import Answer, Checkpoint, Edit, Entry, Kind
from warroom.play.live import LiveTable, Waiting
from warroom.play.opposed import OpposedTable
from warroom.play.record import Damaged, Record, Snapshot
from warroom.play.replies import Replier, dice_of_an_act, given_again
from warroom.play.undo import gives_away
from warroom.play.views import stored_picture
from warroom.text.parsing import suggest
from warroom.text.wording import quoted


def leave_open(pending: object) -> None:
    """The replier that answers nothing."""


def stored_state(rules: AnyRules, index: int, checkpoint: Checkpoint, snapshot: Snapshot) -> Any:
    """A checkpoint's state, brought up to the present revision of the rules."""
    if checkpoint.revision > rules.revision:
        raise Damaged(index, "was played under newer rules; upgrade warroom to go on")
    data = snapshot["state"]
    if checkpoint.revision < rules.revision:
        data = rules.migrate(data, checkpoint.revision)
    try:
        return msgspec.convert(data, rules.state_type)
    except msgspec.ValidationError as error:
        raise Damaged(index, f"has a state that cannot be read ({error})") from None


def stored_scene(rules: AnyRules, index: int, checkpoint: Checkpoint, snapshot: Snapshot) -> Scene:
    try:
        party = msgspec.convert(snapshot["party"], Party)
    except msgspec.ValidationError as error:
        raise Damaged(index, f"has characters that cannot be read ({error})") from None
    return Scene(stored_state(rules, index, checkpoint, snapshot), party)


def stored_impression(index: int, snapshot: Snapshot) -> Impression | None:
    try:
        return msgspec.convert(snapshot["impression"], Impression | None)
    except msgspec.ValidationError as error:
        raise Damaged(index, f"has an opponent that cannot be read ({error})") from None


def play_beat(rules: AnyRules, scene: Scene, table: LiveTable) -> Scene:
    """A beat of the rules, and then what it means for the characters."""
    if isinstance(table, OpposedTable):
        state = table.beat(scene.state)
    else:
        table.show(state := rules.beat(scene.state, table))
    return _with_fates(rules, Scene(state, scene.party), None, table)


def _with_fates(rules: AnyRules, scene: Scene, called: Outcome | None, table: LiveTable) -> Scene:
    scene = fates.share_misfortunes(rules, scene, table)
    outcome = called or rules.outcome(scene.state)
    return fates.end_battle(rules, scene, outcome, table) if outcome else scene


def beat_after(record: Record, index: int) -> list[Entry]:
    """The entries between a checkpoint and the next."""
    return [*takewhile(lambda entry: not isinstance(entry, Checkpoint), record.since(index + 1))]


class BeatRunner:
    """A position is the last checkpoint's state and the answers since.

    To go on from it, the beat is run again from its start, as far as the answers reach.
    """

    state: Any
    party: Party
    picture: Picture
    impression: Impression | None = None
    """That of the opponent beside real miniatures, if one plays a side."""
    table: LiveTable
    """The table of the open beat, as it was left."""
    _stored: Snapshot
    """The last checkpoint, as a reader of the record will have it."""

    def __init__(self, rules: AnyRules, record: Record) -> None:
        self.rules, self.record = rules, record
        if len(record.entries) == 1:
            self._checkpoint(Scene(rules.start(), Party()))
        self.reload()

    @property
    def outcome(self) -> Outcome | None:
        return self.record.checkpoint()[1].outcome

    @property
    def scene(self) -> Scene:
        return Scene(self.state, self.party)

    def so_far(self) -> list[Entry]:
        return self.record.after(self.record.checkpoint()[0])

    def reload(self) -> None:
        """Takes up the state of the record's last checkpoint."""
        index, checkpoint = self.record.checkpoint()
        self._stored = self.record.snapshot()
        self.state, self.party = stored_scene(self.rules, index, checkpoint, self._stored)
        self.picture = stored_picture(self._stored, index)
        self.impression = stored_impression(index, self._stored)

    def run(self, reply: Replier = leave_open, beats: int | None = None) -> None:
        """Plays to a question that `reply` leaves open, or stops asking it after so many beats."""
        played = 0
        while True:
            clock = self.record.checkpoint()[1].clock.key
            replier = reply if beats is None or played < beats else leave_open
            self.table = self._table(self.record, clock, self.so_far(), replier, self.impression)
            if self.outcome:
                return
            try:
                scene = play_beat(self.rules, self.scene, self.table)
            except Waiting:
                return
            self._end_beat(scene)
            played += 1

    def _table(
        self,
        record: Record,
        clock: str,
        so_far: Sequence[Entry],
        reply: Replier,
        impression: Impression | None,
    ) -> LiveTable:
        if impression is None:
            return LiveTable(record, clock, so_far, reply)
        return OpposedTable(record, clock, so_far, reply, self.rules, impression)

    def _end_beat(self, scene: Scene) -> None:
        if not isinstance(self.table, OpposedTable):
            self._checkpoint(scene)
            return
        learned = self.table.impression
        self._checkpoint(scene, impression=replace(learned, act=""))
        if learned.act:
            with suppress(Refused):
                self.act(Seat.of(learned.side), learned.act, None, None, follows=True)

    def oppose(self, side: Side | None) -> None:
        """Gives a side to the opponent beside real miniatures, or with None takes it back."""
        if self.outcome or side == (self.impression.side if self.impression else None):
            return
        answers = [entry for entry in self.so_far() if isinstance(entry, Answer)]
        self.record.revise(
            Edit(self.record.checkpoint()[0], Seat.of(side), "opponent", {}, "", True)
        )
        self.impression = None if side is None else Impression(side)
        self._checkpoint(self.scene, whole=True)
        self.give_again(answers)

    def run_or_retreat(self, reply: Replier, bots: Mapping[Seat, Bot], beats: int | None) -> None:
        """As `run`, but before each beat the bots may leave the field."""
        for _ in count() if beats is None else range(beats):
            retreat.weigh(self, bots)
            before = self.record.moment()
            self.run(reply, beats=1)
            if self.outcome or self.record.moment() == before:
                return

    def retreat_seed(self, seat: Seat) -> str | None:
        if self.outcome or gives_away(self.so_far()):
            return None
        return f"{self.record.header.seed}/{self.record.checkpoint()[1].clock.key}/{seat}"

    def retreat(self, seat: Seat, act: Act[Any]) -> None:
        self.act(seat, act.key, None, None, follows=True)

    def rerun(self, index: int) -> LiveTable:
        """The table of the beat that began at a checkpoint, run again on a scratch record."""
        checkpoint, entries = self.record.checkpoint(index)[1], beat_after(self.record, index)
        scratch, snapshot = Record([self.record.header]), self.record.snapshot(index)
        impression = stored_impression(index, snapshot)
        table = self._table(scratch, checkpoint.clock.key, entries, leave_open, impression)
        if not any(isinstance(entry, Edit) for entry in entries):
            scene = stored_scene(self.rules, index, checkpoint, snapshot)
            with suppress(Waiting):
                play_beat(self.rules, scene, table)
        return table

    def acts(self, seat: Seat, unit: str | None) -> list[Act[Any]]:
        """The GM may act at any time, and a side until the beat has given something away."""
        over = self.outcome is not None
        acts: list[Act[Any]] = [] if over else [*self.rules.acts(self.state, unit)]
        acts += () if unit else character_acts(self.rules, self.scene, over)
        if seat is Seat.GM:
            return acts if unit or over else [*acts, call_the_battle(self.record.header.sides)]
        if gives_away(self.so_far()):
            # A token drawn only says whose go it is, and may come before each of a side's choices.
            rest = (e for e in self.so_far() if not (isinstance(e, Answer) and e.is_draw))
            acts = [] if gives_away(rest) else [a for a in acts if a.kind is ActKind.EXPLOIT]
        return [act for act in acts if act.kind.is_for_sides and Seat.of(act.side) is seat]

    def act(
        self,
        seat: Seat,
        key: str,
        answer: object,
        unit: str | None,
        follows: bool,
        player: str = "",
    ) -> None:
        """Applies an act to the beat's first state, and gives the beat's answers again."""
        offered = {act.key: act for act in self.acts(seat, unit)}
        if key not in offered:
            hint = suggest(key, offered) if offered else "Nothing can be done from this seat."
            raise NotOpen(f"{quoted(key)} is not on offer now. {hint}")
        filled = fill(offered[key].form, answer)
        answers = [entry for entry in self.so_far() if isinstance(entry, Answer)]
        index, checkpoint = self.record.checkpoint()
        scratch = Record([self.record.header])
        dice = dice_of_an_act(offered[key], filled, self.record.header.seed)
        table = LiveTable(scratch, checkpoint.clock.key, (), dice)
        changed, ended = offered[key].apply(filled, table), self.outcome
        called = changed if isinstance(changed, Outcome) else None
        scene = changed if isinstance(changed, Scene) else Scene(changed, self.party)
        if offered[key].kind is ActKind.DEED and "who" in filled:
            scene = credited(self.rules, scene, *Deed.read(filled, ()))
        if not ended:
            state = self.state if called else self.rules.settle(scene.state, table)
            scene = _with_fates(self.rules, Scene(state, scene.party), called, table)
        self.record.revise(Edit(index, seat, key, dict(filled.values), unit, follows, player))
        for entry in scratch.entries[1:]:
            self.record.append(entry)
        self._checkpoint(scene, called or ended, announced=bool(ended))
        self.give_again(answers)

    def give_again(self, steps: Sequence[Entry], otherwise: Replier = leave_open) -> None:
        """Takes earlier answers and acts once more, in order, as far as they still fit."""
        answers: list[Answer] = []
        for step in steps:
            if isinstance(step, Answer):
                answers.append(step)
            elif isinstance(step, Edit):
                self._answer_again(answers, otherwise)
                answers = []
                with suppress(Refused):
                    self.act(step.seat, step.act, step.values, step.unit, follows=True)
        self._answer_again(answers, otherwise)

    def _answer_again(self, answers: Sequence[Answer], otherwise: Replier) -> None:
        clock = self.record.checkpoint()[1].clock.key
        for answer in answers:
            if answer.kind is Kind.RESULT and answer.clock == clock:
                self.record.append(answer)
        again = given_again(answers)
        self.run(lambda pending: again(pending) or otherwise(pending))

    def picture_of(self, scene: Scene) -> Picture:
        picture, characters = self.rules.picture(scene.state), cards(self.rules, scene)
        return replace(picture, characters=characters) if characters else picture

    def _checkpoint(
        self,
        scene: Scene,
        called: Outcome | None = None,
        announced: bool = False,
        *,
        impression: Impression | None = None,
        whole: bool = False,
    ) -> None:
        impression = impression or self.impression
        rules, (state, party) = self.rules, scene
        clock, picture = rules.clock(state), self.picture_of(scene)
        if (outcome := called or rules.outcome(state)) and not announced:
            text = outcome.sentence(self.record.header.sides)
            self.record.append(Event("outcome", text, Seen.ALL, outcome.winner))
        checkpoint = Checkpoint(clock, rules.rounds(state), rules.revision, outcome=outcome)
        if not whole and (changes := self._changes(clock, scene, picture, impression)):
            self.record.append(replace(checkpoint, changes=changes))
        else:
            characters = {"party": party} if party != Party() else {}
            opponent = {"impression": impression} if impression else {}
            data = _raw({"state": state, "picture": picture, **characters, **opponent})
            self.record.append(replace(checkpoint, whole=data))
            self._stored = {"party": {}, "impression": None} | msgspec.json.decode(data)
        self.state, self.party, self.picture, self.impression = state, party, picture, impression

    def _changes(
        self, clock: Clock, scene: Scene, picture: Picture, impression: Impression | None
    ) -> Raw | None:
        """Brings `_stored` up to a new position; None if that has to be written whole."""
        if not self.record.checkpoints:
            return None
        last = self.record.checkpoint()[1]
        if (last.clock.turn, last.revision) != (clock.turn, self.rules.revision):
            return None
        of_state = difference.differences(self.state, scene.state, ("state",))
        of_picture = difference.differences(self.picture, picture, ("picture",))
        of_party = difference.differences(self.party, scene.party, ("party",))
        learned = difference.differences(self.impression, impression, ("impression",))
        changes = _raw([*of_state, *of_picture, *of_party, *learned])
        try:
            difference.apply(self._stored, changes)
        except (LookupError, TypeError):  # It leads into a default, such as a field added since.
            return None
        return changes


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value, order="deterministic"))
