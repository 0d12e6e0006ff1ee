"""`warroom cards`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data, Force, HouseRules, Rules, SubjectName
from warroom.cli.output import named_file, refuse_pdf, write_new
from warroom.cli.subjects import battle_named, refuse_a_war, side_named
from warroom.cli.terminal import line
from warroom.engine.seats import Seat
from warroom.files import cards
from warroom.files.printing import file_stem


def command(
    subject: SubjectName,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="By default, named for the battle; - for standard output."
        ),
    ] = None,
    only: Annotated[
        list[cards.Part] | None,
        typer.Option(case_sensitive=False, help="Print this part alone. May be repeated."),
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="This side's army, and not its enemy's.")
    ] = None,
    rules: Rules = None,
    sets: HouseRules = None,
    force: Force = False,
    data: Data = None,
) -> None:
    refuse_pdf(file)
    battle, title = battle_named(subject, data, fought=False, rules=rules, sets=sets)
    refuse_a_war(battle, "cards")
    seat = Seat.of(side_named(battle, side)) if side else Seat.GM
    page = cards.to_html(battle, seat, only or ()).encode()
    if file and not named_file(file):
        sys.stdout.buffer.write(page)
        return
    file = file or Path(f"{file_stem(title)}-cards.html")
    write_new(file, page, force)
    line(f"Wrote {file}. Open it in a browser, and print it at 100% on A4 or Letter.")
