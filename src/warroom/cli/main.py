"""The `warroom` command. It imports only the command that is asked for."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated

import typer
from typer._click import Command, Context
from typer.core import TyperGroup

from warroom.cli.arguments import Data
from warroom.engine.errors import WarroomError

COMMANDS = {
    "serve": "serve",
    "examples": "examples",
    "new": "new",
    "check": "check",
    "odds": "odds",
    "fight": "fight",
    "play": "play",
    "playtest": "playtest",
    "battles": "battles",
    "report": "report",
    "cards": "cards",
    "survivors": "survivors",
    "export": "export",
    "import": "import_",
    "schema": "schema",
}
"""Each command's module under `commands`, in the order of the help."""

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(TyperGroup):
    def list_commands(self, ctx: Context) -> list[str]:
        from warroom.engine.registry import calculator_ids

        return list(dict.fromkeys([*COMMANDS, *calculator_ids()]))

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        if cmd_name in COMMANDS:
            module = import_module(f"warroom.cli.commands.{COMMANDS[cmd_name]}")
            return _command(cmd_name, module.command)
        if cmd_name in self.list_commands(ctx):
            from warroom.cli.commands.calculator import command_for

            return _command(cmd_name, command_for(cmd_name))
        return None

    def resolve_command(
        self, ctx: Context, args: list[str]
    ) -> tuple[str | None, Command | None, list[str]]:
        word = args[0]
        if word not in COMMANDS and not ctx.resilient_parsing:
            names = self.list_commands(ctx)
            if word not in names and (near := get_close_matches(word, names, n=1)):
                ctx.fail(f"No such command {word!r}. Did you mean {near[0]!r}?")
        return super().resolve_command(ctx, args)


def _command(name: str, function: Callable[..., None]) -> Command:
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(name)(function)
    return typer.main.get_command(single)


app = typer.Typer(
    cls=_Commands,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"warroom {version('warroom')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def warroom(
    ctx: typer.Context,
    data: Data = None,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_version, is_eager=True)
    ] = False,
) -> None:
    """Runs tabletop mass battles: keeps the books, takes the dice, shows the odds.

    With no command it opens the web table. To begin in the terminal: warroom play ford
    """
    if ctx.invoked_subcommand is None:
        from warroom.cli.commands import serve

        serve.command(data=data)
    elif data:
        ctx.default_map = {ctx.invoked_subcommand: {"data": data}}


def run(args: Sequence[str] | None = None) -> int:
    """Runs one command line, and gives its exit status."""
    try:
        try:
            typer.main.get_command(app).main(args, prog_name="warroom")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        closed = isinstance(done.__context__, BrokenPipeError)
        return PIPE_CLOSED if closed else int(done.code or 0)
    except BrokenPipeError:
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except (WarroomError, OSError) as error:
        from warroom.cli.terminal import complain

        complain(_worded(error))
        return BAD_INPUT
    return 0


def _worded(error: WarroomError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Check the path, and that you may use it."
    return str(error)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = run()
    if status == PIPE_CLOSED:
        # Python flushes standard output once more on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
