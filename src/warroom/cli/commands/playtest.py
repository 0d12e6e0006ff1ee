"""`warroom playtest`"""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer
from rich.text import Text

from warroom.analysis.playtests import variation, wording
from warroom.analysis.playtests.playtest import MOST_GAMES, Playtest
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.workers import Workers, workers
from warroom.app.studies import DUEL_GAMES, GAMES, PlaytestRequest
from warroom.bots.opponents import DRILL
from warroom.cli.arguments import AsJson, Data, Force, HouseRules, Rules, ScenarioName, Seed
from warroom.cli.draw import findings, story
from warroom.cli.output import claim, write_new
from warroom.cli.players import Bots
from warroom.cli.subjects import kept_rules, load
from warroom.cli.terminal import line, print_json, progress, say, warn
from warroom.engine.errors import WarroomError
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import validate
from warroom.engine.scenario import CAMPAIGN
from warroom.files import house_rules, playtests
from warroom.files.text import read_bytes
from warroom.library.store import Library
from warroom.play.registry import is_shipped_set
from warroom.text.parsing import plain, suggest
from warroom.text.wording import NAME_LIMIT, printable, quoted

if TYPE_CHECKING:
    from warroom.analysis.playtests.wars import WarPlaytest

TYPICAL = "typical"
MOST_CORES = 1024
REPORT_SECONDS = 0.5


def command(
    scenario: ScenarioName,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_GAMES,
            help=f"Games for each cell: by default {GAMES:,}, or {DUEL_GAMES} for a duel or a war.",
        ),
    ] = None,
    bots: Bots = DRILL.name,
    seed: Seed = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=V1,V2", help="Try each value, or LOW..HIGH:STEP. Once or twice."),
    ] = None,
    balance: Annotated[
        str | None,
        typer.Option(metavar="KEY[=LOW..HIGH]", help="Find the value that makes it even."),
    ] = None,
    duels: Annotated[
        int | None,
        typer.Option(metavar="POINTS", min=1, help="Pit unit against unit at equal points."),
    ] = None,
    price: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Find this unit's fair cost, by duels.")
    ] = None,
    unit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="In duels, use only these kinds. May be repeated."),
    ] = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Play with and without a house rule, a set or a file of them. May be repeated.",
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="SCENARIO", help="Compare with this scenario, on the same seeds."),
    ] = None,
    rules: Rules = None,
    sets: HouseRules = None,
    cores: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=MOST_CORES, help="Processes; by default, all cores."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a spreadsheet.")] = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw a chart.")] = None,
    replay: Annotated[
        str | None,
        typer.Option(
            metavar="CELL",
            help=f"Tell a typical battle and add it to the library: its values, or `{TYPICAL}`.",
        ),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    key, _, bounds = (part.strip() for part in (balance or "").partition("="))
    axes = [variation.read_axis(each) for each in vary or ()]
    balancing = (key, bounds) if balance else None
    other = load(against, rules, sets=sets, data=data) if against else None
    if other and other.played_under == CAMPAIGN:
        raise WarroomError("--against is for battles, and this is a campaign. Name a scenario.")
    tested = [rule for each in compare or () for rule in _house_rules(each, data)]
    asked = PlaytestRequest(
        games, bots, seed or 0, axes, balancing, duels, unit or (), price, "--{}", other, tested
    )
    if unit and not (duels or price):
        raise WarroomError("--unit chooses the units for duels. Add --duels POINTS.")
    if chart and chart.suffix.casefold() != ".svg":
        raise WarroomError(f"{chart}: The chart is an SVG drawing. End its name in .svg.")
    for path in filter(None, (csv, chart)):
        claim(path, force)
    loaded = load(scenario, rules, sets=sets, data=data)
    if loaded.played_under == CAMPAIGN:
        from warroom.analysis.playtests.wars import WarPlaytest

        others: dict[str, object] = {
            "balance": balance,
            "duels": duels,
            "price": price,
            "chart": chart,
        }
        others |= {"replay": replay, "against": against, "compare": compare}
        if given := [f"--{key}" for key, each in others.items() if each]:
            advice = "For a campaign, use --vary and --csv, or `warroom fight --save` for one war."
            raise WarroomError(f"{given[0]} is for battles. {advice}")
        wars = WarPlaytest(loaded, axes, games, bots, seed or 0)
        _wage(wars, workers(cores, cluster), csv, force, as_json)
        return
    study = asked.study(loaded)
    test = study.playtest
    both = bool(study.results().comparison) and plain(replay or "") == TYPICAL
    if replay and not (study.searching or both):
        _cell(test, replay)
    if chart:
        playtests.check_chart(study.results())

    stopped = _run(study, cores, cluster)
    report = study.results()
    if not as_json:
        say(Text(loaded.name, "bold"), "", *findings.findings(report))
    if not report.complete:
        warn(f"Stopped after {test.played:,} of {test.planned:,} games.")
    for failure in wording.failures(report):
        warn(failure)
    if csv:
        write_new(csv, playtests.to_csv(report), force)
    if chart:
        write_new(chart, playtests.chart(report).encode(), force)
    even = report.balance
    extras: dict[str, int | list[int]] = {}
    try:
        if both:
            extras["replays"] = [_replay(test, place, data, tell=not as_json) for place in (0, 1)]
        elif replay:
            place = even.cell if even and plain(replay) == TYPICAL else _cell(test, replay)
            extras["replay"] = _replay(test, place, data, tell=not as_json)
    finally:
        if as_json:
            print_json(msgspec.to_builtins(report) | extras)
    if stopped:
        raise stopped


def _house_rules(typed: str, data: Path | None) -> list[HouseRule]:
    """Those in a file or in a set of the library, or else the one that stands for this name."""
    if not os.path.isfile(typed):  # noqa: PTH113  Unlike Path.is_file, it takes a name of any length.
        if not (name := printable(typed).strip()[:NAME_LIMIT]):
            raise WarroomError("--compare needs the name of a house rule, a set or a file.")
        kept = None if is_shipped_set(name) else kept_rules(data, name)
        return [validate(HouseRule, each) for each in kept or [{"name": name}]]
    if not (stated := house_rules.read(read_bytes(Path(typed)), typed, warn)):
        raise WarroomError(f"{typed}: It has no house rules to compare. Add one.")
    return [validate(HouseRule, rule) for rule, _ in stated]


def _wage(
    test: "WarPlaytest",
    pool: AbstractContextManager[Workers],
    csv: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    from warroom.cli.draw import wars

    try:
        with pool as running, progress("Starting") as update:
            for played in test.run(running):
                update(f"{played:,} of {test.planned:,} wars. Ctrl-C keeps what is done.")
    finally:
        if test.played:
            report = test.report()
            if as_json:
                print_json(report)
            else:
                say(Text(report.name, "bold"), "", *wars.findings(report))
            if not report.complete:
                warn(f"Stopped after {test.played:,} of {test.planned:,} wars.")
            if csv:
                write_new(csv, playtests.wars_to_csv(report), force)


def _run(study: Study, cores: int | None, cluster: str | None) -> BaseException | None:
    """The Ctrl-C or the failure that stopped it with something to show, if one did."""
    try:
        with workers(cores, cluster) as pool, progress("Starting") as update:
            study.run(pool, _reporting(study, update))
    except (KeyboardInterrupt, WarroomError) as error:
        if study.playtest.played:
            return error
        if cluster:
            warn("No game was played.")
        raise
    return None


def _reporting(study: Study, update: Callable[[str], None]) -> Callable[[], bool]:
    due = 0.0

    def keep_going() -> bool:
        nonlocal due
        if time.monotonic() >= due:  # Summing up many cells is too slow to do after every job.
            update(f"{_standing(study)} Ctrl-C keeps what is done.")
            due = time.monotonic() + REPORT_SECONDS
        return True

    return keep_going


def _standing(study: Study) -> str:
    """How far it has come, and the score so far where there is only one to tell."""
    test = study.playtest
    told, latest = f"{test.played:,} of {test.planned:,} games", test.cell(-1)
    if study.searching:
        key, value = next(iter(latest.vary.items()))
        return f"{told}; trying {key}={value}."
    if len(test.variants) == 1 and latest.games:
        name, score = next(iter((latest.bot_scores or latest.scores).items()))
        told += f"; {name} scores {score.low:.0%} to {score.high:.0%}"
    return f"{told}. {wording.time_left(study.results(), test.planned)}".rstrip()


def _cell(test: Playtest, typed: str) -> int:
    """A cell by its varied values, such as "Good,2"; failing that, by its place from 1."""
    names = [
        ",".join(map(wording.as_typed, each.vary.values())) or TYPICAL for each in test.variants
    ]
    wanted = plain(",".join(part.strip() for part in typed.split(",")))
    letters = "AB" if variation.COMPARED in test.variants[0].vary else ""
    for known in (names, letters, [str(place + 1) for place in range(len(names))]):
        for place, name in enumerate(known):
            if plain(name) == wanted:
                return place
    raise WarroomError(f"--replay: {quoted(typed)} is not a cell. {suggest(typed, names)}")


def _replay(test: Playtest, place: int, data: Path | None, tell: bool) -> int:
    battle = test.battle(place)
    with Library(data) as library:
        number = library.add(battle)
    if tell:
        say(*story.story(battle.log()), "")
        compared = test.variants[place].vary.get(variation.COMPARED)
        which = f" ({compared})" if compared else ""
        line(f"This typical game{which} is battle {number} in the library.")
    return number
