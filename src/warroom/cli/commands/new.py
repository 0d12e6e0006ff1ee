"""`warroom new`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from warroom.cli.arguments import Force, example_names
from warroom.cli.output import write_new
from warroom.cli.terminal import line, shell_word
from warroom.files import examples, scenarios


def command(
    example: Annotated[
        str,
        typer.Argument(
            metavar="EXAMPLE", help="One of `warroom examples`.", autocompletion=example_names
        ),
    ],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, the example's name.")
    ] = None,
    force: Force = False,
) -> None:
    chosen = examples.example(example)
    path, text = file or Path(), chosen.text
    if path.is_dir():
        path /= f"{chosen.name}.yaml"
    if path.suffix.casefold() == ".json":
        scenario = scenarios.parse(text, chosen.name)
        stated = scenario.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
        text = json.dumps(stated, indent=2, ensure_ascii=False) + "\n"
    write_new(path, text.encode(), force)
    line(f"Wrote {path}. Edit it, then: warroom check {shell_word(path)}")
