"""A Tiled map as a campaign's region. Its tiles of road and river become lines."""

from collections.abc import Iterator
from dataclasses import replace

from warroom.campaign.generating import joined_up
from warroom.campaign.interface.picture import board
from warroom.campaign.scenario.region import WIDEST, Region
from warroom.engine.board import Layout, Look, Point
from warroom.files.text import reject
from warroom.files.tiled import importing, layers
from warroom.files.tiled.importing import ImportedMap
from warroom.files.tiled.legends import Legend
from warroom.files.tiled.tilesets import ReadFile
from warroom.ground.cells.lattice import Lattice
from warroom.ground.cells.terrain import Terrain

_ROAD, _RIVER, _OPEN = "=", "-", "."
_SYNONYMS = {
    "open": "clear plain grass grassland meadow field dirt building house village town",
    "light foliage": "rough scrub bush",
    "light forest": "wood woodland tree",
    "heavy forest": "forest jungle",
    "hills": "hill",
    "mountains": "mountain rock cliff",
    "swamp": "marsh bog mud",
    "harsh": "desert sand snow waste",
    "water": "lake sea ocean pond",
    "road": "path track trail street bridge",
    "river": "stream ford shallow",
}
_SQUARES_NOTE = "A campaign's map is of hexes, so each square has become a hex."


def read(data: bytes, name: str, read_file: ReadFile, tiles: object) -> ImportedMap:
    tiled = layers.read(data, name, read_file)
    height, width = tiled.layers[0].numbers.shape
    if max(width, height) > WIDEST:
        fault = f"A campaign's map is at most {WIDEST} by {WIDEST} hexes, not {width} by {height}."
        reject(name, f"{fault} Make it smaller.")
    if tiled.layout is Layout.SQUARES:
        tiled = replace(tiled, layout=Layout.HEXES_ODD_COLUMNS, notes=[*tiled.notes, _SQUARES_NOTE])
    terrains = {
        each.mark: Terrain(name=each.name, look=each.look)
        for each in board(Region(rows=(_OPEN,))).terrains
    }
    terrains[_ROAD] = Terrain(name="road", look=Look.ROAD)
    terrains[_RIVER] = Terrain(name="river", look=Look.SHALLOWS)
    return importing.imported(tiled, Legend(tiles or {}, terrains, _SYNONYMS))


def drawn(found: ImportedMap) -> dict[str, object]:
    """The keys of a `Region`. A road or a river runs through open country."""
    layout = found.map.layout
    marks = {(x, y): mark for y, row in enumerate(found.rows) for x, mark in enumerate(row)}
    roads, rivers = ({at for at in marks if marks[at] == mark} for mark in (_ROAD, _RIVER))
    lattice = Lattice(layout)
    rivers |= {at for at in roads if _is_a_bridge(lattice, at, rivers)}
    lines = {
        key: [[*map(layout.spot, line)] for line in _lines(lattice, hexes)]
        for key, hexes in (("roads", roads), ("rivers", rivers))
        if hexes
    }
    rows = [row.replace(_ROAD, _OPEN).replace(_RIVER, _OPEN) for row in found.rows]
    return {"layout": layout.value, "rows": rows, **lines}


def _is_a_bridge(lattice: Lattice, at: Point, rivers: set[Point]) -> bool:
    """A hex of road that parts two stretches of river."""
    wet = [each in rivers for each in lattice.neighbours(at)]
    return sum(wet[side] and not wet[side - 1] for side in lattice.facings) > 1


def _lines(lattice: Lattice, hexes: set[Point]) -> list[list[Point]]:
    alone = [[at] for at in sorted(hexes) if hexes.isdisjoint(lattice.neighbours(at))]
    return [*joined_up(_steps(lattice, hexes)), *alone]


def _steps(lattice: Lattice, hexes: set[Point]) -> Iterator[tuple[Point, Point]]:
    """Where three hexes all touch, two steps join them, so that a bend is no triangle."""
    for start in hexes:
        near = hexes.intersection(lattice.neighbours(start))
        for end in near:
            between = near.intersection(lattice.neighbours(end))
            if start < end and not any(start < at < end for at in between):
                yield start, end
