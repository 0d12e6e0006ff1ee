"""The kinds of terrain, and the table as the rules consult it."""

from collections.abc import Mapping
from typing import ClassVar

from warroom.engine.board import INCH, Look, Point, Terrain
from warroom.engine.models import Word
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import Shape, crossed, in_sight
from warroom.ground.measured.lengths import Length
from warroom.ground.measured.table_map import TableMap

SHALLOWEST_ZONE = 3 * INCH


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


class Ground:
    def __init__(self, table: Map, armies_apart: int) -> None:
        self.width, self.depth = table.size
        self.zone_depth = max((self.depth - armies_apart) // 2, SHALLOWEST_ZONE)
        shapes = table.shapes()

        def having(effect: str) -> list[Shape]:
            return [shape for kind, shape in shapes if effect in TERRAIN[kind][2]]

        self._difficult, self._cover = having(DIFFICULT), having(COVER)
        self._screens, self._impassable = having(SCREEN), having(IMPASSABLE)

    def zone(self, side: Side) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of a side's deployment zone."""
        top = 0 if side else self.depth - self.zone_depth
        return 0, top, self.width, top + self.zone_depth

    def holds(self, block: Block) -> bool:
        return block.inside(0, 0, self.width, self.depth)

    def nearest(self, point: Point) -> Point:
        """The place on the table that is nearest to this one."""
        return min(max(point[0], 0), self.width), min(max(point[1], 0), self.depth)

    def impassable_under(self, block: Block) -> bool:
        return any(map(block.stands_on, self._impassable))

    def impassable_between(self, start: Point, end: Point) -> bool:
        return _meets(self._impassable, start, end)

    def difficult_between(self, start: Point, end: Point) -> bool:
        return _meets(self._difficult, start, end)

    def covers(self, block: Block) -> bool:
        """A unit is in cover when its centre is."""
        return any(shape.holds(block.at) for shape in self._cover)

    def sees(self, eye: Point, block: Block) -> bool:
        """A unit is seen if its centre or its nearest point is."""
        screens = self._screens
        return in_sight(screens, eye, block.at) or in_sight(screens, eye, block.nearest(eye))


def _meets(shapes: list[Shape], start: Point, end: Point) -> bool:
    if start == end:
        return any(shape.holds(start) for shape in shapes)
    return bool(shapes and crossed(shapes, start, end))
