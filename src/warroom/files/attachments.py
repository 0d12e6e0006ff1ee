"""The other files that a scenario names, read into its data so that it stands alone."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from warroom.engine.errors import BadInput, Problem
from warroom.engine.errors import Path as DataPath
from warroom.engine.words import plain, quoted
from warroom.files.documents import Document
from warroom.files.text import read_bytes

Report = Callable[[str], None]


def attach(document: Document, folder: Path | None, report: Report) -> None:
    """Without a `folder`, as for an upload, a named file is refused and never opened."""
    data, problems = document.data, list[Problem]()
    sides = _entry(data, "sides")
    for index, side in enumerate(sides if isinstance(sides, list) else ()):
        try:
            _roster(document, side, ("sides", index, "units"), folder, report)
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(problems)


def _key(holder: object, wanted: str) -> str | None:
    keys = holder if isinstance(holder, dict) else ()
    return next((key for key in keys if plain(key) == wanted), None)


def _entry(holder: Any, wanted: str) -> Any:
    return (key := _key(holder, wanted)) and holder[key]


def _beside(folder: Path | None, named: str, path: DataPath) -> Path:
    if folder is None:
        cure = "Import that file in the editor, or use the scenario from the command line."
        raise BadInput([Problem(f"{quoted(named)} cannot be opened from here. {cure}", path)])
    return folder / named.replace("\\", "/")


def _roster(
    document: Document, side: Any, path: DataPath, folder: Path | None, report: Report
) -> None:
    """`units: army.csv`, or `units: armies.xlsx#Sheet`."""
    named, rules = _entry(side, "units"), _entry(document.data, "rules")
    if not isinstance(named, str) or not isinstance(rules, str):
        return
    from warroom.files.rosters import reading

    file, sheet = _beside(folder, named, path), None
    if "#" in named and not file.exists():
        named, _, sheet = named.rpartition("#")
        file = _beside(folder, named, path)
    roster = reading.read(read_bytes(file), str(file), rules, sheet, side=str(_entry(side, "name")))
    for note in roster.notes:
        report(note)
    if roster.problems:
        raise BadInput(roster.problems)
    side[_key(side, "units")] = roster.units
    document.elsewhere |= {(*path, index): place for index, place in enumerate(roster.places)}
