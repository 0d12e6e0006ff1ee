"""The `warroom` command. It imports only the command that is asked for."""

import ast
import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoints, entry_points, version
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from warroom.cli.arguments import Data
from warroom.cli.signals import close_tidily_on_signals
from warroom.engine.errors import WarroomError

COMMANDS = {
    "serve": "Open the web table, and print the GM's link.",
    "examples": "List the example scenarios.",
    "new": "Write out an example, commented, to edit.",
    "check": "Check a scenario, and show how each value was derived.",
    "odds": "Show who is likely to win, how, how soon and at what cost.",
    "fight": "Resolve a battle unattended, and tell it.",
    "play": "Play a battle in the terminal, or resume one.",
    "playtest": "Play many battles: is a scenario, or a unit's cost, fair?",
    "battles": "List the battles in the library, the last played first.",
    "sets": "List, print or keep the library's sets of house rules.",
    "report": "Tell a battle's story as notes, for Discord or with maps.",
    "cards": "Make a page of unit cards, counters and a rules aid, to print.",
    "setup": "Show where the figures stand, to put them back on the table.",
    "survivors": "Muster the survivors as a roster or a new scenario.",
    "export": "Write a battle's whole record, secrets included, as JSON Lines.",
    "import": "Add an exported battle to the library.",
    "backup": "Copy the whole library to one file, even while it is in use.",
    "restore": "Put a backup back as the library, keeping the one before.",
    "schema": "Print the JSON Schema of scenario files, for an editor.",
}
"""Each has a module of its name under `commands`."""

CALCULATORS = "warroom.calculators"
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(TyperGroup):
    """Holds a stand-in for each command, and puts the real one in its place when it is named."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:  # Typer keeps these types private.
        if (name := args[0]) in self.commands:
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            single.command(name, help=COMMANDS.get(name))(_function(name))
            self.add_command(typer.main.get_command(single))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for each in _calculators():
            if each.name not in COMMANDS and (summary := _opening_line(each.module)):
                self.commands[each.name].help = summary
        super().format_commands(ctx, formatter)


def _opening_line(module: str) -> str:
    """Of a module's docstring. It is read and not run, so that `--help` stays quick."""
    with suppress(ImportError, OSError, SyntaxError, ValueError):
        if (spec := find_spec(module)) and spec.origin:
            source = ast.parse(Path(spec.origin).read_bytes())
            return (ast.get_docstring(source) or "").partition("\n")[0]
    return ""


def _function(name: str) -> Callable[..., None]:
    if name not in COMMANDS:
        from warroom.cli.commands.calculator import command_for

        return command_for(name)
    module = f"{name}_" if iskeyword(name) else name
    command: Callable[..., None] = import_module(f"warroom.cli.commands.{module}").command
    return command


@cache
def _calculators() -> EntryPoints:
    return entry_points(group=CALCULATORS)


def _application() -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        callback=_warroom,
        invoke_without_command=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    calculators = sorted(_calculators().names - COMMANDS.keys())
    summaries = COMMANDS | {name: f"Run the {name} calculator." for name in calculators}
    for name, summary in summaries.items():
        app.command(name, help=summary)(lambda: None)
    return app


def _version(asked: bool) -> None:
    if asked:
        print(f"warroom {version('warroom')}")
        raise typer.Exit


def _warroom(
    ctx: typer.Context,
    data: Data = None,
    show_version: Annotated[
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
            typer.main.get_command(_application()).main(args, prog_name="warroom")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        return PIPE_CLOSED if _pipe_closed(done.__context__) else int(done.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (WarroomError, OSError) as error:
        if _pipe_closed(error):
            return PIPE_CLOSED
        from warroom.cli.terminal import complain

        complain(_worded(error))
        return BAD_INPUT
    return 0


def _pipe_closed(error: BaseException | None) -> bool:
    """Windows calls it an invalid argument."""
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename
    return isinstance(error, BrokenPipeError)


def _worded(error: WarroomError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Check the path, and that you may use it."
    return str(error)


def main() -> None:
    close_tidily_on_signals()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe or a file would be in a code page that lacks most names and marks.
            own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if own else "utf-8", errors="replace")
    status = run()
    if status == PIPE_CLOSED:
        # Python flushes standard output once more on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
