"""`warroom report`"""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Data, Force, FoughtName
from warroom.cli.output import claim, named_file, refuse_pdf, write_new
from warroom.cli.subjects import battle_named, find, side_named
from warroom.cli.terminal import line, progress
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.files import reports
from warroom.library.store import Listing


class Format(StrEnum):
    MARKDOWN = "markdown"
    DISCORD = "discord"
    HTML = "html"


def command(
    battle: FoughtName,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, standard output.")
    ] = None,
    kind: Annotated[
        Format | None,
        typer.Option(
            "--format", case_sensitive=False, help="By default Markdown, or HTML for a .html file."
        ),
    ] = None,
    players: Annotated[
        bool, typer.Option("--players", help="The players' edition: only what everyone saw.")
    ] = False,
    side: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="An edition with what this side or faction knew."),
    ] = None,
    force: Force = False,
    data: Data = None,
) -> None:
    if players and side:
        raise WarroomError("--players and --side are different editions. Give one of them.")
    file = named_file(file)
    refuse_pdf(file)
    if file:
        claim(file, force)
    kind = kind or _format_of(file)
    fought, title = battle_named(battle, data)
    seat = Seat.AUDIENCE if players else Seat.GM
    if side:
        seat = Seat.of(side_named(fought, side))
    with progress(f"Looking back over the {'war' if fought.is_war else 'battle'}"):
        if fought.is_war and isinstance(kept := find(battle, data), Listing):
            from warroom.app.wars import played_battle

            report = reports.tell(fought, seat, title, played=partial(played_battle, data, kept.id))
        else:
            report = reports.tell(fought, seat, title)
    write = {
        Format.MARKDOWN: reports.to_markdown,
        Format.DISCORD: _messages,
        Format.HTML: reports.to_html,
    }
    written = write[kind](report).encode()
    if file is None:
        sys.stdout.buffer.write(written)
        return
    write_new(file, written, force)
    line(f"Wrote {file}. {report.edition}.")


def _format_of(file: Path | None) -> Format:
    suffix = file.suffix.casefold() if file else ""
    return Format.HTML if suffix in (".html", ".htm") else Format.MARKDOWN


def _messages(report: reports.Report) -> str:
    messages = reports.to_discord(report)
    return "\n".join(
        f"----- message {number} of {len(messages)} -----\n{message}\n"
        for number, message in enumerate(messages, 1)
    )
