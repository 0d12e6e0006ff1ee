"""`warroom odds`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.text import Text

from warroom.analysis.odds import MOST_TRIALS, odds, what_if
from warroom.bots.opponents import DRILL
from warroom.cli import subjects
from warroom.cli.arguments import AsJson, Data, HouseRules, Rules, Seed, SubjectName
from warroom.cli.draw import chances
from warroom.cli.play import seating
from warroom.cli.players import Bots
from warroom.cli.terminal import counting, print_json, progress, say
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.library.store import Library, Listing
from warroom.play.battle import Battle


def command(
    subject: SubjectName,
    worths: Annotated[
        bool, typer.Option("--what-if", help="Also show what each modifier is worth.")
    ] = False,
    trials: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MOST_TRIALS, help="Sample this many battles, or wars."
        ),
    ] = None,
    bots: Bots = DRILL.name,
    seat: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="The odds on what this side, or the audience, knows."),
    ] = None,
    rules: Rules = None,
    sets: HouseRules = None,
    seed: Seed = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    battle, usual = _open(subject, data, rules, sets)
    if worths and battle.is_war:
        advice = "For a campaign, use `warroom playtest --vary`."
        raise WarroomError(f"--what-if weighs the modifiers of a battle. {advice}")
    viewer = battle.seat(seat) if seat else usual
    with counting("Working out the odds", "wars" if battle.is_war else "battles") as count:
        found = odds(
            battle, seat=viewer, bots=bots, trials=trials, seed=seed or 0, keep_going=count
        )
    worth = []
    if worths:
        with progress("Trying each change"):
            worth = what_if(battle, seat=viewer, bots=bots, trials=trials, seed=seed or 0)
    if as_json:
        print_json(msgspec.to_builtins(found) | ({"what_if": worth} if worths else {}))
        return
    view = battle.view(viewer)
    knower = "the audience" if viewer.side is None else view.sides[viewer.side]
    about = view.clock + f", on what {knower} knows" * (viewer is not Seat.GM)
    say(Text.assemble((view.name, "bold"), (f"  {about}", "dim")), "")
    say(*chances.chances(found, war=battle.is_war))
    if worths:
        say("", chances.worths(worth))


def _open(
    name: str, data: Path | None, rules: str | None, sets: list[str] | None
) -> tuple[Battle, Seat]:
    """The battle, and whose odds to give: players are not told of each other's secrets unasked."""
    found = subjects.find(name, data, rules, sets)
    if isinstance(found, Scenario):
        return Battle(found, seed=0), Seat.GM
    if isinstance(found, Listing):
        with Library(data) as library:
            found = library.save(found.id)
    battle = Battle.resume(found.record.entries)
    control = seating.noted(found.seating, battle)
    return battle, control.viewer if control else Seat.GM
