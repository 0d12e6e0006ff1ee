"""An army is a side without its places, so that it can take either edge of any map.

The places are found from the JSON Schema of the rule set's scenario.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from warroom.play.registry import rule_set

Stated = dict[str, Any]
"""Plain data, as a scenario states it."""

_FORMATS = ("spot", "block")
_BEARINGS = ("facing", "edge")


@dataclass
class _Part:
    """A value of a scenario or, for a list, each of its entries."""

    placed: bool = False
    fields: "dict[str, _Part]" = field(default_factory=dict)

    @property
    def is_place(self) -> bool:
        """A spot, a list of spots or an area; not a unit, which has a name as well as a spot."""
        within = (each.is_place for each in self.fields.values())
        return self.placed or ("name" not in self.fields and any(within))

    def without_places(self, value: Any) -> Any:
        if isinstance(value, list):
            return [*map(self.without_places, value)]
        if not isinstance(value, dict):
            return value
        parts = {key: self.fields.get(key, _Part()) for key in value}
        return {k: part.without_places(value[k]) for k, part in parts.items() if not part.is_place}


def unplaced(rules: str, side: Stated) -> Stated:
    army: Stated = _side(rules).without_places(side)
    return army


def fielded(rules: str, army: Stated, side: Stated) -> Stated:
    """The army in place of a side, on that side's ground."""
    ground = (key for key, part in _side(rules).fields.items() if part.is_place)
    return army | {key: side[key] for key in ground if key in side}


@cache
def _side(rules: str) -> _Part:
    whole = rule_set(rules).scenario_model.model_json_schema()

    def read(schema: Mapping[str, Any], part: _Part, within: tuple[str, ...]) -> _Part:
        part.placed |= schema.get("format") in _FORMATS
        if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in within:
            read(whole["$defs"][name], part, (*within, name))
        for way in filter(None, (*schema.get("anyOf", ()), schema.get("items"))):
            read(way, part, within)
        for key, each in schema.get("properties", {}).items():
            part.fields[key] = read(each, _Part(key in _BEARINGS), within)
        return part

    return read(whole["properties"]["sides"], _Part(), ())
