"""Rectangular bases that face a way: distance, contact, overlap, wheeling and squaring up.

Places are rounded to whole numbers, so bases that are meant to touch may cut into each other by
up to `SLACK`, or stand up to `TOUCH` apart.

Most bases stand still while one moves, so the costlier measurements are remembered.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from math import cos, hypot, radians, sin

from msgspec import Struct

from warroom.engine.board import Point
from warroom.ground.measured.geometry import TOUCH, Shape, turn

SLACK = 6
HAIR = 3
"""The gap that is left between bases which are put in contact."""
REMEMBERED = 4096
"""How many of the latest measurements of each kind are kept."""

_SIN = tuple(round(sin(radians(degrees)), 15) for degrees in range(360))
_COS = tuple(round(cos(radians(degrees)), 15) for degrees in range(360))


class Edge(StrEnum):
    FRONT = "front"
    RIGHT = "right flank"
    REAR = "rear"
    LEFT = "left flank"


_FRONT, _RIGHT, _REAR, _LEFT = Edge
_OUTWARD = {Edge.FRONT: 0, Edge.RIGHT: 90, Edge.REAR: 180, Edge.LEFT: 270}


class Block(Struct, frozen=True, cache_hash=True):
    """Its centre, its facing from 0 to 359 degrees clockwise from the top, and its size."""

    x: int
    y: int
    facing: int
    width: int
    depth: int

    @property
    def at(self) -> Point:
        return self.x, self.y

    def placed(self, at: Point, facing: int) -> "Block":
        return Block(at[0], at[1], facing % 360, self.width, self.depth)

    def point(self, right: float, forward: float) -> Point:
        """The place so far to the right of its centre, and so far in front."""
        s, c = _SIN[self.facing], _COS[self.facing]
        return round(self.x + right * c + forward * s), round(self.y + right * s - forward * c)

    def offset(self, point: Point) -> tuple[float, float]:
        """How far a place is to the right of its centre, and how far in front."""
        s, c = _SIN[self.facing], _COS[self.facing]
        x, y = point[0] - self.x, point[1] - self.y
        return x * c + y * s, x * s - y * c

    def corners(self, margin: float = 0) -> tuple[Point, Point, Point, Point]:
        """Clockwise from the front left."""
        return _corners(self, margin)

    def distance(self, point: Point) -> int:
        """From a place to the nearest edge; 0 from inside."""
        s, c = _SIN[self.facing], _COS[self.facing]
        x, y = point[0] - self.x, point[1] - self.y
        across, along = abs(x * c + y * s) - self.width / 2, abs(x * s - y * c) - self.depth / 2
        if across > 0:
            return round(hypot(across, along) if along > 0 else across)
        return round(along) if along > 0 else 0

    def reaches(self, point: Point, length: int) -> bool:
        """Whether `distance` is at most a length. It is quick unless the answer is close."""
        beyond = hypot(point[0] - self.x, point[1] - self.y) - length
        return beyond <= 0 or (
            2 * beyond <= self.width + self.depth + 1 and self.distance(point) <= length
        )

    def nearest(self, point: Point) -> Point:
        right, forward = self.offset(point)
        w, d = self.width / 2, self.depth / 2
        return self.point(min(max(right, -w), w), min(max(forward, -d), d))

    def quarter(self, point: Point) -> Edge:
        """Lines at 45 degrees from the corners divide the ground among the edges."""
        s, c = _SIN[self.facing], _COS[self.facing]
        x, y = point[0] - self.x, point[1] - self.y
        right, forward = x * c + y * s, x * s - y * c
        if abs(right) - self.width / 2 > abs(forward) - self.depth / 2:
            return _RIGHT if right > 0 else _LEFT
        return _FRONT if forward >= 0 else _REAR

    def outward(self, edge: Edge) -> int:
        """The bearing that an edge faces."""
        return (self.facing + _OUTWARD[edge]) % 360

    def length(self, edge: Edge) -> int:
        return self.width if edge is _FRONT or edge is _REAR else self.depth

    def inside(self, left: int, top: int, right: int, bottom: int) -> bool:
        s, c = abs(_SIN[self.facing]), abs(_COS[self.facing])
        w, d = (self.width * c + self.depth * s) / 2, (self.width * s + self.depth * c) / 2
        x, y = self.x, self.y
        return left <= x - w and x + w <= right and top <= y - d and y + d <= bottom

    def stands_on(self, shape: Shape) -> bool:
        """Whether any part of it lies on a piece of terrain."""
        x, y, far = self.x, self.y, (self.width + self.depth) / 2
        if x + far < shape.left or x - far > shape.right:
            return False
        if y + far < shape.top or y - far > shape.bottom:
            return False
        corners = self.corners(-SLACK)
        edges = any(shape.spans(corners[n - 1], corners[n]) for n in range(4))
        return edges or self.distance(shape.outline[0]) == 0


@lru_cache(REMEMBERED)
def _corners(block: Block, margin: float) -> tuple[Point, Point, Point, Point]:
    w, d, point = block.width / 2 + margin, block.depth / 2 + margin, block.point
    return point(-w, d), point(w, d), point(w, -d), point(-w, -d)


@lru_cache(REMEMBERED)
def spread(block: Block, other: Block) -> tuple[float, float]:
    """How far to the right of a block's centre another begins, and ends."""
    across = [block.offset(corner)[0] for corner in other.corners()]
    return min(across), max(across)


def _separations(a: Block, b: Block) -> tuple[float, float]:
    """The gaps between two blocks across the first and along its facing; negative for none."""
    angle, s, c = (b.facing - a.facing) % 360, _SIN[a.facing], _COS[a.facing]
    x, y, sine, cosine = b.x - a.x, b.y - a.y, abs(_SIN[angle]), abs(_COS[angle])
    return (
        abs(x * c + y * s) - (a.width + b.width * cosine + b.depth * sine) / 2,
        abs(x * s - y * c) - (a.depth + b.width * sine + b.depth * cosine) / 2,
    )


def _separation(a: Block, b: Block) -> float:
    """At most the gap between two blocks; if negative, how far they cut into each other."""
    return max(*_separations(a, b), *_separations(b, a))


def gap(a: Block, b: Block) -> int:
    """The shortest distance from edge to edge."""
    if (a.facing - b.facing) % 90 == 0:
        across, along = _separations(a, b)
        return round(hypot(max(across, 0), max(along, 0)))
    if _separation(a, b) <= 0:
        return 0
    return min(*map(a.distance, b.corners()), *map(b.distance, a.corners()))


def within(a: Block, b: Block, length: int) -> bool:
    """Whether `gap` is at most a length. It is quick for blocks that are far apart."""
    beyond = hypot(a.x - b.x, a.y - b.y) - length
    if 2 * beyond > a.width + a.depth + b.width + b.depth:
        return False
    return beyond < -1 or _within(a, b, length)


@lru_cache(REMEMBERED)
def _within(a: Block, b: Block, length: int) -> bool:
    across, along = _separations(a, b)
    if across > length + 1 or along > length + 1:
        return False
    if (a.facing - b.facing) % 90 == 0:
        return round(hypot(max(across, 0), max(along, 0))) <= length
    if max(_separations(b, a)) > length + 2:
        return False
    return a.distance((b.x, b.y)) < length - 1 or gap(a, b) <= length


def touching(a: Block, b: Block) -> bool:
    return within(a, b, TOUCH)


def abutting(a: Block, b: Block) -> bool:
    """Touching, and by more than corner to corner."""
    if not within(a, b, TOUCH):
        return False
    return min(_separations(a, b)) < -2 * TOUCH and min(_separations(b, a)) < -2 * TOUCH


def overlapping(a: Block, b: Block) -> bool:
    if 2 * hypot(a.x - b.x, a.y - b.y) > a.width + a.depth + b.width + b.depth:
        return False
    across, along = _separations(a, b)
    return across < -SLACK and along < -SLACK and max(_separations(b, a)) < -SLACK


def edge_met(block: Block, other: Block) -> Edge:
    """The edge of a block that another stands against."""
    across, along = _separations(block, other)
    right, forward = block.offset(other.at)
    if across > along:
        return Edge.RIGHT if right > 0 else Edge.LEFT
    return Edge.FRONT if forward >= 0 else Edge.REAR


def chains(blocks: Sequence[Block]) -> Sequence[Sequence[int]]:
    """The indexes of the blocks, grouped by unbroken chains of contact, all in their own order."""
    if len(blocks) < 2:
        return [[0]] if blocks else []
    return _chains(tuple(blocks))


@lru_cache(256)
def _chains(blocks: tuple[Block, ...]) -> list[list[int]]:
    groups = [[index] for index in range(len(blocks))]
    widest = max([block.width + block.depth for block in blocks]) + TOUCH
    order = sorted([(block.x, index) for index, block in enumerate(blocks)])
    for place, (x, index) in enumerate(order, 1):
        for other_x, other in order[place:]:
            if other_x - x > widest:
                break
            if groups[index] is not groups[other] and within(blocks[index], blocks[other], TOUCH):
                groups[index] += groups[other]
                for member in groups[other]:
                    groups[member] = groups[index]
    return [sorted(group) for index, group in enumerate(groups) if min(group) == index]


def outline(blocks: Sequence[Block], margin: int) -> tuple[Point, ...]:
    """The least convex shape about them all."""
    corners = sorted({corner for block in blocks for corner in block.corners(margin)})
    return (*_half_hull(corners), *_half_hull(corners[::-1]))


def _half_hull(points: Sequence[Point]) -> list[Point]:
    """One side of the convex hull of sorted points, without its last point."""
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]


def carried(block: Block, lead: Block, to: Block) -> Block:
    """Where a block stands once the body that it is part of has taken `lead` to `to`."""
    if lead.facing == to.facing:
        x, y = block.x + to.x - lead.x, block.y + to.y - lead.y
        return Block(x, y, block.facing, block.width, block.depth)
    return block.placed(to.point(*lead.offset(block.at)), block.facing + to.facing - lead.facing)


def travel(start: Block, end: Block) -> int:
    """How far the corner goes that goes farthest, along the one arc that joins the two places."""
    x, y = end.x - start.x, end.y - start.y
    if start.facing == end.facing:
        return round(hypot(x, y))
    s, c = _SIN[end.facing] - _SIN[start.facing], _COS[end.facing] - _COS[start.facing]
    # What turning adds to the centre's move: at the middle of a flank, and of the front.
    wx, wy = start.width * c / 2, start.width * s / 2
    dx, dy = start.depth * s / 2, -start.depth * c / 2
    chord = max(
        hypot(x + wx + dx, y + wy + dy),
        hypot(x + wx - dx, y + wy - dy),
        hypot(x - wx + dx, y - wy + dy),
        hypot(x - wx - dx, y - wy - dy),
    )
    half = radians(turn(start.facing, end.facing)) / 2
    return round(chord * half / sin(half))


def squared_up(block: Block, target: Block, edge: Edge, along: float = 0) -> Block:
    """With its front flat against an edge, and its centre `along` clockwise from the edge's."""
    thickness, outward = target.width + target.depth - target.length(edge), target.outward(edge)
    x, y = Block(target.x, target.y, outward, 0, 0).point(
        along, (thickness + block.depth) / 2 + HAIR
    )
    return Block(x, y, (outward + 180) % 360, block.width, block.depth)


def formed_up(block: Block, friend: Block, edge: Edge) -> Block:
    """Against an edge of a friend and facing its way; on a flank, with their fronts level."""
    if edge in (Edge.FRONT, Edge.REAR):
        forward = (block.depth + friend.depth) / 2 + HAIR
        at = friend.point(0, forward if edge is Edge.FRONT else -forward)
    else:
        right = (block.width + friend.width) / 2 + HAIR
        at = friend.point(right if edge is Edge.RIGHT else -right, (friend.depth - block.depth) / 2)
    return block.placed(at, friend.facing)


def passes_within(start: Point, end: Point, block: Block, length: float) -> bool:
    """Whether a straight line comes nearer to a block than a length."""
    (x, y), (to_x, to_y) = block.offset(start), block.offset(end)
    w, d = block.width / 2, block.depth / 2
    wide, deep = w + length, d + length
    if (x >= wide and to_x >= wide) or (x <= -wide and to_x <= -wide):
        return False
    if (y >= deep and to_y >= deep) or (y <= -deep and to_y <= -deep):
        return False
    if block.distance(start) < length or block.distance(end) < length:
        return True
    across, along = to_x - x, to_y - y
    if not (whole := hypot(across, along)):
        return False
    # It cuts the block unless a gap shows across the line, or along one of the block's sides.
    if (
        abs(x * along - y * across) < w * abs(along) + d * abs(across)
        and (min(x, to_x) < w and max(x, to_x) > -w)
        and (min(y, to_y) < d and max(y, to_y) > -d)
    ):
        return True
    # Otherwise it comes nearest at one of the block's corners.
    return any(
        0 <= (right - x) * across + (front - y) * along <= whole * whole
        and abs((right - x) * along - (front - y) * across) < length * whole
        for right in (-w, w)
        for front in (-d, d)
    )


def room(block: Block, shift: tuple[float, float], other: Block, margin: float = 0) -> float:
    """The share of a straight shift that a block can make while it keeps a margin from another.

    One that starts inside the margin may slide along the other, or come up to it.
    """
    x, y, (across, down) = other.x - block.x, other.y - block.y, shift
    sizes = hypot(block.width, block.depth) + hypot(other.width, other.depth)
    if hypot(2 * x - across, 2 * y - down) > hypot(across, down) + sizes + 4 * margin + 2:
        return 1.0
    if (apart := _separation(block, other)) <= margin:
        margin = min(apart - 0.5, -SLACK / 2)
    enters, leaves = 0.0, 1.0
    for own, far in ((block, other), (other, block)):
        for facing, size in ((own.facing, own.depth), ((own.facing + 90) % 360, own.width)):
            angle, s, c = (far.facing - facing) % 360, _SIN[facing], _COS[facing]
            extent = (size + far.width * abs(_SIN[angle]) + far.depth * abs(_COS[angle])) / 2
            place, speed = x * s - y * c, across * s - down * c
            if abs(speed) > 1e-9:
                ends = (place - extent - margin) / speed, (place + extent + margin) / speed
                enters, leaves = max(enters, min(ends)), min(leaves, max(ends))
            elif abs(place) >= extent + margin:
                return 1.0
    return enters if enters < leaves else 1.0
