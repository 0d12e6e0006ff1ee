"""Lengths and places as scenarios type them, and as they are shown to players."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, GetCoreSchemaHandler, PlainSerializer, WithJsonSchema
from pydantic_core import CoreSchema, core_schema

from warroom.engine.board import CENTIMETRE, INCH, Layout, Point
from warroom.engine.models import Word
from warroom.text.parsing import tidy
from warroom.text.wording import quoted

_UNITS = {'"': INCH, "cm": CENTIMETRE, "mm": CENTIMETRE // 10, "ft": 12 * INCH}
_SPELLINGS = {
    "": "",
    **dict.fromkeys(('"', "''", "\u201d", "\u201c", "\u2033", "in", "inch", "inches"), '"'),
    **dict.fromkeys(("cm", "centimetre", "centimetres", "centimeter", "centimeters"), "cm"),
    **dict.fromkeys(("ft", "'", "\u2019", "foot", "feet"), "ft"),
    "mm": "mm",
}
_LENGTH = re.compile(r"(\d{1,5}(?:[.,]\d{1,2}|\.\d{0,18})?|\.\d{1,18}) ?(\D*)", re.ASCII)


def _split(typed: object) -> tuple[float, str]:
    found = _LENGTH.fullmatch(tidy(str(typed)).casefold())
    if not found or found[2].rstrip(".") not in _SPELLINGS:
        raise ValueError(f'{quoted(typed)} is not a length. Write it like 6, 6" or 15cm.')
    return float(found[1].replace(",", ".")), _SPELLINGS[found[2].rstrip(".")]


class Measure(Word):
    """The unit of a bare number, and of the lengths shown to players."""

    INCHES = "inches"
    CENTIMETRES = "centimetres"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def spelled_out(typed: object) -> object:
            unit = _SPELLINGS.get(tidy(str(typed)).casefold().rstrip("."), "")
            return {'"': cls.INCHES, "cm": cls.CENTIMETRES}.get(unit, typed)

        word = super().__get_pydantic_core_schema__(source, handler)
        return core_schema.no_info_before_validator_function(spelled_out, word)

    @property
    def layout(self) -> Layout:
        return Layout.INCHES if self is Measure.INCHES else Layout.CENTIMETRES

    @property
    def unit(self) -> int:
        return INCH if self is Measure.INCHES else CENTIMETRE

    def length(self, typed: object) -> int:
        """Reads a `Length`, or what a player types. Raises ValueError if it is none."""
        number, unit = _split(typed)
        return round(number * _UNITS.get(unit, self.unit))

    def point(self, place: object) -> Point:
        return self.layout.point(place)

    def spot(self, point: Point) -> str:
        return self.layout.spot(point)

    def told(self, length: float) -> str:
        """A length as text, to a tenth: 6.5" or 16.5 cm."""
        number = f"{round(length / self.unit, 1):g}"
        return f'{number}"' if self is Measure.INCHES else f"{number} cm"


def _length(typed: object) -> str:
    number, unit = _split(typed)
    return f"{round(number, 3):g}{unit}"


def _written(length: str) -> str | int | float:
    number, unit = _split(length)
    return length if unit else int(number) if number.is_integer() else number


def _place(typed: object) -> str:
    text = ",".join(map(str, typed)) if isinstance(typed, list | tuple) else tidy(str(typed))
    Layout.INCHES.point(text)
    return text


Length = Annotated[
    str,
    BeforeValidator(_length),
    PlainSerializer(_written, when_used="json"),
    WithJsonSchema({"type": "string", "format": "length"}),
]
"""As typed, for `Measure.length`: a bare number is in the table's measure."""

Place = Annotated[
    str, BeforeValidator(_place), WithJsonSchema({"type": "string", "format": "spot"})
]
"""Across and down, as "12,30" or [12, 30], for `Measure.point`."""
