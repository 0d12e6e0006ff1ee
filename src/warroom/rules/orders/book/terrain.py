"""House: what the table and its terrain do to movement, cover and sight."""

from warroom.engine.board import INCH, Point
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import Shape, between, crossed, in_sight
from warroom.rules.orders.scenario.terrain import (
    COVER,
    DIFFICULT,
    IMPASSABLE,
    SCREEN,
    TERRAIN,
    Kind,
    Map,
)

SHALLOWEST_ZONE = 3 * INCH
SLOPE = INCH // 4
"""How much farther up a hill one unit must be than another to stand higher."""
BEHIND_RAMPARTS = INCH
"""How far behind a rampart a unit may stand and still hold it."""


class Ground:
    def __init__(self, table: Map, armies_apart: int) -> None:
        self.width, self.depth = table.size
        self.zone_depth = max((self.depth - armies_apart) // 2, SHALLOWEST_ZONE)
        shapes = table.shapes()

        def shapes_that_are(effect: str) -> list[Shape]:
            return [shape for kind, shape in shapes if effect in TERRAIN[kind][2]]

        self._difficult, self.cover = shapes_that_are(DIFFICULT), shapes_that_are(COVER)
        self._screens, self.impassable = shapes_that_are(SCREEN), shapes_that_are(IMPASSABLE)
        self.kinds = {kind.value: [shape for its, shape in shapes if its is kind] for kind in Kind}
        pieces = [(piece, shape) for piece, (_, shape) in zip(table.terrain, shapes, strict=True)]
        self.heights = {shape: piece.level for piece, shape in pieces if piece.level}
        self.ramparts = {shape: piece.strength for piece, shape in pieces if piece.strength}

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
        return any(map(block.stands_on, self.impassable)) if self.impassable else False

    def is_open(self, start: Block, end: Block) -> bool:
        """A quick test that no edge or impassable ground is near the way between two places."""
        far = (start.width + start.depth) // 2 + 2
        left, right = min(start.x, end.x) - far, max(start.x, end.x) + far
        top, bottom = min(start.y, end.y) - far, max(start.y, end.y) + far
        for each in self.impassable:
            if not (
                each.left > right or each.right < left or each.top > bottom or each.bottom < top
            ):
                return False
        return left >= 0 and top >= 0 and right <= self.width and bottom <= self.depth

    def impassable_between(self, start: Point, end: Point) -> bool:
        return _meets(self.impassable, start, end) if self.impassable else False

    def difficult_between(self, start: Point, end: Point) -> bool:
        return _meets(self._difficult, start, end) if self._difficult else False

    def covers(self, block: Block) -> bool:
        """House: a unit is in cover when its centre is."""
        return _inside(self.cover, block.x, block.y)

    def is_in(self, block: Block, kind: str) -> bool:
        """House: a unit is in the terrain that is under its centre."""
        return any(shape.holds(block.at) for shape in self.kinds.get(kind, ()))

    def summit(self, at: Point) -> Shape | None:
        """The highest ground that is under a place."""
        under = [shape for shape in self.heights if shape.holds(at)]
        return max(under, key=self.heights.__getitem__) if under else None

    def overlooks(self, at: Point, other: Point) -> bool:
        """House: a unit is higher on ground of more height, or farther up the same hill."""
        if not self.heights or (ours := self.summit(at)) is None:
            return False
        if (theirs := self.summit(other)) is ours:
            return ours.to_edge(at) > ours.to_edge(other) + SLOPE
        return theirs is None or self.heights[ours] > self.heights[theirs]

    def defence(self, block: Block, foe: Point, charged: bool) -> int:
        """House: a unit holds a rampart that it is in or close behind, on the line to its foe.

        It must be nearer to it than the foe is, unless the foe has charged onto it.
        """
        best = 0
        for shape, spans in crossed(self.ramparts, block.at, foe) if self.ramparts else ():
            enters, leaves = spans[0]
            close = block.distance(between(block.at, foe, enters)) <= BEHIND_RAMPARTS
            if close and (charged or enters < 1 - leaves):
                best = max(best, self.ramparts[shape])
        return best

    def sees(self, eye: Point, block: Block) -> bool:
        """House: a unit is seen if its centre or its nearest point is."""
        screens = self._screens
        if not screens:
            return True
        return in_sight(screens, eye, block.at) or in_sight(screens, eye, block.nearest(eye))


def _meets(shapes: list[Shape], start: Point, end: Point) -> bool:
    if start == end:
        return _inside(shapes, *start)
    return bool(crossed(shapes, start, end))


def _inside(shapes: list[Shape], x: int, y: int) -> bool:
    for each in shapes:
        if each.left <= x <= each.right and each.top <= y <= each.bottom and each.holds((x, y)):
            return True
    return False
