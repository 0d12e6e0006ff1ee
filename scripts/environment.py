"""Keeps .venv in step with the pins, then runs a module inside it.

python scripts/environment.py MODULE [ARGS]

The module `warroom` gets only what the product needs. Any other gets the development tools too.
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
PRODUCT, DEVELOPMENT = ROOT / "requirements.txt", ROOT / "requirements-dev.txt"


def prepare(pins: Path) -> None:
    """Install the pins and the project, unless they are installed already."""
    sources = (PRODUCT, DEVELOPMENT, ROOT / "pyproject.toml")
    digest = hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, sources))).hexdigest()
    enough = [f"{digest} {each.name}" for each in (pins, DEVELOPMENT)]
    stamp = VENV / "installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in enough:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--only-binary=:all:", "-r", pins, "-e", ROOT]
    if subprocess.call([*install, *wanted], stdout=sys.stderr):
        sys.exit("The dependencies could not be installed; pip's reason is above.")
    stamp.write_text(f"{digest} {pins.name}")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks)
        sys.exit("warroom needs Python 3.11 or later. Set PYTHON to the one to use.")
    prepare(PRODUCT if sys.argv[1] == "warroom" else DEVELOPMENT)
    # Where Python is told to keep no bytecode, every worker and server would compile it anew.
    compileall.compile_dir(ROOT / "src", quiet=2)
    command = [str(PYTHON), "-m", *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
