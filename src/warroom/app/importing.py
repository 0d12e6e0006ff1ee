"""Takes a save into the library, and checks for a while that it follows from its dice."""

from functools import partial
from pathlib import Path

from warroom.analysis.deadlines import Deadline
from warroom.analysis.pool import Lane, WorkerPool
from warroom.app.jobs.battle_jobs import DEADLINES
from warroom.engine.errors import WarroomError
from warroom.files.saves import Save
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.audit import AuditStopped, first_discrepancy
from warroom.play.battle import Battle
from warroom.play.record import Record

AUDIT_SECONDS = 10


def import_save(
    library: Library, save: Save, pool: WorkerPool | None = None
) -> tuple[int, list[str]]:
    """The battle's new number, and what its owner should be warned of.

    With a `pool`, a worker does the checking. It reads the battle from the library itself.
    """
    number = library.add_record(save.record, save.name, {SEATING_NOTE: save.seating})
    if pool is None:
        return number, _audit(save.record, AUDIT_SECONDS)
    task = partial(_audit_stored, library.folder, number, AUDIT_SECONDS)
    try:
        job = pool.submit("imports", Lane.REPORTS, lambda _: task, DEADLINES[Lane.REPORTS])
        return number, job.result()
    except WarroomError as error:
        return number, [f"The save was not checked against the rules. {error}"]


def _audit_stored(folder: Path, number: int, seconds: float) -> list[str]:
    with Library(folder) as library:
        record = library.record(number)
    return _audit(record, seconds)


def _audit(record: Record, seconds: float) -> list[str]:
    try:
        rules = Battle.resume(record.entries).rules
        when = first_discrepancy(record, rules, Deadline(seconds).passed)
    except AuditStopped as reached:
        return [f"The save is long, and was checked only as far as {reached}."]
    except WarroomError as error:
        return [f"The battle can be kept, but not played on here. {error}"]
    if when is None:
        return []
    return [f"{when} does not end as the rules would have it. The save may have been altered."]
