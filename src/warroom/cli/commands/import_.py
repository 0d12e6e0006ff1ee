"""`warroom import`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data
from warroom.cli.terminal import line, warn
from warroom.engine.audit import first_discrepancy
from warroom.engine.battle import Battle
from warroom.engine.errors import WarroomError
from warroom.engine.record import Record
from warroom.files import saves
from warroom.library.store import Library


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="An exported save, or - for standard input.")
    ],
    data: Data = None,
) -> None:
    if str(file) == "-":
        record = saves.parse(sys.stdin.buffer.read(saves.SAVE_LIMIT + 1), "standard input")
    else:
        record = saves.read(file)
    _audit(record)
    with Library(data) as library:
        number = library.add_record(record)
    line(f"Imported {record.header.name} as battle {number}.")


def _audit(record: Record) -> None:
    try:
        when = first_discrepancy(record, Battle.resume(record.entries).rules)
    except WarroomError as error:
        warn(f"The battle can be kept, but not played on here. {error}")
        return
    if when is not None:
        warn(f"{when} does not end as the rules would have it. The save may have been altered.")
