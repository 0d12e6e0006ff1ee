"""What a map's tilesets say of each tile, by the number that the map gives it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from warroom.files.text import reject, within_limit
from warroom.files.tiled.formats import Described, Tile, Tileset, parse
from warroom.text.parsing import plain
from warroom.text.wording import quoted

ReadFile = Callable[[str], bytes | None]
"""The contents of a file that a map names, or None if it is not to be had."""

TILESETS_LIMIT = 200


class Labels(Struct, frozen=True):
    """The words that might tell a tile's or a layer's terrain."""

    given: tuple[str, ...] = ()
    """Its `terrain` property, and its class."""
    flags: tuple[str, ...] = ()
    """The names of its properties that are true."""
    colour: str = ""
    """The terrain of Tiled's own that covers most of a tile."""


class Sprite(Struct, frozen=True):
    """Where a tile's picture is: the `index`th on a sheet, or with no size the whole file."""

    image: str
    index: int = 0
    size: tuple[int, int] | None = None
    margin: int = 0
    spacing: int = 0


def labels_of(thing: Described, class_: str) -> Labels:
    stated = thing.stated()
    terrain = (value for key, value in stated.items() if plain(key) == "terrain")
    given = tuple(each for each in (*terrain, class_) if each.strip())
    return Labels(given, tuple(key for key, value in stated.items() if value == "true"))


class _Set:
    def __init__(self, tileset: Tileset) -> None:
        self.tileset, given = tileset, tileset.tiles
        self.tiles = given if isinstance(given, dict) else {str(tile.id): tile for tile in given}
        self.colours = dict(_colours(tileset))


def _colours(tileset: Tileset) -> Iterator[tuple[int, str]]:
    """Each tile's main Wang colour. A tie goes to the later, as the first is usually ground."""
    for wang in reversed(tileset.wangsets):
        for tile in wang.wangtiles:
            shares = Counter(each for each in tile.wangid[:8] if 0 < each <= len(wang.colors))
            if shares:
                colour = max((share, colour) for colour, share in shares.items())[1]
                yield tile.tileid, wang.colors[colour - 1].name


class Tilesets:
    def __init__(self, listed: Sequence[Tileset], name: str, read_file: ReadFile) -> None:
        if len(listed) > TILESETS_LIMIT:
            reject(name, f"The limit is {TILESETS_LIMIT} tilesets. Remove those that are unused.")
        self.notes: list[str] = []
        self._sets: list[_Set] = []
        size = 0
        for tileset in sorted(listed, key=lambda each: each.firstgid):
            if tileset.source and (data := read_file(tileset.source)) is not None:
                size += len(data)
                within_limit(size, f"{name}, with its tilesets")
                found = parse(data, tileset.source[-200:], Tileset, self.notes.append)
                tileset = replace(found, firstgid=tileset.firstgid)
            elif tileset.source:
                tileset = replace(tileset, name=file_name(tileset.source))
                missing = f"The tileset {quoted(tileset.name)} is missing"
                self.notes.append(f"{missing}, so its tiles are known only by their numbers.")
            self._sets.append(_Set(tileset))
        self._firsts = [each.tileset.firstgid for each in self._sets]

    def _find(self, number: int) -> tuple[_Set, int, Tile]:
        at = bisect_right(self._firsts, number)
        found = self._sets[at - 1] if at else _Set(Tileset())
        index = number - found.tileset.firstgid
        return found, index, found.tiles.get(str(index)) or Tile()

    def labels(self, number: int) -> Labels:
        found, index, tile = self._find(number)
        labels = labels_of(tile, tile.class_ or tile.type)
        return replace(labels, colour=found.colours.get(index, ""))

    def origin(self, number: int) -> tuple[str, int]:
        """Its tileset's name, and the ID that Tiled shows for it there."""
        found, index, _ = self._find(number)
        return found.tileset.name, index

    def sprite(self, number: int) -> Sprite:
        found, index, tile = self._find(number)
        if tile.image:
            return Sprite(file_name(tile.image))
        sheet = found.tileset
        size = sheet.tilewidth, sheet.tileheight
        return Sprite(file_name(sheet.image), index, size, sheet.margin, sheet.spacing)


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
