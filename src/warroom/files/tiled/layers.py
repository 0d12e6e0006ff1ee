"""A map's visible tile layers, each laid out as an array of tile numbers."""

import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, NoReturn

import msgspec
import numpy as np
from numpy.typing import NDArray

from warroom.engine.board import Layout
from warroom.files.documents import NESTING_LIMIT
from warroom.files.text import reject, within_limit
from warroom.files.tiled import formats
from warroom.files.tiled.formats import Chunk, Map
from warroom.files.tiled.tilesets import ReadFile, Tilesets, labels_of
from warroom.ground.cells.generating import WIDEST
from warroom.text.wording import printable, quoted

Numbers = NDArray[np.uint32]

LAYERS_LIMIT = 500
CHUNKS_LIMIT = 20_000

_BYTES_A_CELL = 4
_WITHOUT_FLIPS = 0x0FFFFFFF
"""The top four bits flip or turn a tile, which leaves its terrain as it is."""
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_REFUSED = {"isometric": "isometric", "staggered": "isometric (staggered)", "oblique": "oblique"}
_UNREAD = {"objectgroup": "holds objects", "imagelayer": "is a picture"}


class Label(NamedTuple):
    text: str
    is_name: bool
    """A name may have been chosen with no thought of terrain."""


@dataclass(frozen=True)
class Layer:
    name: str
    labels: tuple[Label, ...]
    """Its `terrain` property, class and name, then those of the groups that hold it."""
    numbers: Numbers
    """By row and column; 0 is no tile."""


@dataclass(frozen=True)
class TiledMap:
    name: str
    layout: Layout
    layers: list[Layer]
    """From the bottom up."""
    tilesets: Tilesets
    notes: list[str]
    """What was left unread."""


@dataclass(frozen=True)
class _Piece:
    left: int
    top: int
    numbers: Numbers


def read(data: bytes, name: str, read_file: ReadFile) -> TiledMap:
    """Reads a map, getting its tilesets from `read_file` alone. Raises `BadInput`."""
    encoding: list[str] = []
    given = formats.parse(data, name, Map, encoding.append)
    _check_orientation(given, name)
    reader = _Reader(given, name)
    if not given.infinite:
        reader.check_size(given.width, given.height)
    found = [*islice(reader.walk(given.layers, (), 0), LAYERS_LIMIT + 1)]
    if len(found) > LAYERS_LIMIT:
        reject(name, f"The limit is {LAYERS_LIMIT} visible tile layers. Merge some.")
    if not found:
        reject(name, "This map has no visible tile layer. Show one in Tiled, and save it again.")
    left, top, width, height = 0, 0, given.width, given.height
    if given.infinite:
        left, top, width, height = _bounds([p for *_, pieces in found for p in pieces], name)
        reader.check_size(width, height)
    within_limit(len(found) * width * height * _BYTES_A_CELL, f"{name}, unpacked")
    layers = []
    for title, labels, pieces in found:
        numbers = np.zeros((height, width), np.uint32)
        layers.append(Layer(title, labels, numbers))
        for piece in pieces:
            (rows, columns), x, y = piece.numbers.shape, piece.left - left, piece.top - top
            numbers[y : y + rows, x : x + columns] = piece.numbers
    tilesets = Tilesets(given.tilesets, name, read_file)
    unnamed = (each.removeprefix(f"{printable(name)}: ") for each in encoding)
    notes = [*unnamed, *reader.notes[:50], *tilesets.notes]
    return TiledMap(name, _layout(given, left, top), layers, tilesets, notes)


def _check_orientation(given: Map, name: str) -> None:
    if given.orientation in _REFUSED:
        fault = f"This map is {_REFUSED[given.orientation]}, which warroom cannot play on."
        reject(name, f"{fault} In Tiled's map properties, make it orthogonal or hexagonal.")
    if given.orientation not in ("orthogonal", "hexagonal"):
        reject(name, "This is not a Tiled map of squares or hexes. Choose the map's own file.")


def _layout(given: Map, left: int, top: int) -> Layout:
    """The map's layout. Cutting an odd number of lines off a hex map swaps odd and even."""
    if given.orientation == "orthogonal":
        return Layout.SQUARES
    lines, cut = ("columns", left) if given.staggeraxis == "x" else ("rows", top)
    odd = (given.staggerindex != "even") != bool(cut % 2)
    return Layout(f"hexes, {'odd' if odd else 'even'} {lines}")


def _bounds(pieces: Sequence[_Piece], name: str) -> tuple[int, int, int, int]:
    if not pieces:
        reject(name, "This infinite map has no tiles. Draw some, and save it again.")
    left, top = min(each.left for each in pieces), min(each.top for each in pieces)
    right = max(each.left + each.numbers.shape[1] for each in pieces)
    bottom = max(each.top + each.numbers.shape[0] for each in pieces)
    return left, top, right - left, bottom - top


class _Reader:
    """Counts what each layer claims to hold before unpacking it, and unpacks no more than that."""

    def __init__(self, given: Map, name: str) -> None:
        self.given, self.name = given, name
        self.notes: list[str] = []
        self.cells = self.chunks = 0

    def check_size(self, width: int, height: int) -> None:
        if not (0 < width <= WIDEST and 0 < height <= WIDEST):
            fault = f"This map is {width:,} by {height:,} cells"
            reject(self.name, f"{fault}, and the limit is {WIDEST} by {WIDEST}. Resize it.")

    def walk(
        self, layers: Sequence[formats.Layer], above: tuple[Label, ...], depth: int
    ) -> Iterator[tuple[str, tuple[Label, ...], list[_Piece]]]:
        if depth > NESTING_LIMIT:
            reject(self.name, f"This is nested past the limit of {NESTING_LIMIT}. Flatten it.")
        for layer in layers:
            called = f"The layer {quoted(layer.name)}"
            if reason := _UNREAD.get(layer.type) if layer.visible else "is hidden":
                self.notes.append(f"{called} {reason}, and is ignored.")
                continue
            if layer.offsetx or layer.offsety:
                self.notes.append(f"{called} has an offset, which is ignored.")
            given = (Label(each, False) for each in labels_of(layer, layer.class_).given[:2])
            labels = (*given, Label(layer.name, True), *above)
            if layer.type == "group":
                yield from self.walk(layer.layers, labels, depth + 1)
            else:
                yield layer.name, labels, [*self._pieces(layer)]

    def _pieces(self, layer: formats.Layer) -> Iterator[_Piece]:
        """A layer's chunks, each without the empty lines at its edges."""
        whole = [Chunk(0, 0, self.given.width, self.given.height, layer.data)]
        chunks = layer.chunks if self.given.infinite else whole
        self.chunks += len(chunks)
        if self.chunks > CHUNKS_LIMIT:
            reject(self.name, f"The limit is {CHUNKS_LIMIT:,} chunks. Merge some layers.")
        self.cells += sum(chunk.width * chunk.height for chunk in chunks)
        within_limit(self.cells * _BYTES_A_CELL, f"{self.name}, unpacked")
        for chunk in chunks:
            numbers = self._numbers(layer, chunk)
            if numbers.any():
                rows, columns = (np.flatnonzero(numbers.any(axis)).tolist() for axis in (1, 0))
                filled = numbers[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                yield _Piece(chunk.x + columns[0], chunk.y + rows[0], filled)

    def _numbers(self, layer: formats.Layer, chunk: Chunk) -> Numbers:
        if layer.compression not in ("", "zlib", "gzip"):
            advice = "In Tiled's map properties, set Tile Layer Format to CSV or zlib."
            self._refuse(layer, f"is compressed with {quoted(layer.compression)}. {advice}")
        cells = chunk.width * chunk.height
        try:
            data = bytes(chunk.data)
            text = data[1:-1].decode() if data[:1] == b"[" else msgspec.json.decode(data, type=str)
            if layer.encoding == "base64":
                numbers = _unpacked(text, bool(layer.compression), cells)
            else:
                numbers = _listed(text)
            return (numbers & np.uint32(_WITHOUT_FLIPS)).reshape(chunk.height, chunk.width)
        except (ValueError, zlib.error, msgspec.DecodeError):
            size = f"{chunk.width:,} by {chunk.height:,}"
            self._refuse(layer, f"is damaged: it does not hold {size} tiles. Save the map again.")

    def _refuse(self, layer: formats.Layer, words: str) -> NoReturn:
        reject(self.name, f"The layer {quoted(layer.name)} {words}")


def _listed(text: str) -> Numbers:
    numbers = text.encode().translate(None, b" \t\n").strip(b",")
    if numbers.translate(None, b"0123456789,") or b",," in numbers:
        raise ValueError
    return np.fromstring(numbers, np.int64, sep=",").astype(np.uint32)


def _unpacked(text: str, compressed: bool, cells: int) -> Numbers:
    data = b64decode(text)
    if compressed:
        stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        data = stream.decompress(data, cells * _BYTES_A_CELL + 1)
        if not stream.eof:
            raise ValueError
    return np.frombuffer(data, "<u4")
