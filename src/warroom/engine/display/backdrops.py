"""A picture under the map, as a scenario states it."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema

from warroom.engine.board import LEAST_SCALE, Backdrop
from warroom.engine.models import Model
from warroom.images import URI_START, Image, read_uri
from warroom.text.parsing import tidy
from warroom.text.wording import quoted

_PIXELS = re.compile(r"([+-]?\d{1,6}(?:\.\d{0,18}|,\d{1,2})?) ?(px|pixels)?", re.ASCII)


def _image(typed: object) -> Image:
    if isinstance(typed, Image):
        return typed
    if isinstance(typed, str) and typed.startswith(URI_START):
        return read_uri(typed)
    raise ValueError(f"{quoted(typed)} cannot be opened from here. Upload it in the editor.")


def _pixels(typed: object) -> float:
    if not (found := _PIXELS.fullmatch(tidy(str(typed)).casefold())):
        raise ValueError(f"{quoted(typed)} is not a number of pixels. Write it like 70 or 52.5.")
    return float(found[1].replace(",", "."))


def _pair(typed: object) -> object:
    """A form leaves a box empty for 0."""
    pair = re.split("[,; ]+", typed.strip()) if isinstance(typed, str) else typed
    if isinstance(typed, list):
        pair = [each or 0 for each in typed] + [0] * (len(typed) == 1)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError("An offset is pixels across and down. Write it like [35, 20].")
    return pair


_PX = BeforeValidator(_pixels)
Pixels = Annotated[float, _PX]


class StatedBackdrop(Model):
    file: Annotated[
        Image,
        PlainValidator(_image),
        PlainSerializer(lambda image: image.uri, when_used="json"),
        WithJsonSchema({"type": "string"}),
    ]
    """A PNG, JPEG or WebP picture: its path from the scenario, or itself as a `data:` URI."""
    scale: Annotated[float, Field(ge=LEAST_SCALE, le=10_000), _PX] | None = None
    """Pixels to a cell, an inch or a centimetre. Left out, the picture is as wide as the map."""
    offset: Annotated[tuple[Pixels, Pixels], BeforeValidator(_pair)] = (0, 0)
    """The pixel, across and down, that lies at the map's top left corner."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"file": data} if isinstance(data, str | Image) else data

    @classmethod
    def of(cls, laid: Backdrop) -> "StatedBackdrop":
        return cls.model_construct(file=laid.image, scale=laid.scale, offset=laid.offset)

    def laid(self) -> Backdrop:
        return Backdrop(self.file, self.scale, self.offset)

    def stated(self) -> dict[str, object]:
        """As plain data, but for the picture itself."""
        placing = self.model_dump(mode="json", exclude={"file"}, exclude_defaults=True)
        return placing | {"file": self.file}
