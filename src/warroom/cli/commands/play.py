"""`warroom play`"""

import shlex
from contextlib import nullcontext
from typing import Annotated

import typer

from warroom.cli import subjects
from warroom.cli.arguments import BOT_NAMES, Data, Seed, SubjectName
from warroom.cli.play.control import Control
from warroom.cli.terminal import line, warn
from warroom.engine.battle import Battle
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.library.store import Library, Listing


def command(
    subject: SubjectName,
    bots: Annotated[
        str | None,
        typer.Option(metavar="A,B", help=f"Who plays each side: you, {BOT_NAMES}. Try you,drill."),
    ] = None,
    referee: Annotated[
        bool | None,
        typer.Option("--gm/--no-gm", help="You run the table alone, and see every secret."),
    ] = None,
    auto: Annotated[
        bool | None, typer.Option("--auto/--no-auto", help="Have all dice rolled for you.")
    ] = None,
    seed: Seed = None,
    data: Data = None,
) -> None:
    """Play a battle in the terminal, or resume one."""
    from warroom.cli.play.loop import play

    found = subjects.find(subject, data)
    if seed is not None and not isinstance(found, Scenario):
        raise WarroomError("A battle keeps the seed that it began with. Leave out --seed.")
    with Library(data) as library:
        if isinstance(found, Listing):
            battle, control = library.open(found.id), Control.recall(library, found.id)
        elif isinstance(found, Scenario):
            battle, control = Battle(found, seed), Control()
            for warning in battle.rules.warnings():
                warn(warning)
        else:
            battle, control = Battle.resume(found.entries), Control()
        with control.reseating(battle) if isinstance(found, Listing) else nullcontext():
            if bots is not None:
                control.seat(bots)
            if control.bots and battle.rules.needs_people:
                raise WarroomError(battle.rules.needs_people)
            if referee is not None:
                control.referee = referee
        if auto is not None:
            control.dice = {*control.people, Seat.GM} if auto else set()
        number = found.id if isinstance(found, Listing) else library.add(battle)
        control.remember(library, number)
        try:
            play(battle, control, lambda: control.remember(library, number))
        finally:
            folder = f" --data {shlex.quote(str(data))}" if data else ""
            onward = "" if battle.outcome else f" To go on: warroom play {number}{folder}"
            line(f"Saved as battle {number}.{onward}")
