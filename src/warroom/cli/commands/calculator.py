"""The command of each registered calculator."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from warroom.cli.arguments import AsJson, Force
from warroom.cli.draw.gauges import table
from warroom.cli.output import write_new
from warroom.cli.terminal import line, print_json, say, warn
from warroom.engine.errors import WarroomError
from warroom.files.documents import load_model
from warroom.play import registry


def command_for(name: str) -> Callable[..., None]:
    calculator = registry.calculator(name)

    def command(
        file: Annotated[
            Path | None, typer.Argument(metavar="FILE", help="A YAML or JSON file.")
        ] = None,
        example: Annotated[
            bool,
            typer.Option("--example", help="Write a commented example to FILE, or print it."),
        ] = False,
        force: Force = False,
        as_json: AsJson = False,
    ) -> None:
        if example and file:
            write_new(file, calculator.example.encode(), force)
            line(f"Wrote {file}. Edit it, then give it to `warroom {name}`.")
            return
        if example:
            print(calculator.example, end="")
            return
        if file is None:
            raise WarroomError(f"Name a file. To start one: warroom {name} --example {name}.yaml")
        reckoning = calculator.reckon(load_model(calculator.model, file, warn))
        sheet = reckoning.table
        if as_json:
            rows = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]
            print_json({"summary": reckoning.summary, "table": rows, **reckoning.figures})
        else:
            say(Text(sheet.label or calculator.title, "bold"), "")
            say(table(sheet.columns, sheet.rows), "", reckoning.summary)

    command.__doc__ = calculator.help
    return command
