"""The places that the bots tell apart on a map, and tables of sight and movement between them.

A figure is taken to be at the nearest stand. The tables fill as they are read, and what they hold
depends on the map alone, so a game never depends on those played before it.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise, starmap
from math import dist, fsum
from typing import TypeVar

from warroom.engine.board import INCH, Point
from warroom.ground.measured.base_index import BaseIndex
from warroom.ground.measured.geometry import Shape, ahead, between
from warroom.memo import Memo
from warroom.rules.fudgewar.book.movement.placing import room_near
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.scenario.terrain import Cover

K = TypeVar("K")
V = TypeVar("V")

SPACING = 2 * INCH
"""Between stands in the open."""
SHELTER_SPACING = 3 * INCH
"""A squad weighs one place in cover for each square of this size."""
MOST_SHELTERS = 8
MOST_KEPT = 600
HIDES_A_SHAPE = 16
"""About the most places against the sides of one building or wood."""

COVERS = (Cover.NONE, Cover.LIGHT, Cover.HEAVY, None)
"""None is out of sight."""

View = int
"""The whole inches to a target, times the number of `COVERS`, plus the place of its cover there."""


def in_cover(view: View) -> bool:
    """Or out of sight."""
    return COVERS[view % len(COVERS)] is not Cover.NONE


def lazy_table(work_out: Callable[[K], V]) -> Memo[K, V]:
    """It is kept small, since these tables hold one another."""
    return Memo(work_out, MOST_KEPT)


class Stands:
    def __init__(self, setting: Setting) -> None:
        self._ground = setting.ground
        self._posts = BaseIndex((each, 0) for each in self._ground.posts)
        self.shelters = frozenset(self._ground.posts)
        self.hides = [each for shape in self._ground.blocking for each in self._against(shape)]
        """Places right against what blocks sight, where it hides a figure from the widest arc."""
        self._hides = BaseIndex((each, 0) for each in self.hides)
        self._exact = self.shelters.union(self.hides)
        self.hides_in_reach = lru_cache(MOST_KEPT)(self._hides_in_reach)
        self._of_inch = lru_cache(20 * MOST_KEPT)(self._stand_in)
        self.views: Memo[Point, Memo[Point, tuple[View, View]]] = lazy_table(self._views_of)
        """By an enemy's stand and then a friend's: the view of the enemy, and the view back."""
        self._pairs: dict[tuple[View, View], tuple[View, View]] = {}  # Few differ, so share them.
        self.in_reach = lru_cache(4 * MOST_KEPT)(self._in_reach)
        self.onward = lru_cache(20 * MOST_KEPT)(self._onward)

    def nearest(self, at: Point) -> Point:
        return at if at in self._exact else self._of_inch(at[0] // INCH, at[1] // INCH)

    def _against(self, shape: Shape) -> Iterator[Point]:
        outline = shape.grown(INCH // 2 + 10).outline
        sides = [*pairwise((*outline, outline[0]))]
        spacing = max(SPACING, fsum(starmap(dist, sides)) / HIDES_A_SHAPE)
        for start, end in sides:
            count = round(dist(start, end) / spacing)
            spots = (between(start, end, (step + 0.5) / count) for step in range(count))
            yield from filter(self._ground.pathfinder(INCH // 2).can_stand, spots)

    def _hides_in_reach(self, start: Point, move: int, radius: int) -> list[tuple[Point, Point]]:
        """Round a corner, if need be."""
        pathfinder = self._ground.pathfinder(radius)
        near = (self.hides[each] for each in sorted(self._hides.near(start, move)))
        return [
            (each, each)
            for each in near
            if 0 < dist(start, each) <= move and pathfinder.can_stand(each)
            if (way := pathfinder.route(start, each, move)) and way.cost <= move
        ]

    def _stand_in(self, across: int, down: int) -> Point:
        """For a square inch: the cover in it or, in the open, a point of the lattice."""
        middle = across * INCH + INCH // 2, down * INCH + INCH // 2
        if posts := self._posts_near(middle, 0.75 * INCH):
            return min(posts, key=lambda each: dist(each, middle))
        x, y = (each // SPACING * SPACING + SPACING // 2 for each in middle)
        return (x, y) if self._ground.pathfinder(INCH // 2).can_stand((x, y)) else middle

    def _posts_near(self, at: Point, reach: float) -> list[Point]:
        posts = (self._ground.posts[each] for each in self._posts.near(at, reach))
        return [each for each in posts if dist(each, at) <= reach]

    def _views_of(self, theirs: Point) -> Memo[Point, tuple[View, View]]:
        def views(ours: Point) -> tuple[View, View]:
            inches = len(COVERS) * round(dist(ours, theirs) / INCH)
            cover = self._ground.traced_cover(ours, theirs)
            own = cover and self._ground.traced_cover(theirs, ours)
            pair = inches + COVERS.index(cover), inches + COVERS.index(own)
            return self._pairs.setdefault(pair, pair)

        return lazy_table(views)

    def _in_reach(self, start: Point, move: int, radius: int) -> list[tuple[Point, Point]]:
        """Places that one move reaches in a straight line, in cover and in eight directions.

        Each comes with its stand, which is itself.
        """
        pathfinder, squares = self._ground.pathfinder(radius), {}
        for post in sorted(self._posts_near(start, move), key=lambda each: -dist(each, start)):
            squares[post[0] // SHELTER_SPACING, post[1] // SHELTER_SPACING] = post
        posts = [each for each in squares.values() if pathfinder.straight(start, each) <= move]
        spots = posts[:: len(posts) // (MOST_SHELTERS + 1) + 1]
        for bearing in range(0, 360, 45):
            for length in (move - INCH // 2, move / 2):
                spot = self.nearest(pathfinder.nearest_on_table(ahead(start, bearing, length)))
                if pathfinder.straight(start, spot) <= move + INCH // 2:
                    spots.append(spot)
                    break
        return [(s, s) for s in dict.fromkeys(spots) if s != start and pathfinder.can_stand(s)]

    def _onward(self, start: Point, goal: Point, move: int, radius: int) -> tuple[Point, Point]:
        """Where a whole move, and half of one, end on the best way to a goal."""
        pathfinder = self._ground.pathfinder(radius)
        way = pathfinder.approach(start, room_near(pathfinder, goal, BaseIndex()))
        return pathfinder.cut(way, move).points[-1], pathfinder.cut(way, move / 2).points[-1]
