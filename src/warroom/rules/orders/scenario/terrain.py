"""The kinds of terrain, and the table on which it lies."""

from collections.abc import Mapping
from typing import ClassVar

from warroom.engine.board import Look, Terrain
from warroom.engine.models import Word
from warroom.ground.measured.lengths import Length
from warroom.ground.measured.table_map import TableMap


class Kind(Word):
    WOODS = "woods"
    BUILDING = "building"
    HEDGES = "hedges"
    ROUGH = "rough"
    MARSH = "marsh"
    FORD = "ford"
    HILL = "hill"
    WATER = "water"
    CLIFFS = "cliffs"


DIFFICULT, COVER, SCREEN, IMPASSABLE = "difficult", "cover", "blocks sight", "impassable"

TERRAIN = {
    Kind.WOODS: ("T", Look.WOODS, (DIFFICULT, COVER, SCREEN)),
    Kind.BUILDING: ("B", Look.BUILDING, (DIFFICULT, COVER, SCREEN)),
    Kind.HEDGES: ("h", Look.HEDGE, (DIFFICULT, COVER)),
    Kind.ROUGH: (":", Look.ROUGH, (DIFFICULT,)),
    Kind.MARSH: (",", Look.MARSH, (DIFFICULT,)),
    Kind.FORD: ("-", Look.SHALLOWS, (DIFFICULT,)),
    Kind.HILL: ("^", Look.HILL, (SCREEN,)),
    Kind.WATER: ("~", Look.WATER, (IMPASSABLE,)),
    Kind.CLIFFS: ("#", Look.ROCK, (IMPASSABLE, SCREEN)),
}


class Map(TableMap[Kind]):
    """The table. The first side deploys along the bottom edge, and the second along the top."""

    terrains: ClassVar[Mapping[Kind, Terrain]] = {
        kind: Terrain(mark, kind.value, look, ", ".join(effects))
        for kind, (mark, look, effects) in TERRAIN.items()
    }

    width: Length = '72"'
    """From left to right."""
    depth: Length = '48"'
    """From top to bottom."""
