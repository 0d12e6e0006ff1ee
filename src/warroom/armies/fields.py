"""Where armies meet, and a plan of that ground from which each map game draws its own map."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Word


class Ground(Word):
    OPEN = "open"
    HILLS = "hills"
    WOODS = "woods"
    MARSH = "marsh"
    RIVER = "river"
    VILLAGE = "village"


Walls = Annotated[int, Field(ge=5, le=20), WHOLE]


class BattleField(Model):
    ground: Ground = Ground.OPEN
    held_by: Name | None = None
    """The side that was there first, and has the best of the ground or stands behind the walls."""
    walls: Walls | None = None
    """Makes it a siege of whoever holds it: from 5 for a palisade to 20 for a great fortress."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"ground": data} if isinstance(data, str) else data

    def problems(self) -> Iterator[Problem]:
        if self.walls and not self.held_by:
            yield Problem("Somebody must hold the walls. Add `held_by` and a side.", ("walls",))


class Landmark(StrEnum):
    HILL = "hill"
    WOODS = "woods"
    MARSH = "marsh"
    RIVER = "river"
    FORD = "ford"
    HOUSE = "house"
    WALL = "wall"


class Feature(NamedTuple):
    """A box, in shares of the field. A hill, a wood or a marsh is the oval within it."""

    landmark: Landmark
    along: float
    """Its centre, from one flank (0) to the other (1)."""
    deep: float
    """Its centre, from the first side's edge (0) to the second's (1)."""
    width: float
    depth: float


_HILL, _WOODS, _MARSH, _RIVER, _FORD, _HOUSE, _WALL = Landmark

_EACH_HALF = {
    Ground.OPEN: (),
    Ground.HILLS: (Feature(_HILL, 0.2, 0.42, 0.24, 0.18), Feature(_WOODS, 0.94, 0.34, 0.1, 0.12)),
    Ground.WOODS: (
        Feature(_WOODS, 0.14, 0.42, 0.24, 0.24),
        Feature(_WOODS, 0.62, 0.38, 0.14, 0.12),
    ),
    Ground.MARSH: (Feature(_MARSH, 0.18, 0.46, 0.3, 0.22), Feature(_MARSH, 0.6, 0.4, 0.12, 0.1)),
    Ground.RIVER: (Feature(_WOODS, 0.06, 0.36, 0.1, 0.12),),
    Ground.VILLAGE: (
        Feature(_HOUSE, 0.44, 0.46, 0.05, 0.06),
        Feature(_HOUSE, 0.3, 0.52, 0.05, 0.06),
        Feature(_WOODS, 0.08, 0.4, 0.12, 0.16),
    ),
}
"""The second half is the first, turned about the centre, so neither side is favoured."""

_ACROSS_THE_MIDDLE = {
    Ground.RIVER: (
        Feature(_RIVER, 0.5, 0.5, 1, 0.06),
        Feature(_FORD, 0.3, 0.5, 0.18, 0.06),
        Feature(_FORD, 0.7, 0.5, 0.18, 0.06),
    ),
}

_HELD = {
    Ground.HILLS: (Feature(_HILL, 0.5, 0.2, 0.6, 0.24),),
    Ground.WOODS: (Feature(_WOODS, 0.5, 0.24, 0.4, 0.12),),
    Ground.MARSH: (Feature(_MARSH, 0.5, 0.34, 0.3, 0.08),),
    Ground.RIVER: (Feature(_HILL, 0.5, 0.26, 0.4, 0.14),),
    Ground.VILLAGE: (Feature(_WALL, 0.5, 0.32, 0.3, 0.02),),
}
"""What the holder has, as if it were the first side."""

_RAMPARTS = tuple(Feature(_WALL, along, 0.3, 0.26, 0.02) for along in (0.17, 0.5, 0.83))


def plan(field: BattleField, holder: int | None) -> list[Feature]:
    """Later features lie over earlier ones. Open ground that nobody has walled is bare."""
    half = _EACH_HALF[field.ground]
    held = (*_HELD.get(field.ground, ()), *_RAMPARTS * bool(field.walls))
    return [
        *half,
        *map(_turned, half),
        *_ACROSS_THE_MIDDLE.get(field.ground, ()),
        *(() if holder is None else map(_turned, held) if holder else held),
    ]


def _turned(feature: Feature) -> Feature:
    return feature._replace(along=1 - feature.along, deep=1 - feature.deep)
