"""House: what the table and its terrain do to movement, cover and sight."""

from warroom.engine.board import INCH, Point
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import Shape, crossed, in_sight
from warroom.rules.orders.scenario.terrain import COVER, DIFFICULT, IMPASSABLE, SCREEN, TERRAIN, Map

SHALLOWEST_ZONE = 3 * INCH


class Ground:
    def __init__(self, table: Map, armies_apart: int) -> None:
        self.width, self.depth = table.size
        self.zone_depth = max((self.depth - armies_apart) // 2, SHALLOWEST_ZONE)
        shapes = table.shapes()

        def shapes_that_are(effect: str) -> list[Shape]:
            return [shape for kind, shape in shapes if effect in TERRAIN[kind][2]]

        self._difficult, self._cover = shapes_that_are(DIFFICULT), shapes_that_are(COVER)
        self._screens, self._impassable = shapes_that_are(SCREEN), shapes_that_are(IMPASSABLE)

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
        """House: a unit is in cover when its centre is."""
        return any(shape.holds(block.at) for shape in self._cover)

    def sees(self, eye: Point, block: Block) -> bool:
        """House: a unit is seen if its centre or its nearest point is."""
        screens = self._screens
        return in_sight(screens, eye, block.at) or in_sight(screens, eye, block.nearest(eye))


def _meets(shapes: list[Shape], start: Point, end: Point) -> bool:
    if start == end:
        return any(shape.holds(start) for shape in shapes)
    return bool(shapes and crossed(shapes, start, end))
