"""The GM's rulings on what has just happened: overruling a result, and a reroll.

Both go back to the start of the beat, change one answer, and give the others again.
"""

from collections.abc import Iterator
from itertools import islice

from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play import replies
from warroom.play.entries import Answer, By, Edit, Entry, Kind, Ruling
from warroom.play.live import LiveTable, Result
from warroom.play.questions import Pending
from warroom.play.runner import BeatRunner

REACH = 6
"""How many beats back a ruling can be made. Past that, the GM edits or undoes."""


def _recent_beats(play: BeatRunner) -> Iterator[tuple[int, LiveTable]]:
    starts = reversed(play.record.checkpoints)
    yield next(starts), play.table
    for index in islice(starts, REACH):
        yield index, play.rerun(index)


def results(play: BeatRunner) -> tuple[int, list[Result]]:
    """The last beat that had results, by its checkpoint, and those results."""
    found = ((index, table.results) for index, table in _recent_beats(play) if table.results)
    return next(found, (0, []))


def rolls(play: BeatRunner) -> tuple[int, list[Pending]]:
    for index, table in _recent_beats(play):
        answered = (each for each in table.asked.values() if each not in table.open)
        if thrown := [each for each in answered if each.kind is Kind.DICE]:
            return index, thrown
    return 0, []


def overrule(play: BeatRunner, key: str, value: object) -> None:
    index, offered = results(play)
    result = next((each for each in offered if each.key == key), None)
    if result is None:
        raise NotOpen("That result can no longer be overruled. Edit the value instead.")
    ruled = result.read(value)
    clock = play.record.checkpoint(index)[1].clock.key
    ruling = Answer(clock, key, Kind.RESULT, Seat.GM, ruled, By.PERSON, follows=True)
    _change(play, index, ruling, play.record.after(index))


def reroll(play: BeatRunner, key: str | None) -> None:
    index, offered = rolls(play)
    pending = next((each for each in reversed(offered) if key in (None, each.key)), None)
    if pending is None:
        raise NotOpen("There is no such roll to throw again.")
    since = play.record.after(index)
    old = next(each for each in since if isinstance(each, Answer) and each.key == pending.key)
    # A result that was overruled came from the old dice, so the overruling lapses.
    kept = [each for each in since if not (isinstance(each, Answer) and each.kind is Kind.RESULT)]
    _change(play, index, replies.rolled(pending, play.record.header.seed, old.attempt + 1), kept)


def _change(play: BeatRunner, index: int, new: Answer, since: list[Entry]) -> None:
    others = [
        each
        for each in since
        if isinstance(each, Edit)
        or (isinstance(each, Answer) and (each.clock, each.key) != (new.clock, new.key))
    ]
    play.record.revise(Ruling(index, new.key))
    play.reload()
    play.give_again([new, *others])
