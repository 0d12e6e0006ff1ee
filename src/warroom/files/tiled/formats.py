"""What is used of Tiled's maps and tilesets, in the shape and spelling of its JSON."""

from itertools import islice
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, field

from warroom.files.text import Warn, decode, reject, within_limit
from warroom.files.tiled import tmx
from warroom.text.wording import printable

S = TypeVar("S")

_MOST_PROPERTIES = 50

Count = Annotated[int, Meta(ge=0, lt=2**32)]
Coordinate = Annotated[int, Meta(gt=-(2**31), lt=2**31)]


class Property(Struct):
    name: str = ""
    value: Raw = Raw(b'""')


class Described(Struct):
    type: str = ""
    class_: str = field(default="", name="class")
    """Tiled 1.9 alone writes a tile's class here, and not as its `type`."""
    properties: list[Property] | dict[str, Raw] = []

    def stated(self) -> dict[str, str]:
        """Its properties whose values are words, or true."""
        given = self.properties
        pairs = given.items() if isinstance(given, dict) else ((p.name, p.value) for p in given)
        texts = ((name, bytes(value)) for name, value in islice(pairs, _MOST_PROPERTIES))
        return {
            name: "true" if text == b"true" else msgspec.json.decode(text, type=str)
            for name, text in texts
            if text == b"true" or text.startswith(b'"')
        }


class Tile(Described):
    id: Count = 0
    image: str = ""


class WangColour(Struct):
    name: str = ""


class WangTile(Struct):
    tileid: Count = 0
    wangid: list[int] = []
    """The colour of each edge and corner, counting from 1."""


class WangSet(Struct):
    """What Tiled shows as a terrain set."""

    colors: list[WangColour] = []
    wangtiles: list[WangTile] = []


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    image: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tiles: list[Tile] | dict[str, Tile] = []
    wangsets: list[WangSet] = []


class Chunk(Struct):
    x: Coordinate = 0
    y: Coordinate = 0
    width: Count = 0
    height: Count = 0
    data: Raw = Raw(b"[]")


class Layer(Described):
    name: str = ""
    visible: bool = True
    width: Count = 0
    height: Count = 0
    offsetx: float = 0
    offsety: float = 0
    encoding: str = "csv"
    compression: str = ""
    data: Raw = Raw(b"[]")
    chunks: list[Chunk] = []
    layers: "list[Layer]" = []


class Map(Struct):
    orientation: str = ""
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    staggeraxis: str = "y"
    staggerindex: str = "odd"
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def parse(data: bytes, name: str, shape: type[S], report: Warn) -> S:
    """XML or JSON, whatever the file is called."""
    within_limit(len(data), name)
    text, what = decode(data, name, report).strip(), shape.__name__.lower()
    if text.startswith("<"):
        source = msgspec.json.encode(tmx.as_json(text, name, what))
    elif text.startswith("{"):
        tmx.within_parts(text.count("{"), name)
        source = text.encode()
    else:
        reject(name, f"This is not a Tiled {what}. Save it from Tiled as XML or JSON.")
    try:
        return msgspec.json.decode(source, type=shape, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        fault = f"This Tiled {what} is damaged ({printable(str(error))[:120]})."
        reject(name, f"{fault} Save it again.")
