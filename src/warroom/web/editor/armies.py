"""An army is a side without its places, so that it can take either edge of any map."""

from typing import Any

from warroom.web.editor.drafts import Draft
from warroom.web.editor.shapes import Control, Shape

_BEARINGS = ("facing", "edge")


def side_shape(scenario: Shape) -> Shape:
    sides = scenario.field("sides")
    assert sides and sides.entry
    return sides.entry


def unplaced(scenario: Shape, side: Draft) -> Draft:
    army: Draft = _without_places(side_shape(scenario), side)
    return army


def fielded(scenario: Shape, army: Draft, side: Draft) -> Draft:
    """The army in place of a side, on that side's ground."""
    ground = (each.key for each in side_shape(scenario).fields if _is_place(each))
    return army | {key: side[key] for key in ground if key in side}


def _is_place(shape: Shape) -> bool:
    """A spot, a list of spots or an area; not a unit, which has a name as well as a spot."""
    if shape.control is Control.SPOT or shape.format == "block" or shape.key in _BEARINGS:
        return True
    parts = [shape.entry] if shape.entry else shape.fields
    return not shape.field("name") and any(map(_is_place, parts))


def _without_places(shape: Shape | None, value: Any) -> Any:
    if shape and shape.entry and isinstance(value, list):
        return [_without_places(shape.entry, each) for each in value]
    if shape and shape.control is Control.GROUP and isinstance(value, dict):
        places = {each.key for each in shape.fields if _is_place(each)}
        kept = ((key, each) for key, each in value.items() if key not in places)
        return {key: _without_places(shape.field(key), each) for key, each in kept}
    return value
