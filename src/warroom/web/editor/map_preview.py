"""The map of a draft. It is drawn from the map's own field, so no fault elsewhere can hide it."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any, get_args

from msgspec import Struct

from warroom.engine.board import Board
from warroom.engine.display.liveries import USUAL, Liveries
from warroom.engine.errors import BadInput, Path
from warroom.engine.models import Model, validate
from warroom.engine.picture import Picture
from warroom.files import drawing
from warroom.play import registry
from warroom.web.editor.backdrops import with_draft_backdrop
from warroom.web.editor.drafts import Draft, scenario_shape
from warroom.web.editor.pins import Pin, owners, pins


class Brush(Struct, frozen=True):
    """A terrain that can be painted or drawn."""

    mark: str
    name: str
    look: str
    effect: str
    swatch: str


class MapPreview(Struct, frozen=True):
    digest: str
    svg: str | None
    """None if the page has this drawing already."""
    brushes: tuple[Brush, ...]
    pins: tuple[Pin, ...]
    owners: dict[str, Path]
    """For each counter's id, the path of the spot that places it."""
    rows: tuple[str, ...]
    """Each cell's mark, however the draft came by its cells."""


def preview_map(
    rules: str, draft: Draft, picture: Picture | None, drawn: str = "", liveries: Liveries = USUAL
) -> MapPreview | None:
    """The draft's map; None if it has none, or the map itself is at fault."""
    shape = scenario_shape(rules)
    if not (field := shape.map_field) or (field.optional and draft.get(field.key) is None):
        return None
    annotation = registry.rule_set(rules).scenario_model.model_fields[field.key].annotation
    try:
        ground: Any = validate(next(_models(annotation)), draft.get(field.key) or {})
    except BadInput:
        return None
    board, address = with_draft_backdrop(ground.board(), draft)
    svg = drawing.draw(board, picture, address, liveries)
    pinned = tuple(pins(board.layout, shape, draft))
    owned = owners(picture.counters, pinned, shape, draft) if picture else {}
    return preview_of(board, svg, drawn, pinned, owned)


def preview_of(
    board: Board, svg: str, drawn: str, pinned: Sequence[Pin], owned: dict[str, Path]
) -> MapPreview:
    digest = blake2b(svg.encode(), digest_size=8).hexdigest()
    brushes = (
        Brush(each.mark, each.name, each.look, each.effect, drawing.swatch(each.look))
        for each in board.terrains
    )
    fresh = None if digest == drawn else svg
    return MapPreview(digest, fresh, tuple(brushes), tuple(pinned), owned, board.rows)


def _models(annotation: object) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for part in get_args(annotation):
        yield from _models(part)
