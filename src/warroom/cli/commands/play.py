"""`warroom play`"""

import shlex
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from warroom.cli import subjects
from warroom.cli.arguments import Data, Seed, SubjectName
from warroom.cli.play import seating
from warroom.cli.play.loop import play
from warroom.cli.players import BOT_NAMES
from warroom.cli.terminal import line, warn
from warroom.engine.battle import Battle
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.library.store import Library, Listing
from warroom.web.control import PLAYING, Control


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
    found = subjects.find(subject, data)
    if seed is not None and not isinstance(found, Scenario):
        raise WarroomError("A battle keeps the seed that it began with. Leave out --seed.")
    with Library(data) as library:
        number = found.id if isinstance(found, Listing) else None
        if isinstance(found, Listing):
            battle = library.open(found.id)
        elif isinstance(found, Scenario):
            battle = Battle(found, seed)
            for warning in battle.rules.warnings():
                warn(warning)
        else:
            battle = Battle.resume(found.entries)
        note = library.note(number, seating.NOTE) if number else None
        control = before = Control.noted(note, battle)
        if bots is not None:
            control = seating.with_players(control, bots)
        if note is None or bots is not None or referee is not None:
            control = seating.with_sight(control, referee=bool(referee))
        if auto is not None:
            control = replace(control, dice=PLAYING if auto else ())
        control.check(battle)
        seating.own_up(battle, before, control)
        number = number or library.add(battle)
        remember = partial(library.set_note, number, seating.NOTE)
        remember(control)
        try:
            play(battle, control, remember)
        finally:
            folder = f" --data {shlex.quote(str(data))}" if data else ""
            onward = "" if battle.outcome else f" To go on: warroom play {number}{folder}"
            line(f"Saved as battle {number}.{onward}")
