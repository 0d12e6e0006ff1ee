"""Takes a save into the library, for either front."""

from warroom.engine.errors import WarroomError
from warroom.files.saves import Save
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.audit import first_discrepancy
from warroom.play.battle import Battle
from warroom.play.record import Record


def import_save(library: Library, save: Save) -> tuple[int, list[str]]:
    """The battle's new number, and what its owner should be warned of."""
    warnings = _warnings(save.record)
    return library.add_record(save.record, save.name, {SEATING_NOTE: save.seating}), warnings


def _warnings(record: Record) -> list[str]:
    try:
        when = first_discrepancy(record, Battle.resume(record.entries).rules)
    except WarroomError as error:
        return [f"The battle can be kept, but not played on here. {error}"]
    if when is None:
        return []
    return [f"{when} does not end as the rules would have it. The save may have been altered."]
