"""What a name on the command line stands for: a scenario, a save, or a battle in the library."""

import os
from contextlib import suppress
from pathlib import Path

from warroom.cli.arguments import write_new
from warroom.cli.terminal import warn
from warroom.engine.errors import BadInput
from warroom.engine.record import Record
from warroom.engine.scenario import Scenario
from warroom.engine.words import plain
from warroom.files import saves, scenarios
from warroom.files.examples import examples
from warroom.library.store import Library, Listing, Missing


def find(name: str, data: Path | None) -> Scenario | Record | Listing:
    """A file comes first, then an example, and then the library."""
    if os.path.isfile(name):  # noqa: PTH113  Unlike Path.is_file, it takes a name of any length.
        path = Path(name)
        with path.open("rb") as file:
            saved = path.suffix == saves.SUFFIX or saves.is_save(file.read(200))
        return saves.read(path) if saved else load(path)
    if all(plain(each.name) != plain(name) for each in examples()):
        with Library(data) as library:
            if name.isdecimal():
                return library.find(name)
            with suppress(Missing):
                return library.find(name)
    return load(name)


def load(source: str | Path) -> Scenario:
    return scenarios.load(source, warn)


def write_save(path: Path, record: Record, force: bool) -> None:
    """A save may replace an earlier save of the same battle, and nothing else unless forced."""
    with suppress(BadInput):
        if path.is_file():
            earlier = saves.read(path).entries
            force = force or saves.dump(earlier) == saves.dump(record.entries[: len(earlier)])
    write_new(path, saves.dump(record.entries), force)
