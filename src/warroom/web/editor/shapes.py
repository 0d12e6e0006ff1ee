"""From a model's JSON Schema to the shape of its form: one control for each value."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from pydantic.json_schema import GenerateJsonSchema, NoDefault
from pydantic_core.core_schema import WithDefaultSchema

from warroom.engine.models import Model

Schema = Mapping[str, Any]

MAP_FORMATS = ("cell-map", "table-map")


class Control(StrEnum):
    TEXT = "text"
    NOTE = "note"
    NUMBER = "number"
    CHOICE = "choice"
    YES_NO = "yes-no"
    SPOT = "spot"
    CELLS = "cells"
    """A map's rows of marks."""
    GROUP = "group"
    """Named fields."""
    ROW = "row"
    """A fixed number of values, such as a width and a height."""
    LIST = "list"
    NAMED = "named"
    """Values under names that the user chooses, such as modifiers."""
    RAW = "raw"
    """Whatever else, typed as JSON."""


class Shape(Struct, frozen=True, omit_defaults=True):
    control: Control
    key: str = ""
    label: str = ""
    help: str = ""
    format: str = ""
    required: bool = False
    optional: bool = False
    """Left out, there is none: it has no default."""
    common: bool = False
    """It stands up front; other fields are folded away until they are used."""
    hidden: bool = False
    """The form keeps its value, and does not show it."""
    default: Any = None
    low: float | None = None
    high: float | None = None
    """The bounds of a number, or of the length of a list."""
    choices: tuple[str | int, ...] = ()
    """All that a choice takes; for other controls, what they suggest."""
    suggestions: dict[str, Any] = {}
    """Suggested names, each with its usual value or with a note on it."""
    stock: dict[str, Any] = {}
    """For a field that names a stock type: the values that each type gives the other fields."""
    fields: "tuple[Shape, ...]" = ()
    entry: "Shape | None" = None

    @classmethod
    def of_hidden(cls, key: str = "") -> "Shape":
        return cls(Control.RAW, key, hidden=True)

    def field(self, key: str) -> "Shape | None":
        return next((each for each in self.fields if each.key == key), None)

    @property
    def map_field(self) -> "Shape | None":
        return next((each for each in self.fields if each.format in MAP_FORMATS), None)


class _DefaultsAsTyped(GenerateJsonSchema):
    """States a default as a file would ("Fair"), rather than as the model holds it (0)."""

    def get_default_value(self, schema: WithDefaultSchema) -> Any:
        default = schema.get("default", NoDefault)
        writer = schema["schema"].get("serialization", {})
        if default in (None, NoDefault) or writer.get("type") != "function-plain":
            return default
        return default if writer.get("info_arg") else writer["function"](default)


def shape_of(model: type[Model]) -> Shape:
    schema = model.model_json_schema(schema_generator=_DefaultsAsTyped)
    return _shape(schema, schema.get("$defs", {}), ())


def _shape(schema: Schema, models: Schema, within: tuple[str, ...]) -> Shape:
    if schema.get("hidden"):
        return Shape.of_hidden()
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name in within:
            return Shape(Control.RAW, help=schema.get("description", ""))
        return _shape({**models[name], **_without(schema, "$ref")}, models, (*within, name))
    if ways := schema.get("anyOf") or schema.get("oneOf"):
        return _union(ways, _without(schema, "anyOf", "oneOf"), models, within)
    listed = schema.get("enum") or ([schema["const"]] if "const" in schema else ())
    shape = Shape(
        _control(schema),
        help=" ".join(schema.get("description", "").split()),
        format=schema.get("format", ""),
        common=schema.get("common", False),
        default=schema.get("default"),
        low=schema.get("minimum", schema.get("exclusiveMinimum", schema.get("minItems"))),
        high=schema.get("maximum", schema.get("maxItems", schema.get("maxProperties"))),
        choices=tuple(
            each for each in listed or schema.get("examples", ()) if isinstance(each, str | int)
        ),
        suggestions=schema.get("suggestions", {}),
        stock=schema.get("stock", {}),
    )
    match shape.control:
        case Control.GROUP:
            fields = (
                replace(
                    _shape(each, models, within),
                    key=key,
                    label=_label(key, each.get("title")),
                    required=key in schema.get("required", ()),
                )
                for key, each in schema["properties"].items()
            )
            if shape.format == "cell-map":
                fields = (_as_cells(each) if each.key == "rows" else each for each in [*fields])
            return replace(shape, fields=tuple(fields))
        case Control.ROW:
            parts = (_shape(each, models, within) for each in schema["prefixItems"])
            return replace(shape, fields=tuple(parts))
        case Control.LIST:
            entry = _shape(schema.get("items", {}), models, within)
            if shape.format == "spot":
                entry = replace(entry, control=Control.SPOT)
            return replace(shape, entry=entry, choices=shape.choices or entry.choices)
        case Control.NAMED:
            names = _shape(schema.get("propertyNames", {}), models, within).choices
            entry = _shape(schema["additionalProperties"], models, within)
            return replace(shape, entry=entry, choices=shape.choices or names)
    return shape


def _union(ways: list[Schema], shared: Schema, models: Schema, within: tuple[str, ...]) -> Shape:
    """Of several ways to write a value, the form takes the fullest; plain ways merge into text."""
    given = [way for way in ways if way.get("type") != "null"]
    shapes = [_shape({**way, **shared}, models, within) for way in given]
    shape = max(shapes, key=lambda each: (bool(each.fields), bool(each.entry)))
    if len(shapes) > 1 and not (shape.fields or shape.entry):
        words = dict.fromkeys(choice for each in shapes for choice in each.choices)
        shape = replace(shape, control=Control.TEXT, choices=tuple(words))
    return replace(shape, optional=len(given) < len(ways) and shape.default is None)


def _control(schema: Schema) -> Control:
    match schema.get("type"), schema.get("format"):
        case "object", _ if "properties" in schema:
            return Control.GROUP
        case "object", _ if isinstance(schema.get("additionalProperties"), Mapping):
            return Control.NAMED
        case "array", _:
            return Control.ROW if "prefixItems" in schema else Control.LIST
        case _, "note" | "spot" as control:
            return Control(control)
        case _ if "enum" in schema or "const" in schema:
            return Control.CHOICE
        case "boolean", _:
            return Control.YES_NO
        case "integer" | "number", _:
            return Control.NUMBER
        case "string", _:
            return Control.TEXT
    return Control.RAW


def _as_cells(rows: Shape) -> Shape:
    return replace(rows, control=Control.CELLS, entry=None, default=None)


def _label(key: str, title: str | None) -> str:
    """A title that the model gives wins over the one that pydantic makes from the key."""
    words = key.replace("_", " ").strip()
    return title if title and title != words.title() else words.capitalize()


def _without(schema: Schema, *keys: str) -> Schema:
    return {key: value for key, value in schema.items() if key not in keys}
