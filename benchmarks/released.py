"""The released commit, exported so that a benchmark can run it beside the present source."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

COMMIT = "807f061"
ROOT = Path(__file__).parent.parent


@contextmanager
def versions(commit: str = COMMIT) -> Iterator[dict[str, dict[str, str]]]:
    """For "released" and "present", the environment in which Python imports that warroom."""
    command = ["git", "archive", commit, "src"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        roots = {"released": Path(folder), "present": ROOT}
        yield {name: os.environ | {"PYTHONPATH": str(root / "src")} for name, root in roots.items()}


@contextmanager
def serving(environment: dict[str, str] | None = None) -> Iterator[tuple[str, psutil.Process]]:
    """The GM's link and the process of a server on loopback, with an empty library."""
    with tempfile.TemporaryDirectory() as data:
        command = ["-m", "warroom", "serve", "--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen(
            [sys.executable, *command], stdout=subprocess.PIPE, env=environment, text=True
        ) as server:
            try:
                yield server.stdout.readline().strip(), psutil.Process(server.pid)
            finally:
                server.terminate()
