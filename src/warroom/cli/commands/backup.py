"""`warroom backup`"""

from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data, Force
from warroom.cli.output import claim
from warroom.cli.terminal import line, shell_word
from warroom.library.backups import back_up


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as battles.sqlite.")],
    force: Force = False,
    data: Data = None,
) -> None:
    claim(file, force)
    back_up(data, file)
    line(f"Copied the library to {file}. To put it back: warroom restore {shell_word(file)}")
