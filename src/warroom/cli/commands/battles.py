"""`warroom battles`"""

from datetime import datetime
from typing import Annotated

import typer

from warroom.cli.arguments import AsJson, Data
from warroom.cli.draw.gauges import table
from warroom.cli.terminal import line, print_json, say
from warroom.library.store import Library, Listing


def command(
    delete: Annotated[
        str | None, typer.Option(metavar="BATTLE", help="Move a battle to the deleted ones.")
    ] = None,
    restore: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Bring a deleted battle back.")
    ] = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted battles.")] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    with Library(data) as library:
        if delete is not None:
            library.delete(number := library.find(delete).id)
            line(f"Deleted. To bring it back: warroom battles --restore {number}", stderr=True)
        if restore is not None:
            library.restore(restore)
        found = library.battles(deleted)
    if as_json:
        print_json(found)
    elif found:
        say(table(("No.", "Battle", "Rules", "Stands at", "Played"), map(_row, found)))
    elif deleted:
        say("There are no deleted battles.")
    else:
        say("There are no battles yet. `warroom examples` lists some to play.")


def _row(battle: Listing) -> tuple[str, ...]:
    played = datetime.fromisoformat(battle.changed).astimezone().strftime("%Y-%m-%d %H:%M")
    return str(battle.id), battle.name, battle.rules, battle.outcome or battle.clock, played
