"""Lines typed by a person or piped in, and a screen that only one person is to see."""

import getpass
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from rich.cells import cell_len
from rich.control import Control
from rich.segment import ControlType

from warroom.cli.terminal import console, line
from warroom.text.wording import printable

LONGEST = 20_000
_YES, _NO = ("", "y", "yes", "ok"), ("n", "no")


class Leave(Exception):
    """The player quit, or the input ran out."""


class Keyboard:
    def __init__(self) -> None:
        self.live = sys.stdin.isatty()
        """A person is typing. Piped input is never asked to confirm or to wait at a cover."""
        self.unseen = False
        self._ahead: list[str] = []
        self.has_screen = self.live and console().is_interactive
        if self.live:
            with suppress(ImportError):
                import_module("readline")  # This gives `input` editing and history.

    def read(self, prompt: str) -> str:
        if self._ahead:
            return self._ahead.pop()
        prompt = printable(prompt)
        try:
            if self.live:
                typed = getpass.getpass(prompt) if self.unseen else input(prompt)
            else:
                typed = input().removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
                line((prompt + ("(unseen)" if self.unseen else typed)).rstrip())
        except EOFError:
            print()
            raise Leave from None
        return typed[:LONGEST].strip()

    def retract(self, prompt: str, typed: str) -> None:
        """Wipes the line just typed from the screen and from the history."""
        screen = console()
        rows = 1 + cell_len(prompt + typed) // screen.width
        wipe = (ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2)
        screen.control(Control(*wipe * rows))
        with suppress(ImportError):
            import readline

            readline.clear_history()

    def agrees(self, prompt: str) -> bool:
        """Enter says yes."""
        return not self.live or self.read(prompt).casefold() in _YES

    def takes(self, prompt: str) -> bool:
        """Enter takes an order. Another one, typed in its place, answers the next prompt."""
        typed = self.read(prompt) if self.live else ""
        if typed.casefold() not in (*_YES, *_NO):
            self._ahead.append(typed)
        return typed.casefold() in _YES

    @contextmanager
    def private(self) -> Iterator[None]:
        """Nothing typed is shown, and nothing shown stays on the screen or in its scrollback."""
        screen = console()
        opens = self.has_screen and not self.unseen and screen.set_alt_screen(True)
        before, self.unseen = self.unseen, True
        try:
            if opens:
                screen.clear()
            yield
        finally:
            self.unseen = before
            if opens:
                screen.clear()
                screen.set_alt_screen(False)
