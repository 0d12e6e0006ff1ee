"""The terrain of each cell, from its topmost tile that has one, and the tiles that are in doubt."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import validate
from warroom.files.text import reject
from warroom.files.tiled import layers
from warroom.files.tiled.layers import TiledMap
from warroom.files.tiled.legends import IGNORE, OTHER, Legend, is_name
from warroom.files.tiled.tilesets import ReadFile
from warroom.ground.cells.maps import CellMap
from warroom.text.wording import counted, listed, printable, quoted

TILES_LIMIT = 50_000
MOST_LISTED = 150


@dataclass
class TileUse:
    """A tile, in the cells where nothing above it settles the terrain."""

    number: int
    mark: str | None
    """None if it is in doubt anywhere."""
    label: str
    """A name that `tiles` could give it, if it has one."""
    cells: int
    cell: str
    """The first of them."""
    layer: str
    overlays: bool
    """It always lies on another tile, as an ornament would."""


@dataclass(frozen=True)
class ImportedMap:
    map: TiledMap
    legend: Legend
    rows: list[str]
    """As if the tiles in doubt were not there."""
    uses: list[TileUse]
    """The commonest first."""
    notes: list[str]

    def drawn(self) -> dict[str, object]:
        """The keys of a `CellMap`."""
        return {"layout": self.map.layout.value, "rows": self.rows}

    def require_known_tiles(self, named: str) -> None:
        """Raises `BadInput`, with a legend to paste, if any tile is in doubt."""
        if not (doubts := [use for use in self.uses if use.mark is None]):
            return
        fault = f"The terrain of {counted(len(doubts), 'tile')} cannot be told from the map."
        terrains = f"{', '.join(self.legend.marks)}, or {IGNORE} to go by the tile beneath"
        advice = f"Paste this into the scenario, and make each tile one of {terrains}."
        opening = ["map:", f"  file: {json.dumps(named, ensure_ascii=False)}", "  tiles:"]
        if self.legend.is_stated:
            advice, opening = f"Add these to `tiles`, and make each one of {terrains}.", []
        raise BadInput([Problem("\n".join([f"{fault} {advice}", *opening, *self._lines(doubts)]))])

    def _lines(self, doubts: list[TileUse]) -> Iterator[str]:
        groups: dict[str, list[TileUse]] = {}
        for use in doubts:
            key = json.dumps(use.label, ensure_ascii=False) if use.label else str(use.number)
            groups.setdefault(key, []).append(use)
        sizes = {key: sum(use.cells for use in uses) for key, uses in groups.items()}
        for key in sorted(groups, key=lambda key: -sizes[key])[:MOST_LISTED]:
            first = groups[key][0]
            entry = f"{key}: {IGNORE if all(use.overlays for use in groups[key]) else 'open'}"
            tileset, index = self.map.tilesets.origin(first.number)
            where = f"{first.cell} of {quoted(first.layer)}, ID {index} in {quoted(tileset)}"
            yield f"    {entry:<12}  # {counted(sizes[key], 'cell')}: {' '.join(where.split())}"
        if len(groups) > MOST_LISTED:
            yield f"    {OTHER}: open   # {len(groups) - MOST_LISTED:,} rarer ones"


def read(data: bytes, name: str, read_file: ReadFile, tiles: object, keys: object) -> ImportedMap:
    """Imports a map. `keys` are the `CellMap`'s other keys, whose `legend` adds terrains."""
    legend = Legend(tiles or {}, validate(CellMap, keys).terrains)
    return imported(layers.read(data, name, read_file), legend)


def imported(tiled: TiledMap, legend: Legend) -> ImportedMap:
    height, width = tiled.layers[0].numbers.shape
    marks = np.zeros(height * width, np.uint32)
    lowest = np.argmax([layer.numbers.ravel() > 0 for layer in tiled.layers], axis=0)
    uses: dict[int, TileUse] = {}
    labels: set[str] = set()
    doubts: list[str] = []
    met = 0
    for depth, layer in reversed([*enumerate(tiled.layers)]):
        cells = np.flatnonzero((layer.numbers.ravel() > 0) & (marks == 0))
        numbers, firsts, kinds, counts = np.unique(
            layer.numbers.ravel()[cells], return_index=True, return_inverse=True, return_counts=True
        )
        met += len(numbers)
        if met > TILES_LIMIT:
            reject(tiled.name, f"The limit is {TILES_LIMIT:,} different tiles. Use fewer.")
        on_the_floor = set(kinds[lowest[cells] == depth].tolist())
        codes = np.zeros(len(numbers), np.uint32)
        labels.update(label.text for label in layer.labels)
        by_name: dict[str, list[str]] = {}
        for kind, number in enumerate(numbers.tolist()):
            tile = tiled.tilesets.labels(number)
            labels.update(tile.given, tile.flags, [tile.colour])
            mark, layer_name = legend.meaning(number, tile, layer)
            if layer_name:
                by_name.setdefault(layer_name, []).append(tile.colour)
            codes[kind] = ord(mark) if mark and mark != IGNORE else 0
            row, column = divmod(int(cells[firsts[kind]]), width)
            use = TileUse(
                number=number,
                mark=mark,
                label=next(filter(is_name, (*tile.given, tile.colour)), ""),
                cells=int(counts[kind]),
                cell=tiled.layout.spot((column, row)),
                layer=printable(layer.name[:60]),
                overlays=kind not in on_the_floor,
            )
            uses[number] = _joined(uses[number], use) if number in uses else use
        marks[cells] = codes[kinds]
        doubts += _doubtful_names(by_name, legend, depth == 0, len(tiled.layers) == 1)
    marks[marks == 0] = ord(legend.empty)
    text = marks.astype("<u4").tobytes().decode("utf-32-le")
    rows = [text[at : at + width] for at in range(0, len(text), width)]
    ranked = sorted(uses.values(), key=lambda use: (-use.cells, use.number))
    notes = [*tiled.notes, *doubts[:10], *legend.unused(sorted(labels))]
    return ImportedMap(tiled, legend, rows, ranked, notes)


def _doubtful_names(
    colours: dict[str, list[str]], legend: Legend, lowest: bool, alone: bool
) -> Iterator[str]:
    """Warns of a layer's name that overruled its tiles, or that may be the whole map's title.

    `colours` has, for each name, Tiled's own terrain of each tile that the name settled.
    """
    for name, tiles in colours.items():
        if painted := sorted(set(filter(None, tiles))):
            which = f"tiles painted as {listed(map(quoted, painted[:5]))}"
        elif len(tiles) > 1 and (alone or (lowest and not legend.is_exact(name))):
            which = f"{len(tiles):,} different tiles"
        else:
            continue
        terrain = legend.terrains[legend.mark_for(name) or ""].name
        advice = "If that is wrong, rename the layer, or say what they are in `tiles`."
        yield f"Took {which} for {terrain}, by the layer's name {quoted(name)}. {advice}"


def _joined(upper: TileUse, lower: TileUse) -> TileUse:
    """Merges a tile's uses on two layers. If only one is in doubt, that one is kept."""
    if (upper.mark is None) != (lower.mark is None):
        return lower if upper.mark else upper
    lower.cells += upper.cells
    lower.overlays &= upper.overlays
    return lower
