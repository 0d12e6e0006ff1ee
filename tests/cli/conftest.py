import io
import json
import os
import select
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest

from warroom.cli.main import run


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def prose(self):
        """Standard output with its wrapping undone."""
        return " ".join(self.out.split())


@pytest.fixture
def warroom(capsys, monkeypatch, tmp_path):
    """Runs a command line in a folder of its own. `typing` is piped in, a line at a time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def ran(*args, typing=()):
        typed = "".join(f"{line}\n" for line in typing).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        status = run([str(arg) for arg in args])
        return Ran(status, *capsys.readouterr())

    return ran


@pytest.fixture
def duel(tmp_path):
    """Two Fair armies. A Fair result costs the enemy one of its four Morale levels, +3 two."""
    path = tmp_path / "duel.yaml"
    path.write_text(
        "rules: fudge\nname: Duel\noptions: {criticals: false}\nsides:\n"
        "  - {name: Red, training: Fair, characters: [Ann Marlow]}\n"
        "  - {name: Blue, training: Fair}\n"
    )
    return path


class Terminal:
    """The real program at a pseudo-terminal. `seen` is every byte that it has written."""

    def __init__(self, args, folder, **env):
        import fcntl
        import pty
        import termios

        def as_a_shell_would():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            # A suite that runs in the background has Ctrl-C ignored, and would hand that on.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

        self._ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "warroom", *map(str, args)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "100", "NO_COLOR": ""} | env,
            start_new_session=True,
            preexec_fn=as_a_shell_would,
        )
        os.close(theirs)
        self._raw, self._read = b"", 0

    @property
    def seen(self):
        return self._raw.decode(errors="replace")

    def expect(self, text):
        while (found := self._raw.find(text.encode(), self._read)) < 0:
            assert select.select([self._ours], [], [], 30)[0], f"No {text!r} in:\n{self.seen}"
            self._raw += os.read(self._ours, 65536)
        self._read = found + len(text.encode())

    def answer(self, prompt, keys):
        self.expect(prompt)
        os.write(self._ours, keys.encode())

    def interrupt(self, prompt):
        """Python misses a Ctrl-C that lands between its prompt and its wait for a key."""
        self.answer(prompt, "\x03")
        if not select.select([self._ours], [], [], 2)[0]:
            os.write(self._ours, b"\x03")

    def hang_up(self):
        """Closes the window."""
        os.close(self._ours)
        self._ours = os.open(os.devnull, os.O_RDONLY)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


@pytest.fixture
def terminal(tmp_path):
    pytest.importorskip("termios")
    opened = []

    def start(*args, **env):
        opened.append(Terminal(args, tmp_path, **env))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
