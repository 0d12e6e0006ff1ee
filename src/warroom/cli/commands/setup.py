"""`warroom setup`"""

from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data, Force, SubjectName
from warroom.cli.draw.set_up import sheet
from warroom.cli.output import named_file, refuse_pdf, write_new
from warroom.cli.subjects import battle_named, side_named
from warroom.cli.terminal import line, say
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.files.set_up import set_up, to_html


def command(
    subject: SubjectName,
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A page to print. By default, text is shown."),
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Also what this side keeps secret.")
    ] = None,
    gm: Annotated[bool, typer.Option("--gm", help="Also both sides' secrets.")] = False,
    force: Force = False,
    data: Data = None,
) -> None:
    if gm and side:
        raise WarroomError("--gm and --side are different sheets. Give one of them.")
    refuse_pdf(file := named_file(file))
    battle, _ = battle_named(subject, data, fought=False)
    seat = Seat.of(side_named(battle, side)) if side else Seat.GM if gm else Seat.AUDIENCE
    if file is None:
        say(*sheet(set_up(battle, seat)))
        return
    write_new(file, to_html(battle, seat).encode(), force)
    line(f"Wrote {file}. Open it in a browser to print it.")
