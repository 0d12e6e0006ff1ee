"""The table that is drawn for a battle of armies."""

from collections.abc import Iterator, Sequence
from math import ceil, cos, sin, tau
from typing import Any

from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.fields import Feature, Ground, Landmark, plan
from warroom.rules.orders.scenario.terrain import DEFENCES, Kind

WIDTH, DEPTH, WIDEST_FOR_ONE_LINE, MOST_LINES = 72, 48, 120, 3
STAND, GAP = 1.6, 1
"""The frontage of a stand, and what is allowed between units. All these lengths are in inches."""
HELD_DEPTH, HELD_POINTS = 0.25, 100
APART_AT_WALLS = '18.4"'
"""The garrison's first line then stands on the walls."""

KINDS = {
    Landmark.HILL: Kind.HILL,
    Landmark.WOODS: Kind.WOODS,
    Landmark.MARSH: Kind.MARSH,
    Landmark.RIVER: Kind.WATER,
    Landmark.FORD: Kind.FORD,
    Landmark.HOUSE: Kind.BUILDING,
    Landmark.WALL: Kind.BUILDING,
}
_OVALS, _OVAL_CORNERS = (Landmark.HILL, Landmark.WOODS, Landmark.MARSH), 14


def keys(battle: ArmyBattle, armies: Sequence[Sequence[Piece]]) -> dict[str, Any]:
    """The scenario's `table`, with what goes with ground that is held."""
    line = max(sum(piece.size * STAND + GAP for piece in army) for army in armies)
    width = 12 * ceil(max(WIDTH, min(line, WIDEST_FOR_ONE_LINE), line / MOST_LINES) / 12)
    features = _between_fords(plan(battle.field, battle.holder))
    terrain = [_kind(each.landmark) | _shape(each, width) for each in features]
    made: dict[str, Any] = {"table": {"measure": "inches", "width": width, "terrain": terrain}}
    if battle.holder is not None:
        at = _place(0.5, 1 - HELD_DEPTH if battle.holder else HELD_DEPTH, width)
        made["objectives"] = [{"name": "The position", "at": at, "points": HELD_POINTS}]
    return made | ({"options": {"armies_apart": APART_AT_WALLS}} if battle.field.walls else {})


def _kind(landmark: Landmark) -> dict[str, Any]:
    defence = {"defence": DEFENCES[Kind.WALL]} if landmark is Landmark.WALL else {}
    return {"kind": KINDS[landmark].value, **defence}


def _between_fords(features: list[Feature]) -> Iterator[Feature]:
    """Water is impassable whatever lies over it, so a river is drawn in stretches."""
    fords = [each for each in features if each.landmark is Landmark.FORD]
    ends = sorted([0, 1, *(ford.along + way * ford.width / 2 for ford in fords for way in (-1, 1))])
    for each in features:
        if each.landmark is Landmark.RIVER:
            stretches = zip(ends[::2], ends[1::2], strict=True)
            yield from (each._replace(along=(a + b) / 2, width=b - a) for a, b in stretches)
        else:
            yield each


def _place(along: float, deep: float, width: int) -> str:
    """The first side's edge is the bottom one."""
    return f"{round(along * width, 1):g},{round((1 - deep) * DEPTH, 1):g}"


def _shape(feature: Feature, width: int) -> dict[str, list[str]]:
    def at(across: float, up: float) -> str:
        along = feature.along + across * feature.width / 2
        return _place(max(along, 0), feature.deep + up * feature.depth / 2, width)

    if feature.landmark not in _OVALS:
        return {"rectangle": [at(-1, 1), at(1, -1)]}
    angles = (tau * step / _OVAL_CORNERS for step in range(_OVAL_CORNERS))
    return {"outline": [at(cos(angle), sin(angle)) for angle in angles]}


def notes(battle: ArmyBattle) -> Iterator[str]:
    if battle.field.walls:
        yield "These rules have no sieges. Walls of any strength give cover and slow a move."
    if battle.holder is not None:
        yield f"The position that is held is an objective, worth {HELD_POINTS} points."
    if battle.field.ground is Ground.HILLS:
        yield "Hills block sight, and count in combat only under `field rules`."
