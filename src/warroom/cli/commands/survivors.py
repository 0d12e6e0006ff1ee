"""`warroom survivors`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from warroom.app.kept_armies import keep_army
from warroom.cli.arguments import Data, Force, FoughtName
from warroom.cli.draw import musters
from warroom.cli.output import named_file, write_new
from warroom.cli.subjects import battle_named, side_named
from warroom.cli.terminal import line, shell_word, warn
from warroom.engine.errors import WarroomError
from warroom.engine.seats import SIDES, Side
from warroom.files import scenarios, survivors
from warroom.files.rosters import writing
from warroom.library.store import Library
from warroom.play.battle import Battle
from warroom.text.wording import counted, listed, quoted


def command(
    battle: FoughtName,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A .csv or .xlsx roster, or a .yaml scenario. By default, a scenario is printed.",
        ),
    ] = None,
    side: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this side. In a scenario, its enemy is fresh."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Put them in the army library.")] = False,
    force: Force = False,
    data: Data = None,
) -> None:
    target = named_file(file)
    kind = target.suffix.casefold()[1:] if target else None
    if kind not in (None, "yaml", "yml", *writing.FORMATS):
        raise WarroomError(f"{file}: End its name in .csv, .xlsx or .yaml.")
    fought, title = battle_named(battle, data)
    sides = [side_named(fought, side)] if side else SIDES
    if not fought.outcome:
        warn("The battle is not over. These are the armies as they stand.")
    if target and kind in writing.FORMATS:
        _write_roster(fought, sides, target, force)
    elif file or not keep:
        _write_scenario(fought, sides, target, force)
    if keep:
        if not side:
            sides = survivors.standing_sides(fought) or sides
        printed = bool(file) and not target
        with Library(data) as library:
            for each in sides:
                name = keep_army(library, fought, each, title)
                line(f"Kept in the army library: {name}.", stderr=printed)
    for account in musters.accounts(fought, sides):
        line(account, stderr=not target)


def _write_roster(battle: Battle, sides: Sequence[Side], file: Path, force: bool) -> None:
    names = battle.record.header.sides
    side, *others = [each for each in sides if each in survivors.standing_sides(battle)] or sides
    units = survivors.roster(battle, side)
    if others:
        choice = listed(map(quoted, names), "or")
        raise WarroomError(f"A roster holds one army. Add --side {choice}.")
    roster = writing.dump(units, battle.record.header.rules, file.suffix.casefold()[1:])
    write_new(file, roster, force)
    line(f"Wrote {counted(len(units), 'unit')} of {names[side]} to {file}.")


def _write_scenario(battle: Battle, sides: Sequence[Side], file: Path | None, force: bool) -> None:
    sequel = survivors.sequel(battle, sides)
    for note in sequel.notes:
        warn(note)
    text = scenarios.to_yaml(sequel.scenario).encode()
    if file is None:
        sys.stdout.buffer.write(text)
        return
    write_new(file, text, force)
    line(f"Wrote {file}. Edit it, or: warroom play {shell_word(file)}")
