"""The other files that a scenario names, read into its data so that it stands alone."""

import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from warroom.armies.model import Army
from warroom.engine.errors import BadInput, Problem
from warroom.engine.errors import Path as DataPath
from warroom.engine.house_rules.model import MOST_RULES
from warroom.engine.models import one_or_more, validate
from warroom.files import documents, house_rules
from warroom.files.documents import DOCUMENT_SUFFIXES, Document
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
    readers.append(partial(_house_rules, document, folder, report))
    for index, side in enumerate(sides if isinstance(sides, list) else ()):
        path = ("sides", index)
        readers.append(partial(_army, document, side, (*path, "army"), folder, report))
        if isinstance(rules := _entry(data, "rules"), str):
            readers.append(
                partial(_roster, document, side, (*path, "units"), rules, folder, report)
            )
    for within, army in _armies_of_factions(data):
        readers.append(partial(_field_army, document, army, within, folder, report))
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


def _house_rules(document: Document, folder: Path | None, report: Warn) -> None:
    """Puts the rules of `our-rules.yaml` in the place of its name."""
    stated = one_or_more(_entry(document.data, house_rules.KEY))
    if not isinstance(stated, list) or not any(map(house_rules.names_a_file, stated)):
        return
    rules: list[tuple[Any, str]] = []
    for index, entry in enumerate(stated[: MOST_RULES + 1]):
        path = (house_rules.KEY, index)
        if not house_rules.names_a_file(entry):
            rules.append((entry, document.place(path)))
        elif len(rules) <= MOST_RULES:
            file = _beside(folder, entry.strip(), path)
            rules += house_rules.read(read_bytes(file), str(file), report)
    document.data[key_in(document.data, house_rules.KEY)] = [rule for rule, _ in rules]
    document.elsewhere |= {(house_rules.KEY, at): place for at, (_, place) in enumerate(rules)}


def _army(document: Document, side: Any, path: DataPath, folder: Path | None, report: Warn) -> None:
    """`army: valmark.yaml`, `army: valmark.xlsx`, or `army: {regiments: valmark.xlsx}`."""
    if (army := _entry(side, "army")) is None:
        return
    if isinstance(army, str) and army.casefold().endswith(DOCUMENT_SUFFIXES):
        file = _beside(folder, army, path)
        own = documents.parse(read_bytes(file), str(file), report)
        attach_army(own, file.parent, report)
        army, rows = own.data, range(len(_entry(own.data, "regiments")))
        for within in (*(("regiments", row) for row in rows), ()):
            document.elsewhere[*path, *within] = own.place(within)
    else:
        army = _with_regiments(document, army, path, str(_entry(side, "name")), folder, report)
    side[key_in(side, "army")] = army


def _armies_of_factions(data: Any) -> Iterator[tuple[DataPath, Any]]:
    factions = _entry(data, "factions")
    for side, faction in enumerate(factions if isinstance(factions, list) else ()):
        armies = _entry(faction, "armies")
        for index, army in enumerate(armies if isinstance(armies, list) else ()):
            yield ("factions", side, "armies", index), army


def _field_army(
    document: Document, army: Any, path: DataPath, folder: Path | None, report: Warn
) -> None:
    """In a campaign, `army: valmark.yaml` or `regiments: valmark.xlsx` beside an army's name.

    A key that the campaign states outranks the same key in the army's file.
    """
    if not (key := key_in(army, "army")):
        _roster(document, army, (*path, "regiments"), None, folder, report)
        return
    _army(document, army, path, folder, report)
    if isinstance(army[key], dict):
        army |= {
            name: each for name, each in army.pop(key).items() if not key_in(army, plain(name))
        }


def attach_army(document: Document, folder: Path | None, report: Warn) -> Army:
    """Reads a file that holds one army and nothing else."""
    if key_in(document.data, "sides"):
        reject(document.name, "This is a whole scenario. An army's file starts at `regiments:`.")
    if key := key_in(document.data, "name"):
        del document.data[key]
        report(f"{printable(document.name)}: Ignored the name. The scenario names its sides.")
    document.data = document.read(
        lambda army: _with_regiments(document, army, (), "", folder, report)
    )
    return document.read(partial(validate, Army))


def _with_regiments(
    document: Document, army: Any, path: DataPath, name: str, folder: Path | None, report: Warn
) -> Any:
    """An army that is stated as its regiments alone is given its key, and any roster is read."""
    if isinstance(army, str | list):
        army, depth = {"regiments": army}, len(path)
        below = [(at, line) for at, line in document.lines.items() if at[:depth] == path]
        document.lines |= {(*path, "regiments", *at[depth:]): line for at, line in below}
    _roster(document, army, (*path, "regiments"), None, folder, report, name)
    return army


def _roster(
    document: Document,
    holder: Any,
    path: DataPath,
    rules: str | None,
    folder: Path | None,
    report: Warn,
    side: str = "",
) -> None:
    """`units: army.csv`, or `units: armies.xlsx#Sheet`. With no `rules`, it holds regiments."""
    key = key_in(holder, str(path[-1]))
    if not key or not isinstance(named := holder[key], str):
        return
    from warroom.files.rosters import reading

    file, sheet = _beside(folder, named, path), None
    if "#" in named and not file.exists():
        named, _, sheet = named.rpartition("#")
        file = _beside(folder, named, path)
    roster = reading.read(
        read_bytes(file), str(file), rules, sheet, side=side or str(_entry(holder, "name"))
    )
    holder[key] = roster.accepted(report)
    document.elsewhere |= {(*path, index): place for index, place in enumerate(roster.places)}
