"""What each kind of terrain does, and the questions that a map can answer."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from warroom.engine.board import INCH, Look, Point, Terrain
from warroom.engine.models import Word
from warroom.ground.measured.geometry import Shape, between, crossed
from warroom.ground.measured.paths import Pathfinder
from warroom.ground.measured.table_map import TableMap
from warroom.rules.fudgewar.scenario.options import Options
from warroom.text.parsing import plain

POST_SPACING = INCH + INCH // 8
POSTS_ACROSS = 24
SIGHTS_KEPT = 5_000
PLACES_KEPT = 1000
SQUARE = 2 * INCH


class Cover(Word):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"


NO_COVER = Cover.NONE


class Kind(Word):
    WOODS = "woods"
    HEDGE = "hedge"
    WALL = "wall"
    RUINS = "ruins"
    BUILDING = "building"
    WATER = "water"
    ROAD = "road"
    DIFFICULT = "difficult"
    OBSTACLE = "obstacle"
    LIGHT_COVER = "light cover"
    HEAVY_COVER = "heavy cover"
    BLOCKING = "blocking"
    IMPASSABLE = "impassable"


class Effects(NamedTuple):
    mark: str
    look: Look
    cover: Cover = Cover.NONE
    difficult: bool = False
    obstacle: bool = False
    blocking: bool = False
    impassable: bool = False

    def __str__(self) -> str:
        effects = {
            f"{self.cover} cover": self.cover is not Cover.NONE,
            "slow going": self.difficult,
            "a roll to cross": self.obstacle,
            "blocks sight": self.blocking,
            "impassable": self.impassable,
        }
        return ", ".join(effect for effect, applies in effects.items() if applies) or "no effect"


EFFECTS = {
    Kind.WOODS: Effects("T", Look.WOODS, Cover.LIGHT, difficult=True, blocking=True),
    Kind.HEDGE: Effects("*", Look.HEDGE, Cover.LIGHT, obstacle=True),
    Kind.WALL: Effects("=", Look.WALL, Cover.HEAVY, obstacle=True),
    Kind.RUINS: Effects("%", Look.ROCK, Cover.HEAVY, difficult=True),
    Kind.BUILDING: Effects("#", Look.BUILDING, blocking=True, impassable=True),
    Kind.WATER: Effects("~", Look.WATER, impassable=True),
    Kind.ROAD: Effects("_", Look.ROAD),
    Kind.DIFFICULT: Effects(":", Look.MARSH, difficult=True),
    Kind.OBSTACLE: Effects("/", Look.SHALLOWS, obstacle=True),
    Kind.LIGHT_COVER: Effects('"', Look.ROUGH, Cover.LIGHT),
    Kind.HEAVY_COVER: Effects("&", Look.WALL, Cover.HEAVY),
    Kind.BLOCKING: Effects("^", Look.HILL, blocking=True),
    Kind.IMPASSABLE: Effects("@", Look.ROCK, impassable=True),
}
_KEY = {
    kind: Terrain(effects.mark, kind.capitalize(), effects.look, str(effects))
    for kind, effects in EFFECTS.items()
}


class Map(TableMap[Kind]):
    """The table and its terrain."""

    terrains = _KEY


class Ground:
    def __init__(self, table: Map, options: Options) -> None:
        self.size = table.size
        self._effects = {shape: EFFECTS[kind] for kind, shape in table.shapes()}
        pieces = self._effects.items()
        self.obstacles = [shape for shape, effects in pieces if effects.obstacle]
        self.impassable = [shape for shape, effects in pieces if effects.impassable]
        self.blocking = [shape for shape, effects in pieces if effects.blocking]
        self._slow = [shape for shape, effects in pieces if effects.difficult]
        self._covers = [shape for shape, effects in pieces if effects.cover is not Cover.NONE]
        self._screens = [shape for shape, e in pieces if e.blocking or e.cover is not Cover.NONE]
        self._kinds: dict[str, list[Shape]] = {}
        for kind, shape in table.shapes():
            self._kinds.setdefault(plain(kind), []).append(shape)
        self._slowness = options.difficult_ground
        self._reach = table.measure.length(options.cover_reach)
        self._pathfinders: dict[int, Pathfinder] = {}
        self._screens_by_square: dict[Point, list[Shape]] = {}
        self.cover = lru_cache(SIGHTS_KEPT)(self.traced_cover)
        self.posts_near = lru_cache(PLACES_KEPT)(self._posts_near)

    def pathfinder(self, radius: int) -> Pathfinder:
        if radius not in self._pathfinders:
            pathfinder = Pathfinder(self.size, radius, self.impassable, self._slow, self._slowness)
            self._pathfinders[radius] = pathfinder
        return self._pathfinders[radius]

    def traced_cover(self, eye: Point, target: Point) -> Cover | None:
        """House: a target has the best cover that it stands in or close behind.

        One sees into and out of blocking terrain, never through it, which gives None. Cover that is
        nearer to the shooter than to the target is the shooter's own.
        """
        best, square = NO_COVER, (target[0] // SQUARE, target[1] // SQUARE)
        if (screens := self._screens_by_square.get(square)) is None:
            screens = self._screens_by_square[square] = self._screens_for(square)
        for shape, spans in crossed(screens, eye, target):
            effects = self._effects[shape]
            for enters, leaves in spans:
                if effects.blocking and enters > 0 and leaves < 1:
                    return None
            behind = 1 - leaves
            shelters = behind <= enters and behind * dist(eye, target) <= self._reach
            if shelters and effects.cover is not NO_COVER and best is not Cover.HEAVY:
                best = effects.cover
        return best

    def _screens_for(self, square: Point) -> list[Shape]:
        """All that blocks sight, and the cover that is near enough to matter in this square."""
        x, y, reach = square[0] * SQUARE, square[1] * SQUARE, self._reach + 1
        return [
            shape
            for shape in self._screens
            if self._effects[shape].blocking
            or (
                shape.left - reach - SQUARE <= x <= shape.right + reach
                and shape.top - reach - SQUARE <= y <= shape.bottom + reach
            )
        ]

    def _posts_near(self, at: Point, reach: int) -> list[tuple[float, Point]]:
        """Each with its distance."""
        return [(far, post) for post in self.posts if (far := dist(post, at)) <= reach]

    def is_in(self, point: Point, kind: str) -> bool:
        return any(shape.holds(point) for shape in self._kinds.get(kind, ()))

    def shelters(self, point: Point) -> bool:
        return any(shape.holds(point) for shape in self._covers)

    def conceals(self, point: Point) -> bool:
        """Whether a squad could hide there."""
        return any(shape.grown(self._reach).holds(point) for shape in self._screens)

    @cached_property
    def posts(self) -> list[Point]:
        """Places to take cover: along both sides of each wall or hedge, and inside the rest."""
        pathfinder = self.pathfinder(INCH // 2)
        spots = (spot for shape in self._covers for spot in self._posts_of(shape))
        return [spot for spot in spots if pathfinder.can_stand(spot)]

    def _posts_of(self, shape: Shape) -> Iterator[Point]:
        inside = []
        if not self._effects[shape].obstacle:
            longest = max(shape.right - shape.left, shape.bottom - shape.top)
            spacing = max(POST_SPACING, longest // POSTS_ACROSS)
            across = range(shape.left, shape.right, spacing)
            down = range(shape.top, shape.bottom, spacing)
            lattice = ((x + INCH // 2, y + INCH // 2) for x in across for y in down)
            inside = [spot for spot in lattice if shape.holds(spot)]
        yield from inside
        if len(inside) < 3:
            outline = shape.grown(INCH // 2 + 10).outline
            for start, end in pairwise((*outline, outline[0])):
                count = min(ceil(dist(start, end)) // POST_SPACING, 2 * POSTS_ACROSS)
                yield from (between(start, end, (step + 0.5) / count) for step in range(count))
