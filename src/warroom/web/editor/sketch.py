"""The map of a draft. It is drawn from the map's own field, so no fault elsewhere can hide it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from itertools import product
from typing import Any, get_args

from msgspec import Struct

from warroom.engine import registry
from warroom.engine.board import Board, Point
from warroom.engine.errors import BadInput, Path
from warroom.engine.models import Model, validate
from warroom.engine.picture import Picture
from warroom.engine.seats import SIDES
from warroom.engine.words import plain
from warroom.files import drawing
from warroom.web.editor.armies import side_shape
from warroom.web.editor.drafts import Draft, scenario_shape, value_at
from warroom.web.editor.shapes import Control, Shape


class Pin(Struct, frozen=True):
    """A place that the draft names, which can be dragged."""

    path: Path
    point: Point


class Brush(Struct, frozen=True):
    """A terrain that can be painted or drawn."""

    mark: str
    name: str
    look: str
    effect: str
    swatch: str


class Sketch(Struct, frozen=True):
    digest: str
    svg: str | None
    """None if the page has this drawing already."""
    brushes: tuple[Brush, ...]
    pins: tuple[Pin, ...]
    owners: dict[str, Path]
    """For each counter's id, the path of the spot that places it."""
    rows: tuple[str, ...]
    """Each cell's mark, however the draft came by its cells."""


def sketch(rules: str, draft: Draft, picture: Picture | None, drawn: str = "") -> Sketch | None:
    """None if the draft has no map, or the map itself is at fault."""
    shape = scenario_shape(rules)
    if not (field := shape.map_field) or (field.optional and draft.get(field.key) is None):
        return None
    annotation = registry.rule_set(rules).scenario_model.model_fields[field.key].annotation
    try:
        ground: Any = validate(next(_models(annotation)), draft.get(field.key) or {})
    except BadInput:
        return None
    board: Board = ground.board()
    svg = drawing.draw(board, picture)
    digest = blake2b(svg.encode(), digest_size=8).hexdigest()
    brushes = (
        Brush(each.mark, each.name, each.look, each.effect, drawing.swatch(each.look))
        for each in board.terrains
    )
    pins = tuple(_pins(board, shape, draft, ()))
    owners = dict(_owners(picture, pins, shape, draft)) if picture else {}
    fresh = None if digest == drawn else svg
    return Sketch(digest, fresh, tuple(brushes), pins, owners, board.rows)


def _owners(
    picture: Picture, pins: tuple[Pin, ...], shape: Shape, draft: Draft
) -> Iterator[tuple[str, Path]]:
    """A counter is known by its place; else, as one of a squad or one set out by the rules, by its
    name, if no other entry of its side has the same."""
    placed = {(pin.path[:2], pin.point): pin.path for pin in pins if pin.path[-1] == "at"}
    named: dict[tuple[Path, str], list[Path]] = defaultdict(list)
    lists = [each.key for each in side_shape(shape).fields if each.entry and each.entry.field("at")]
    for side, key in product(SIDES, lists):
        entries = value_at(draft, ("sides", side, key))
        for at, entry in enumerate(entries if isinstance(entries, list) else ()):
            name = value_at(entry, ("name",)) or value_at(entry, ("type",))
            named[("sides", side), plain(name)].append(("sides", side, key, at, "at"))
    for counter in picture.counters:
        if counter.at is None or counter.side is None:
            continue
        whose: Path = ("sides", counter.side)
        alike = named.get((whose, plain(counter.name))) or named[whose, plain(counter.group)]
        if path := placed.get((whose, counter.at), alike[0] if len(alike) == 1 else None):
            yield counter.id, path


def _models(annotation: object) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for part in get_args(annotation):
        yield from _models(part)


def _pins(board: Board, shape: Shape, value: object, path: Path) -> Iterator[Pin]:
    if shape.control is Control.SPOT and value is not None:
        with suppress(ValueError):  # The review reports it.
            yield Pin(path, board.layout.point(value))
    elif isinstance(value, dict):
        for key, each in value.items():
            if part := shape.entry or shape.field(key):
                yield from _pins(board, part, each, (*path, key))
    elif isinstance(value, list):
        parts = [shape.entry] * len(value) if shape.entry else shape.fields
        for at, (part, each) in enumerate(zip(parts, value, strict=False)):
            yield from _pins(board, part, each, (*path, at))
