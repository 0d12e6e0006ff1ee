"""Round bases indexed by the square that they stand in, so that a search reads only those near."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import product
from math import dist

from warroom.engine.board import INCH, Point

Base = tuple[Point, int]
"""A centre and a radius."""

SQUARE = 4 * INCH
FEW = 64
"""Up to this many bases, reading them all is quicker than indexing them."""
INDEXING_COST = 8
"""Building the index costs about as much as this many searches without it."""


class BaseIndex:
    def __init__(self, bases: Iterable[Base] = ()) -> None:
        self._bases = list(bases)
        self._squares: dict[Point, list[int]] = {}
        self._widest = self._searches = 0

    def add(self, at: Point, radius: int) -> None:
        if self._squares:
            self._insert(len(self._bases), at)
            self._widest = max(self._widest, radius)
        self._bases.append((at, radius))

    def moved(self, places: Mapping[int, Point]) -> "BaseIndex":
        """A copy in which the bases at these indexes have moved. It reuses the index."""
        after = copy(self)
        after._bases, after._squares = self._bases.copy(), self._squares.copy()
        for index, to in places.items():
            at, radius = self._bases[index]
            after._bases[index] = to, radius
            if squares := after._squares:
                squares[_square(at)] = [each for each in squares[_square(at)] if each != index]
                after._insert(index, to)
        return after

    def _insert(self, index: int, at: Point) -> None:
        """Makes a new list, because copies share the old one."""
        self._squares[_square(at)] = [*self._squares.get(_square(at), ()), index]

    def near(self, point: Point, reach: float) -> Sequence[int]:
        """In order, the index of every base that comes within reach, and perhaps of others."""
        if not self._indexed():
            return range(len(self._bases))
        squares, far = self._squares, int(reach) + self._widest + 1
        across, down = (range((at - far) // SQUARE, (at + far) // SQUARE + 1) for at in point)
        if len(across) * len(down) > len(self._bases):
            return range(len(self._bases))
        return sorted([index for key in product(across, down) for index in squares.get(key, ())])

    def has_room(self, point: Point, radius: int) -> bool:
        """Whether a base could stand there without lying on another."""
        bases, across = self._bases, point[0]
        if len(bases) > FEW and self._indexed():
            bases = [bases[each] for each in self.near(point, radius)]
        for at, other in bases:
            least = radius + other - 1
            if -least < at[0] - across < least and dist(point, at) < least:
                return False
        return True

    def _indexed(self) -> bool:
        """Whether the index is built. It is built once the searches are enough to repay it."""
        self._searches += 1
        if not self._squares and self._searches > INDEXING_COST and len(self._bases) > FEW:
            squares: dict[Point, list[int]] = {}
            for index, (at, _) in enumerate(self._bases):
                squares.setdefault(_square(at), []).append(index)
            self._widest = max([radius for _, radius in self._bases])
            self._squares = squares
        return bool(self._squares)


def _square(at: Point) -> Point:
    return at[0] // SQUARE, at[1] // SQUARE
