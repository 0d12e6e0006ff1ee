"""Checks a record against the rules that it was played under."""

from collections.abc import Callable
from itertools import pairwise

from warroom.engine.ruleset import AnyRules
from warroom.play.entries import Edit
from warroom.play.live import LiveTable, Waiting
from warroom.play.record import Record
from warroom.play.runner import beat_after, leave_open, play_beat, stored_scene


class AuditStopped(Exception):
    """Its text is the time of the first beat that was not checked."""


def first_discrepancy(
    record: Record, rules: AnyRules, stop: Callable[[], bool] = lambda: False
) -> str | None:
    """The time of the first beat whose answers do not give its recorded end, if there is one.

    Acts, and beats played under another revision of the rules, are taken as recorded. Raises
    `Damaged` for a state that cannot be read, and `AuditStopped` if `stop` says so first.
    """
    states = (
        stored_scene(rules, index, each, snapshot) if each.revision == rules.revision else None
        for index, each, snapshot in record.snapshots()
    )
    for index, (before, after) in zip(record.checkpoints, pairwise(states), strict=False):
        clock, entries = record.checkpoint(index)[1].clock, beat_after(record, index)
        if stop():
            raise AuditStopped(clock.label)
        if before is None or after is None or any(isinstance(each, Edit) for each in entries):
            continue
        table = LiveTable(Record([record.header]), clock.key, entries, leave_open)
        try:
            if play_beat(rules, before, table).state != after.state:
                return clock.label
        except Waiting:
            return clock.label
    return None
