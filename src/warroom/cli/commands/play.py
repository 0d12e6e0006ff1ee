"""`warroom play`"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from warroom.app.seating import Control, playing
from warroom.cli import subjects
from warroom.cli.arguments import Data, HouseRules, Rules, Seed, SubjectName
from warroom.cli.play import seating
from warroom.cli.play.loop import play
from warroom.cli.players import BOT_NAMES
from warroom.cli.terminal import line, shell_word, warn
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.files.saves import Save
from warroom.library.store import SEATING_NOTE, Library, Listing, Stale
from warroom.play.battle import Battle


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
    rules: Rules = None,
    sets: HouseRules = None,
    seed: Seed = None,
    data: Data = None,
) -> None:
    found = subjects.find(subject, data, rules, sets)
    if seed is not None and not isinstance(found, Scenario):
        raise WarroomError("A battle keeps the seed that it began with. Leave out --seed.")
    with Library(data) as library:
        if isinstance(found, Listing):
            battle = library.open(found.id)
            noted = seating.noted(library.note(found.id, SEATING_NOTE), battle)
        elif isinstance(found, Save):
            battle = Battle.resume(found.record.entries)
            noted = seating.noted(found.seating, battle)
        else:
            battle, noted = _begun(found, seed), None
        control = noted or Control.noted(None, battle)
        if bots is not None:
            control = seating.with_players(control, bots, battle.sides)
        if noted is None or bots is not None or referee is not None:
            control = seating.with_sight(control, battle.sides, referee=bool(referee))
        if auto is not None:
            control = replace(control, dice=playing(battle) if auto else ())
        control.check(battle)
        if noted:
            noted.log_change(battle, control)
        number = found.id if isinstance(found, Listing) else library.add(battle, found.name)
        library.set_note(number, SEATING_NOTE, control)
        _play_and_follow(library, number, battle, control, data)


def _play_and_follow(
    library: Library, number: int, battle: Battle, control: Control, data: Path | None
) -> None:
    """Plays, and follows the battle if another window plays on in it."""
    try:
        while True:
            try:
                return play(library, number, battle, control)
            except Stale:
                if not sys.stdin.isatty():  # Piped answers were meant for the old position.
                    raise
                warn("That was not taken: the battle has moved on in another window.")
                battle = library.open(number)
                control = seating.noted(library.note(number, SEATING_NOTE), battle) or control
    finally:
        folder = f" --data {shell_word(data)}" if data else ""
        onward = "" if battle.outcome else f" To go on: warroom play {number}{folder}"
        line(f"Saved as battle {number}.{onward}")


def _begun(scenario: Scenario, seed: int | None) -> Battle:
    battle = Battle(scenario, seed)
    for warning in battle.rules.all_warnings():
        warn(warning)
    return battle
