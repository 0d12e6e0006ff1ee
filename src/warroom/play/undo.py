"""How far back an undo goes, and who may ask for one."""

from bisect import bisect_left
from collections.abc import Iterable

from warroom.engine.errors import Illegal, NotOpen
from warroom.engine.events import Event
from warroom.engine.seats import Seat
from warroom.play.entries import Answer, Briefing, By, Checkpoint, Edit, Entry, Kind, Postures, Undo
from warroom.play.record import Record


def gives_away(entries: Iterable[Entry]) -> bool:
    """Whether a die was rolled or a secret shown. The end of a battle shows them all."""
    return any(
        (isinstance(entry, Answer) and entry.kind is Kind.DICE)
        or (isinstance(entry, Answer | Event) and entry.reveals)
        or (isinstance(entry, Checkpoint) and entry.outcome)
        for entry in entries
    )


def undo_entry(record: Record, seat: Seat, player: str = "") -> Undo:
    """Takes back the last step that a person took, with all that followed from it.

    A side may take back its own until a die is rolled or a secret shown; the GM always may. What
    the GM has since taken back was still seen, so it still counts against a side.
    """
    if not record.steps:
        raise NotOpen("There is nothing to undo.")
    index = record.steps[-1]
    step, given_away = record.entries[index], gives_away(record.since(index))
    if seat is not Seat.GM:
        if not isinstance(step, Answer | Edit | Postures) or (step.seat, step.player) != (
            seat,
            player,
        ):
            raise NotOpen("The last step was not yours. Ask the GM to undo it.")
        if record.checkpoint()[1].outcome:
            raise Illegal("The battle is over, and every secret is out. Ask the GM to undo it.")
        if gives_away(record.entries[index:]):
            raise Illegal("A die has been rolled or a secret shown since. Ask the GM to undo it.")
    if isinstance(step, Briefing | Postures):
        return Undo(index - 1, seat, unseen=index == record.line[-1])
    if not (isinstance(step, Answer) and step.kind is Kind.SEALED):
        return Undo(index - 1, seat)
    if given_away:
        return Undo(_with_bots_sealed_answer(record, index) - 1, seat)
    return Undo(index - 1, seat, unseen=index == record.line[-1])


def _with_bots_sealed_answer(record: Record, index: int) -> int:
    """A bot's half of a pair that has been opened goes too, so that the bot chooses afresh."""
    earlier = record.line[bisect_left(record.line, index) - 1]
    other = record.entries[earlier]
    by_bot = isinstance(other, Answer) and other.kind is Kind.SEALED and other.by is By.BOT
    return earlier if by_bot and not gives_away([other]) else index
