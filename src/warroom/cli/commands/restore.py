"""`warroom restore`"""

from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data
from warroom.cli.terminal import line
from warroom.library.backups import restore


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by `warroom backup`.")],
    data: Data = None,
) -> None:
    kept = restore(data, file)
    line(f"The library is now as in {file}." + (f" The one before is in {kept}." if kept else ""))
