"""Keeps .venv in step with the pins, then runs a module inside it.

python scripts/environment.py MODULE [ARGS]
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "requirements.txt"


def prepare() -> None:
    """Install the pins and the project, unless this very pair is installed already."""
    wanted = bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / "installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "-r", PINS, "-e", ROOT], stdout=sys.stderr):
        sys.exit("The dependencies could not be installed; pip's reason is above.")
    stamp.write_text(digest)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks)
        sys.exit("warroom needs Python 3.11 or later. Set PYTHON to the one to use.")
    prepare()
    # Where Python is told to keep no bytecode, every worker and server would compile it anew.
    compileall.compile_dir(ROOT / "src", quiet=2)
    command = [str(PYTHON), "-m", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
