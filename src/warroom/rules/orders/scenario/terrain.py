"""The kinds of terrain, and the table on which it lies."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from warroom.engine.board import Look, Terrain
from warroom.engine.models import WHOLE, Word
from warroom.ground.measured.lengths import Length
from warroom.ground.measured.table_map import AREAS_LIMIT, Feature, TableMap


class Kind(Word):
    WOODS = "woods"
    BUILDING = "building"
    HEDGES = "hedges"
    WALL = "wall"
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
    Kind.WALL: ("=", Look.WALL, (DIFFICULT,)),
    Kind.ROUGH: (":", Look.ROUGH, (DIFFICULT,)),
    Kind.MARSH: (",", Look.MARSH, (DIFFICULT,)),
    Kind.FORD: ("-", Look.SHALLOWS, (DIFFICULT,)),
    Kind.HILL: ("^", Look.HILL, (SCREEN,)),
    Kind.WATER: ("~", Look.WATER, (IMPASSABLE,)),
    Kind.CLIFFS: ("#", Look.ROCK, (IMPASSABLE, SCREEN)),
}
MOST_HEIGHT, MOST_DEFENCE = 9, 3
HEIGHTS = {Kind.HILL: 1}
DEFENCES = {Kind.WALL: 2, Kind.BUILDING: 1}


class Piece(Feature[Kind]):
    """A piece of terrain. Its height and defence count only under house rules that ask for them."""

    height: Annotated[int, Field(ge=0, le=MOST_HEIGHT), WHOLE] | None = None
    """How high it stands: by default 1 for a hill, and 0 for the rest."""
    defence: Annotated[int, Field(ge=0, le=MOST_DEFENCE), WHOLE] | None = None
    """What it is worth to a unit that holds it: by default 2 for a wall and 1 for a building."""

    @property
    def level(self) -> int:
        return HEIGHTS.get(self.kind, 0) if self.height is None else self.height

    @property
    def strength(self) -> int:
        return DEFENCES.get(self.kind, 0) if self.defence is None else self.defence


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
    terrain: Annotated[tuple[Piece, ...], Field(max_length=AREAS_LIMIT)] = ()
    """The woods, hills, walls and the like."""
