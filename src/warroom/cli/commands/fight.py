"""`warroom fight`"""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from warroom.bots import opponents
from warroom.cli.arguments import AsJson, Data, Force, HouseRules, Rules, ScenarioName, Seed
from warroom.cli.draw import characters, gauges, musters, story
from warroom.cli.players import Bots
from warroom.cli.subjects import load, write_save
from warroom.cli.terminal import console, line, print_json, progress, say, warn
from warroom.engine.choices import Bot
from warroom.engine.errors import Malformed, WarroomError
from warroom.engine.seats import Seat
from warroom.files.saves import Save
from warroom.play.battle import Battle
from warroom.text.wording import counted


def command(
    scenario: ScenarioName,
    rules: Rules = None,
    sets: HouseRules = None,
    seed: Seed = None,
    rolls: Annotated[
        str,
        typer.Option(
            metavar="TOTALS",
            help='Dice to use first, in the order asked, first side first: "2,-1,0".',
            show_default=False,
        ),
    ] = "",
    bots: Bots = opponents.DRILL.name,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the battle's record here.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Stop a campaign after so many days.")
    ] = None,
    force: Force = False,
    why: Annotated[
        bool, typer.Option("--why", help="Show the dice and arithmetic, and every march.")
    ] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    battle = Battle(load(scenario, rules, sets=sets, data=data), seed)
    if days is not None and not battle.is_war:
        raise WarroomError("--days stops a campaign early, and this is one battle. Leave it out.")
    for warning in battle.rules.all_warnings():
        warn(warning)
    _fight(battle, bots, rolls, days)
    if save:
        write_save(save, Save(battle.record), force)
    view, seed = battle.view(), battle.record.header.seed
    log = [{"clock": each.clock, "text": each.event.text} for each in battle.log()]
    closing = f"Fought with --seed {seed}." + f" Saved as {save}." * bool(save)
    if battle.is_war:
        from warroom.cli.draw import wars

        if as_json:
            print_json(wars.as_data(battle) | {"seed": seed, "log": log})
        else:
            say(*story.title(battle.rules), *wars.course(battle, why), "")
            line(closing, "dim")
        return
    if as_json:
        sides = musters.sides_as_data(battle.position())
        told = {"name": view.name, "rules": view.rules, "seed": seed, "outcome": view.outcome}
        told |= {"rounds": view.rounds, "sides": sides, "log": log}
        print_json(told | {"characters": characters.as_data(battle.position())})
        return
    say(*story.title(battle.rules), *story.story(battle.log(), working=why), "")
    say(gauges.panels(view.picture.panels, console().width))
    say(*characters.sheets(battle.position()))
    for account in musters.accounts(battle):
        line(account)
    line(closing, "dim")


def _players(battle: Battle, bots: str) -> dict[Seat, Bot]:
    if not battle.is_war:
        return opponents.every_seat(opponents.pair(bots))
    from warroom.analysis.wars import faction_bots

    factions = zip(battle.sides, faction_bots(bots, len(battle.sides)), strict=True)
    return {**dict(factions), Seat.GM: opponents.DRILL}


def _fight(battle: Battle, bots: str, rolls: str, days: int | None) -> None:
    separator = next((each for each in ",;" if each in rolls), None)
    left = deque(each.strip() for each in rolls.rstrip(",; ").split(separator))
    given = len(left)

    def totals() -> Iterator[str]:
        while left:
            yield left.popleft()

    players = _players(battle, bots)
    try:
        with progress("Fighting") as update:
            while not battle.outcome and battle.record.checkpoint()[1].rounds != days:
                battle.play_on(players, totals=totals(), beats=1 if battle.is_war else 50)
                update(f"Fighting: {battle.record.checkpoint()[1].clock.label}")
    except Malformed as error:
        raise WarroomError(f"--rolls: number {given - len(left)}: {error}") from None
    if left:
        warn(f"The battle ended with {counted(len(left), 'roll')} of --rolls unused.")
