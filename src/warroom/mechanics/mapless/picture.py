"""Reading and correcting the rough picture. The latest word always wins over what it believed."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

from msgspec import Struct

from warroom.engine.board import INCH, Point
from warroom.engine.mapless import Feature, Impression
from warroom.engine.plans.survey import Arm
from warroom.engine.seats import Side
from warroom.ground.measured.geometry import ahead, bearing, toward

DOUBT = 4 * INCH
"""How far beyond a length something is taken to be, when it is only known to be farther."""


class Body(Struct, frozen=True):
    """What moves as one and can be named across a table: a unit, a squad or a lone character."""

    id: str
    name: str
    side: Side
    arm: Arm = Arm.FOOT
    worth: float = 0
    move: int = 0
    range: int = 0
    plural: bool = True
    """It takes a plural verb, as "the Reavers" do."""
    proper: bool = False
    """Its name takes no article."""
    general: bool = False


Mark = Body | Feature


class Gap(NamedTuple):
    least: int
    most: int

    @property
    def likely(self) -> int:
        return (self.least + self.most) // 2

    @property
    def doubt(self) -> int:
        return self.most - self.least


def key_of(mark: Mark) -> str:
    return mark.id if isinstance(mark, Body) else mark.name


class RoughPicture:
    def __init__(self, impression: Impression, size: Point, bodies: Sequence[Body]) -> None:
        self.kept, self.size, self.bodies = impression, size, bodies

    def foes(self, body: Body) -> list[Body]:
        return [each for each in self.bodies if each.side != body.side]

    def place(self, mark: Mark) -> Point:
        """One that has just arrived is taken to be at the middle of its side's edge."""
        if isinstance(mark, Feature):
            return mark.at
        edge = self.size[0] // 2, 0 if mark.side else self.size[1]
        return self.kept.places.get(mark.id, edge)

    def _pair(self, body: Body, mark: Mark) -> str:
        first, second = body.id, key_of(mark)
        return f"{second}|{first}" if isinstance(mark, Body) and body.side else f"{first}|{second}"

    def gap(self, body: Body, mark: Mark) -> Gap:
        if known := self.kept.gaps.get(self._pair(body, mark)):
            return Gap(*known)
        if isinstance(mark, Body):
            return Gap(0, self.size[1])
        far = round(dist(self.place(body), mark.at))
        return Gap(max(far - 2 * DOUBT, 0), far + 2 * DOUBT)

    def set_gap(self, body: Body, mark: Mark, least: float, most: float) -> None:
        least = max(round(least), 0)
        self.kept.gaps[self._pair(body, mark)] = least, max(round(most), least)

    def nearest(self, body: Body) -> Body | None:
        return min(self.foes(body), key=lambda foe: self.gap(body, foe).likely, default=None)

    def measured(self, body: Body, mark: Mark, least: float, most: float) -> None:
        """Whichever of the two it knows less about is moved to fit."""
        self.set_gap(body, mark, least, most)
        fixed: Mark = body
        loose = mark
        if isinstance(mark, Feature) or mark.side == self.kept.side:
            fixed, loose = mark, body
        start = self.place(fixed)
        self.put(key_of(loose), ahead(start, bearing(start, self.place(loose)), (least + most) / 2))

    def beyond(self, body: Body, marks: Iterable[Mark], length: float) -> None:
        for mark in marks:
            if (gap := self.gap(body, mark)).least <= length:
                self.set_gap(body, mark, length + 1, max(gap.most, length + DOUBT))

    def within(self, body: Body, mark: Mark, length: float) -> None:
        gap = self.gap(body, mark)
        least = gap.least if gap.least < length else length / 2
        self.measured(body, mark, least, max(min(gap.most, length), least))

    def put(self, body: str, at: Point) -> None:
        self.kept.places[body] = min(max(at[0], 0), self.size[0]), min(max(at[1], 0), self.size[1])

    def moved(self, body: Body, length: float, goal: Mark | None = None, way: int = 1) -> None:
        """It was ordered so far towards a goal or the enemy's edge; with a `way` of -1, away."""
        start = self.place(body)
        aim = self.place(goal) if goal else (start[0], self.size[1] if body.side else 0)
        gone = min(length, dist(start, aim)) if way > 0 else length
        self.put(body.id, end := ahead(start, bearing(start, aim), way * gone))
        marks: list[Mark] = [*self.foes(body), *self.kept.features]
        for mark in marks:
            if isinstance(mark, Feature) and self._pair(body, mark) not in self.kept.gaps:
                continue
            gap, there = self.gap(body, mark), self.place(mark)
            closed = way * length if mark == goal else dist(start, there) - dist(end, there)
            least = gap.least - (closed if mark == goal else (closed + length) / 2)
            self.set_gap(body, mark, least, gap.most - closed + length / 5)
        self.cover(body.id, False)
        self.kept.no_shelter = [each for each in self.kept.no_shelter if each != body.id]

    def may_have_moved(self, body: Body, length: float) -> None:
        """The player has moved it, nobody says where. Most moves are towards the enemy."""
        if foe := self.nearest(body):
            stride = min(length / 2, self.gap(body, foe).likely)
            self.put(body.id, toward(self.place(body), self.place(foe), stride))
        for foe in self.foes(body):
            gap = self.gap(body, foe)
            self.set_gap(body, foe, gap.least - length, gap.most - length / 5)

    def cover(self, body: str, covered: bool) -> None:
        others = [each for each in self.kept.in_cover if each != body]
        self.kept.in_cover = sorted([*others, *([body] if covered else [])])

    def passed(self, body: Body, goal: Mark) -> tuple[Feature, str] | None:
        """A piece of scenery that clearly lies to one side of the way ahead, and on which hand."""
        (x, y), there = self.place(body), self.place(goal)
        if not (far := dist((x, y), there)):
            return None
        along, down = (there[0] - x) / far, (there[1] - y) / far
        for feature in self.kept.features:
            across, deep = feature.at[0] - x, feature.at[1] - y
            forward, right = across * along + deep * down, deep * along - across * down
            aside = self.size[0] / 4 < abs(right) < self.size[0] / 2
            if feature != goal and aside and 0 < forward < min(far, 2 * body.move):
                return feature, "right" if right > 0 else "left"
        return None
