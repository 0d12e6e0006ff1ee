"""`warroom new`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Force, example_names
from warroom.cli.output import write_new
from warroom.cli.subjects import load
from warroom.cli.terminal import line, shell_word
from warroom.files import documents, examples, scenarios
from warroom.files.embedded_pictures import with_backdrop
from warroom.play.registry import read_as_stated


def command(
    example: Annotated[
        str,
        typer.Argument(
            metavar="EXAMPLE",
            help="One of `warroom examples`; with --rules, a file of armies too.",
            autocompletion=example_names,
        ),
    ],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, the example's name.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            "--rules", metavar="RULES", help="Write its armies out as these rules field them."
        ),
    ] = None,
    force: Force = False,
) -> None:
    if rules:
        scenario = load(example, rules)
        name, text = f"{Path(example).stem}-{scenario.rules}", scenarios.to_yaml(scenario)
    else:
        chosen = examples.example(example)
        name, text = chosen.name, chosen.text
    path = file or Path()
    if path.is_dir():
        path /= f"{name}.yaml"
    if path.suffix.casefold() == ".json":
        scenario = read_as_stated(documents.parse(text, name).data)
        stated = with_backdrop(scenarios.without_defaults(scenario), scenario)
        text = json.dumps(stated, indent=2, ensure_ascii=False) + "\n"
    write_new(path, text.encode(), force)
    line(f"Wrote {path}. Edit it, then: warroom check {shell_word(path)}")
