"""How far back an undo goes, and who may ask for one."""

from collections.abc import Iterable

from warroom.engine.entries import Answer, By, Edit, Entry, Kind, Ruling, Undo
from warroom.engine.errors import Illegal, NotOpen
from warroom.engine.events import Event
from warroom.engine.record import Record
from warroom.engine.seats import Seat


def gives_away(entries: Iterable[Entry]) -> bool:
    """Whether a die was rolled or a secret shown."""
    return any(
        (isinstance(entry, Answer) and entry.kind is Kind.DICE)
        or (isinstance(entry, Answer | Event) and entry.reveals)
        for entry in entries
    )


def undo(record: Record, seat: Seat) -> Undo:
    """Takes back the last step that a person took, with all that followed from it.

    A side may take back its own until a die is rolled or a secret shown; the GM always may.
    """
    index, step = _last_step(record)
    undone = record.after(index - 1)
    if seat is not Seat.GM:
        if isinstance(step, Ruling) or step.seat is not seat:
            raise NotOpen("The last step was not yours. Ask the GM to undo it.")
        if gives_away(undone):
            raise Illegal("A die has been rolled or a secret shown since. Ask the GM to undo it.")
    sealed = isinstance(step, Answer) and step.kind is Kind.SEALED
    if sealed and gives_away(undone):
        index = _with_bots_sealed_answer(record, index)
    return Undo(index - 1, seat, unseen=sealed and len(undone) == 1 and not gives_away(undone))


def _last_step(record: Record) -> tuple[int, Answer | Edit | Ruling]:
    for index, entry in record.backwards():
        if isinstance(entry, Ruling) or (isinstance(entry, Answer | Edit) and not entry.follows):
            return index, entry
    raise NotOpen("There is nothing to undo.")


def _with_bots_sealed_answer(record: Record, index: int) -> int:
    """A bot's half of a pair that has been opened goes too, so that the bot chooses afresh."""
    earlier, other = next(pair for pair in record.backwards() if pair[0] < index)
    by_bot = isinstance(other, Answer) and other.kind is Kind.SEALED and other.by is By.BOT
    return earlier if by_bot and not gives_away([other]) else index
