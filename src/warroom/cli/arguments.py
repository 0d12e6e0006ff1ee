"""The arguments and options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from warroom.engine.errors import WarroomError
from warroom.text.parsing import look_up

T = TypeVar("T")


def one_of(word: str, known: Mapping[str, T], what: str) -> T:
    """The entry that a typed word names, or a refusal that suggests one."""
    try:
        return look_up(word, known, what)
    except ValueError as error:
        raise WarroomError(str(error)) from None


def example_names(incomplete: str) -> list[str]:
    from warroom.files.examples import every_example

    return [each.name for each in every_example() if each.name.startswith(incomplete)]


def _scenario_names(incomplete: str) -> list[str]:
    """Examples and files. Where nothing is offered, the shell completes a path itself."""
    if "/" in incomplete:
        return []
    kinds = (".yaml", ".yml", ".json", ".jsonl")
    files = (each.name for each in Path().iterdir() if each.suffix in kinds)
    return [*example_names(incomplete), *(name for name in files if name.startswith(incomplete))]


ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO",
        help="A YAML or JSON file, or an example's name.",
        autocompletion=_scenario_names,
    ),
]
SubjectName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO|BATTLE",
        help="A scenario file or example; or a battle's number, name or exported save.",
        autocompletion=_scenario_names,
    ),
]
BattleName = Annotated[
    str, typer.Argument(metavar="BATTLE", help="Its number or name in `warroom battles`.")
]
FoughtName = Annotated[
    str,
    typer.Argument(
        metavar="BATTLE|SAVE", help="Its number or name in `warroom battles`, or an exported save."
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="FOLDER",
        help="Where the library is kept. Otherwise WARROOM_DATA, or your data folder.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="Field the armies under this rule set. One army or a spreadsheet faces itself.",
    ),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option(
        "--house-rules",
        metavar="SET|FILE",
        help="Add a set of house rules: a shipped one, one in the library, or a file. Repeatable.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=2**63 - 1, help="The same seed gives the same dice."),
]
