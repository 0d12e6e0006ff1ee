"""A position as one side's commander sees it, in terms that every map game shares."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from math import ceil, dist, fsum, hypot

from msgspec import Struct

from warroom.engine.board import Layout, Point
from warroom.engine.seats import Side

Vector = tuple[float, float]


class Arm(StrEnum):
    FOOT = "foot"
    HORSE = "horse"
    """Whatever is fast and fights hand to hand."""
    SHOOTERS = "shooters"


class Piece(Struct, frozen=True):
    """A counter that can still fight. Lengths are in the units of the board's points."""

    id: str
    name: str
    """What the scenario calls it. Several pieces may share a name."""
    at: Point
    arm: Arm
    worth: float
    """Its fighting value now, on any scale that both sides share."""
    move: float
    """How far it usually gets in a turn."""
    range: float = 0
    """How far it shoots to good effect."""
    general: bool = False
    body: str = ""
    """Pieces that share one, such as the figures of a squad, are kept in one group."""
    well_placed: bool = False
    """It stands on a height or a wall, which it should not leave for an objective just behind."""


class Objective(Struct, frozen=True):
    name: str
    at: Point
    points: int
    holder: Side | None


class Vantage(Struct, frozen=True):
    """Ground that is good to defend."""

    name: str
    """As it reads after "we hold", such as "the hill"."""
    at: Point
    worth: float
    """About what share it adds to the worth of those who hold it."""


class Survey(Struct, frozen=True, dict=True):
    """It holds nothing that `side` may not know."""

    side: Side
    layout: Layout
    size: Point
    frontage: float
    """From one piece to the next in a line."""
    ours: tuple[Piece, ...]
    theirs: tuple[Piece, ...]
    ahead: Vector
    """Away from its own edge, with a length of 1."""
    turn: int
    """The turn that is being played; 1 while setting up."""
    last_turn: int
    leader: Side | None
    """Who would win if time ran out now."""
    objectives: tuple[Objective, ...] = ()
    vantages: tuple[Vantage, ...] = ()

    @cached_property
    def enemy(self) -> Vector:
        """The middle of the enemy, or of the far side if none is in sight."""
        return middle(self.theirs) if self.theirs else self.moved(self.centre, max(self.size) / 2)

    @cached_property
    def centre(self) -> Vector:
        return middle(self.ours)

    @cached_property
    def forward(self) -> Vector:
        """`ahead`, unless the enemy stands well to one side or behind."""
        if not self.theirs:
            return self.ahead
        across, down = self.enemy[0] - self.centre[0], self.enemy[1] - self.centre[1]
        length = hypot(across, down)
        if length < 3 * self.frontage or across * self.ahead[0] + down * self.ahead[1] > length / 2:
            return self.ahead
        return across / length, down / length

    def depth(self, point: Vector) -> float:
        """How far forward a point is."""
        return point[0] * self.forward[0] + point[1] * self.forward[1]

    def across(self, point: Vector) -> float:
        """How far to the side's own right a point is."""
        return point[1] * self.forward[0] - point[0] * self.forward[1]

    def moved(self, point: Vector, forward: float = 0, right: float = 0) -> Point:
        """The place so far from a point, kept on the board."""
        x, y = self.forward
        edge = round(self.frontage / 2) if self.layout.measure else 0
        across, down = point[0] + forward * x - right * y, point[1] + forward * y + right * x
        return (
            max(edge, min(round(across), self.size[0] - 1 - edge)),
            max(edge, min(round(down), self.size[1] - 1 - edge)),
        )


def middle(pieces: Sequence[Piece]) -> Vector:
    count = len(pieces)
    return sum(each.at[0] for each in pieces) / count, sum(each.at[1] for each in pieces) / count


def worth(pieces: Iterable[Piece]) -> float:
    return fsum(each.worth for each in pieces)


def turns_to(pieces: Sequence[Piece], place: Vector) -> int:
    """How long they take to march there, at the pace of most of them."""
    pace = sorted(each.move for each in pieces)[len(pieces) // 3]
    return ceil(dist(middle(pieces), place) / pace) if pace else 0
