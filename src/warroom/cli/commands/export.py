"""`warroom export`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import BattleName, Data, Force
from warroom.cli.output import named_file
from warroom.cli.subjects import write_save
from warroom.cli.terminal import line
from warroom.library.store import Library


def command(
    battle: BattleName,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, standard output.")
    ] = None,
    force: Force = False,
    data: Data = None,
) -> None:
    with Library(data) as library:
        listing = library.find(battle)
        save = library.save(listing.id)
    file = named_file(file)
    if file is None:
        sys.stdout.buffer.write(save.dump())
        return
    write_save(file, save, force)
    line(f"Wrote battle {listing.id}, {listing.name}, to {file}.")
