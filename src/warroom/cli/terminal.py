"""The one way out to the terminal, where text is only ever text: no markup and no escape codes."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from warroom.text.wording import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(32, "Broken pipe")


def console(*, stderr: bool = False) -> Console:
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(*parts: RenderableType) -> None:
    """Prints each part on lines of its own, fitted to the terminal's width."""
    out = console()
    segments: list[Segment] = []
    for part in parts:
        for line in out.render_lines(part, pad=False):
            while line and not line[-1].text.strip() and not _painted(line[-1], out):
                line.pop()
            if line and not _painted(line[-1], out):
                line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
            segments += [Segment(printable(each.text), each.style) for each in line]
            segments.append(Segment.line())
    out.print(Segments(segments), crop=False)


def _painted(segment: Segment, out: Console) -> bool:
    return bool(out.color_system and segment.style and segment.style.bgcolor)


def line(text: str, style: str = "", *, stderr: bool = False) -> None:
    """Prints a line that is never wrapped, so that a path or a command in it can be copied."""
    console(stderr=stderr).print(Text(printable(text), style), soft_wrap=True)


def shell_word(text: object) -> str:
    """As it must be typed in a command. Windows takes only double quotes."""
    return subprocess.list2cmdline([str(text)]) if os.name == "nt" else shlex.quote(str(text))


def warn(text: str) -> None:
    """On a screen it wraps between words; in a log it stays one line."""
    errors = console(stderr=True)
    errors.print(Text(printable(f"Warning: {text}"), "yellow"), soft_wrap=not errors.is_terminal)


def complain(text: str) -> None:
    line(text, "red", stderr=True)


def print_json(data: object) -> None:
    sys.stdout.write(json.dumps(msgspec.to_builtins(data), indent=2) + "\n")


@contextmanager
def progress(text: str) -> Iterator[Callable[[str], None]]:
    """A spinner on standard error, if a person is watching it. Gives a way to change its text."""
    errors = console(stderr=True)
    if not errors.is_interactive:
        yield lambda text: None
        return
    with errors.status(Text(text)) as status:
        yield lambda text: status.update(Text(printable(text)))


@contextmanager
def counting(text: str, things: str) -> Iterator[Callable[[int], bool]]:
    """Progress through a number of things. The callback takes the count, and says to go on."""
    with progress(text) as update:

        def count(done: int) -> bool:
            if done < 200 or done % 100 == 0:
                update(f"{text}: {done:,} {things}")
            return True

        yield count
