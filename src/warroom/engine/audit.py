"""Checks a record against the rules that it was played under."""

from bisect import bisect_left
from itertools import pairwise

import msgspec

from warroom.engine.entries import Checkpoint, Edit
from warroom.engine.live import LiveTable, Waiting
from warroom.engine.play import nobody
from warroom.engine.record import Record
from warroom.engine.ruleset import AnyRules


def first_discrepancy(record: Record, rules: AnyRules) -> str | None:
    """The time of the first beat whose answers do not give its recorded end, if there is one.

    Acts, and beats played under another revision of the rules, are taken as recorded.
    """
    places = [bisect_left(record.line, index) for index in record.checkpoints]
    states = (
        (checkpoint, _state(data, checkpoint, rules)) for _, checkpoint, data in record.snapshots()
    )
    beats = zip(pairwise(places), pairwise(states), strict=True)
    for (start, end), ((checkpoint, before), (_, after)) in beats:
        entries = [record.entries[index] for index in record.line[start + 1 : end]]
        if before is None or after is None or any(isinstance(each, Edit) for each in entries):
            continue
        table = LiveTable(Record([record.header]), checkpoint.clock.key, entries, nobody)
        try:
            if rules.beat(before, table) != after:
                return checkpoint.clock.label
        except Waiting:
            return checkpoint.clock.label
    return None


def _state(data: dict[str, object], checkpoint: Checkpoint, rules: AnyRules) -> object:
    if checkpoint.revision != rules.revision:
        return None
    return msgspec.convert(data["state"], rules.state_type)
