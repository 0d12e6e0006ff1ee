"""The other files that a scenario names, read into its data so that it stands alone."""

import os
from functools import cache, partial
from pathlib import Path
from typing import Any

from warroom.engine.errors import BadInput, Problem
from warroom.engine.errors import Path as DataPath
from warroom.files.documents import Document
from warroom.files.embedded_pictures import backdrop_file, key_in
from warroom.files.text import Warn, read_bytes, reject
from warroom.images import IMAGE_LIMIT, URI_START, read_image
from warroom.text.parsing import plain
from warroom.text.wording import printable, quoted


def attach(document: Document, folder: Path | None, report: Warn) -> None:
    """Reads each named file into the document. With no `folder`, naming one is an error."""
    data, problems = document.data, list[Problem]()
    sides = _entry(data, "sides")
    report = cache(report)  # Where both sides name one roster, its notes are told once.
    readers = [partial(_map, data, folder, report), partial(_backdrop, data, folder)]
    for index, side in enumerate(sides if isinstance(sides, list) else ()):
        readers.append(partial(_roster, document, side, ("sides", index, "units"), folder, report))
    for reader in readers:
        try:
            reader()
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(dict.fromkeys(problems))


def _entry(holder: Any, wanted: str) -> Any:
    return (key := key_in(holder, wanted)) and holder[key]


def _beside(folder: Path | None, named: str, path: DataPath) -> Path:
    if folder is None:
        advice = "Import that file in the editor, or use the scenario from the command line."
        raise BadInput([Problem(f"{quoted(named)} cannot be opened from here. {advice}", path)])
    return folder / named.replace("\\", "/")


def _map(data: Any, folder: Path | None, report: Warn) -> None:
    """Reads `map: field.tmx`, or `map: {file: field.tmx, tiles: ...}`."""
    stated = _entry(data, "map")
    stated = {"file": stated} if isinstance(stated, str) and "." in stated[-6:] else stated
    if (named := _entry(stated, "file")) is None:
        return
    file = _beside(folder, str(named), ("map",))
    from warroom.files.tiled import importing

    def tileset(source: str) -> bytes | None:
        path = _beside(file.parent, source, ())
        return read_bytes(path) if os.path.isfile(path) else None  # noqa: PTH113

    rest = {key: value for key, value in stated.items() if plain(key) not in ("file", "tiles")}
    try:
        if given := [key for key in ("layout", "rows", "generate") if key_in(rest, key)]:
            raise BadInput(Problem("The map's file gives this. Leave it out.", (k,)) for k in given)
        found = importing.read(read_bytes(file), str(file), tileset, _entry(stated, "tiles"), rest)
        for note in found.notes:
            report(f"{printable(str(file))}: {note}")
        found.require_known_tiles(printable(str(named)))
    except BadInput as error:
        placed = (p if p.place else Problem(p.message, ("map", *p.path)) for p in error.problems)
        raise BadInput(placed) from None
    data[key_in(data, "map")] = rest | found.drawn()


def _backdrop(data: Any, folder: Path | None) -> None:
    """Reads `backdrop: field.png`, or `backdrop: {file: field.png, scale: 70}`."""
    holder, key = backdrop_file(data) or ({}, "")
    if not isinstance(named := holder.get(key), str) or named.startswith(URI_START):
        return
    file = _beside(folder, named, ("backdrop",))
    try:
        holder[key] = read_image(read_bytes(file, IMAGE_LIMIT))
    except ValueError as error:
        reject(str(file), str(error))


def _roster(
    document: Document, side: Any, path: DataPath, folder: Path | None, report: Warn
) -> None:
    """Reads `units: army.csv`, or `units: armies.xlsx#Sheet`."""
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
    side[key_in(side, "units")] = roster.units
    document.elsewhere |= {(*path, index): place for index, place in enumerate(roster.places)}
