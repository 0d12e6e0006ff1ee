"""`warroom survivors`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from warroom.app.kept_armies import keep_army
from warroom.armies.accounts import fielding_of
from warroom.armies.model import General
from warroom.cli.arguments import Data, Force, FoughtName
from warroom.cli.draw import musters
from warroom.cli.output import named_file, write_new
from warroom.cli.subjects import battle_named, refuse_a_war, side_named
from warroom.cli.terminal import line, shell_word, warn
from warroom.engine.errors import WarroomError
from warroom.engine.seats import SIDES, Side
from warroom.files import documents, scenarios, survivors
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
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="RULES", help="Go on as regiments, under this rule set."),
    ] = None,
    army: Annotated[
        bool,
        typer.Option("--army", help="One side as regiments, for `army: FILE` in any scenario."),
    ] = False,
    force: Force = False,
    data: Data = None,
) -> None:
    target = named_file(file)
    kind = target.suffix.casefold()[1:] if target else None
    if kind not in (None, "yaml", "yml", *writing.FORMATS):
        raise WarroomError(f"{file}: End its name in .csv, .xlsx or .yaml.")
    fought, title = battle_named(battle, data)
    refuse_a_war(fought, "survivors")
    sides = [side_named(fought, side)] if side else SIDES
    if not fought.outcome:
        warn("The battle is not over. These are the armies as they stand.")
    regiments = bool(army or rules or fielding_of(fought.rules))
    if target and kind in writing.FORMATS:
        _write_roster(fought, _one_side(fought, sides), target, regiments, force)
    elif army and (file or not keep):
        left, notes = survivors.regiments(fought, _one_side(fought, sides))
        text = documents.to_yaml(scenarios.without_defaults(left))
        _write(text, notes, target, force, f"Give a side `army: {target}`.")
    elif file or not keep:
        sequel = (
            survivors.next_armies(fought, sides, rules)
            if regiments
            else survivors.sequel(fought, sides)
        )
        onward = f"Edit it, or: warroom play {shell_word(target or '')}"
        _write(scenarios.to_yaml(sequel.scenario), sequel.notes, target, force, onward)
    if keep:
        if not side:
            sides = survivors.standing_sides(fought) or sides
        printed = bool(file) and not target
        with Library(data) as library:
            for each in sides:
                name = keep_army(library, fought, each, title, regiments=regiments)
                line(f"Kept in the army library: {name}.", stderr=printed)
    for account in musters.accounts(fought, sides):
        line(account, stderr=not target)


def _one_side(battle: Battle, sides: Sequence[Side]) -> Side:
    side, *others = [each for each in sides if each in survivors.standing_sides(battle)] or sides
    if others:
        choice = listed(map(quoted, battle.record.header.sides), "or")
        raise WarroomError(f"A roster or an army's file holds one army. Add --side {choice}.")
    return side


def _write_roster(battle: Battle, side: Side, file: Path, regiments: bool, force: bool) -> None:
    header = battle.record.header
    if regiments:
        army, notes = survivors.regiments(battle, side)
        units = scenarios.regiment_rows(army)
        if army.general != General() or army.stores is not None:
            notes += ("A roster holds no general and no stores. A .yaml file with --army does.",)
    else:
        units, notes = survivors.roster(battle, side), ()
    roster = writing.dump(units, None if regiments else header.rules, file.suffix.casefold()[1:])
    write_new(file, roster, force)
    for note in notes:
        warn(note)
    written = counted(len(units), "regiment" if regiments else "unit")
    line(f"Wrote {written} of {header.sides[side]} to {file}.")


def _write(text: str, notes: Sequence[str], file: Path | None, force: bool, onward: str) -> None:
    for note in notes:
        warn(note)
    if file is None:
        sys.stdout.buffer.write(text.encode())
        return
    write_new(file, text.encode(), force)
    line(f"Wrote {file}. {onward}")
