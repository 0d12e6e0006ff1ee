"""JSON Schema for a text editor: of a file as people type it, rather than of its model."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

_TILED = {
    "file": {"type": "string", "description": "A Tiled map, .tmx or .tmj, beside the scenario."},
    "tiles": {
        "type": "object",
        "additionalProperties": {"type": "string"},
        "description": "The terrain of the Tiled map's tiles, by number, range or name.",
    },
}
_NOTES = ("title", "description", "default")


class AsTyped(GenerateJsonSchema):
    """It holds a file to the keys and the numbers' bounds, and offers the words to complete.

    Other ways to write a value pass, as only warroom can judge `12,000`, `good` or `army.csv`.
    """

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found = super().model_schema(schema)
        found["properties"] = {key: _loosened(each) for key, each in found["properties"].items()}
        if found.get("format") == "cell-map":
            found["properties"] |= _TILED
        if "under" in found["properties"]:  # Any rule set's name is a key too.
            found["additionalProperties"] = True
        return found


def _loosened(schema: JsonSchemaValue) -> JsonSchemaValue:
    notes = {key: schema[key] for key in _NOTES if key in schema}
    rest = {key: each for key, each in schema.items() if key not in notes}
    ways = [_within(way) for way in rest.get("anyOf", [rest])]
    stated = {way.get("type", "object").replace("integer", "number") for way in ways}
    others = [kind for kind in ("null", "number", "array", "object") if kind not in stated]
    return notes | {"anyOf": [*ways, {"type": ["string", *others]}]}


def _within(way: dict[str, Any]) -> JsonSchemaValue:
    """A list's entries, and the values under names, are loosened too."""
    inner = (key for key in ("items", "additionalProperties") if isinstance(way.get(key), dict))
    way = way | {key: _loosened(way[key]) for key in inner}
    if "prefixItems" in way:
        way["prefixItems"] = [*map(_loosened, way["prefixItems"])]
    return way
