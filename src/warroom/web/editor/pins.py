"""The places that a draft names, and which of them puts each counter where it is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from msgspec import Struct

from warroom.engine.board import Layout, Point
from warroom.engine.errors import Path
from warroom.engine.picture import Counter
from warroom.engine.seats import SIDES
from warroom.text.parsing import plain
from warroom.web.editor.drafts import Draft, value_at
from warroom.web.editor.shapes import Control, Shape


class Pin(Struct, frozen=True):
    path: Path
    point: Point


def pins(layout: Layout, shape: Shape, value: object, path: Path = ()) -> Iterator[Pin]:
    if shape.control is Control.SPOT and value is not None:
        with suppress(ValueError):  # The review reports it.
            yield Pin(path, layout.point(value))
    elif isinstance(value, dict):
        for key, each in value.items():
            if part := shape.entry or shape.field(key):
                yield from pins(layout, part, each, (*path, key))
    elif isinstance(value, list):
        parts = [shape.entry] * len(value) if shape.entry else shape.fields
        for at, (part, each) in enumerate(zip(parts, value, strict=False)):
            yield from pins(layout, part, each, (*path, at))


def owners(
    counters: Sequence[Counter], pinned: Sequence[Pin], shape: Shape, draft: Draft
) -> dict[str, Path]:
    """For each counter's id, the path of its `at`, whether or not the draft gives that yet.

    A counter is known by its place. One of a squad, or one that the rules set out, is known by its
    name: as part of the only entry so named, or by its turn among as many as there are entries.
    """
    placed = {(pin.path[1], pin.point): pin.path for pin in pinned if _places_a_unit(pin.path)}
    entries = _entries_by_name(shape, draft)
    found: dict[str, Path] = {}
    namesakes: dict[tuple[int, str], list[str]] = defaultdict(list)
    for counter in counters:
        if counter.side is None or counter.at is None:
            continue
        if path := placed.get((counter.side, counter.at)):
            found[counter.id] = path
        names = (counter.name, counter.name.rpartition(" ")[0], counter.group)
        keys = ((counter.side, plain(name)) for name in names)
        if key := next((key for key in keys if key in entries), None):
            namesakes[key].append(counter.id)
    for key, ids in namesakes.items():
        paths = entries[key] * len(ids) if len(entries[key]) == 1 else entries[key]
        if len(paths) == len(ids):
            for each, path in zip(ids, paths, strict=True):
                found.setdefault(each, path)
    return found


def _places_a_unit(path: Path) -> bool:
    return path[0] == "sides" and path[-1] == "at"


def _entries_by_name(shape: Shape, draft: Draft) -> dict[tuple[int, str], list[Path]]:
    named: dict[tuple[int, str], list[Path]] = defaultdict(list)
    sides = shape.field("sides")
    assert sides and sides.entry
    lists = [each.key for each in sides.entry.fields if each.entry and each.entry.field("at")]
    for side, key in product(SIDES, lists):
        entries = value_at(draft, ("sides", side, key))
        for at, entry in enumerate(entries if isinstance(entries, list) else ()):
            name = value_at(entry, ("name",)) or value_at(entry, ("type",))
            named[side, plain(name)].append(("sides", side, key, at, "at"))
    return named
