"""`warroom import`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from warroom.app.importing import import_save
from warroom.cli.arguments import Data
from warroom.cli.terminal import line, warn
from warroom.files import saves
from warroom.library.store import Library


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="An exported save, or - for standard input.")
    ],
    data: Data = None,
) -> None:
    if str(file) == "-":
        save = saves.Save.parse(sys.stdin.buffer.read(saves.SAVE_LIMIT + 1), "standard input")
    else:
        save = saves.Save.read(file)
    with Library(data) as library:
        number, warnings = import_save(library, save)
    for warning in warnings:
        warn(warning)
    line(f"Imported {save.title} as battle {number}.")
