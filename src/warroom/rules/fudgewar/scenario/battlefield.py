"""The table on which two armies are fielded, drawn from the plan of their ground."""

from collections.abc import Sequence
from math import cos, sin, tau

from warroom.armies.battles import ArmyBattle
from warroom.armies.fields import Feature, Landmark, plan
from warroom.engine.seats import Side
from warroom.rules.fudgewar.scenario.terrain import Kind

DEPTH = 36
"""Of the table, in inches, like every length here."""
HELD_ZONE = (6.4, 10.4)
"""How far from its own edge the holder deploys: on the hill, in the wood or behind the wall."""
TERRAIN = {
    Landmark.HILL: Kind.BLOCKING,
    Landmark.WOODS: Kind.WOODS,
    Landmark.MARSH: Kind.DIFFICULT,
    Landmark.RIVER: Kind.WATER,
    Landmark.FORD: Kind.OBSTACLE,
    Landmark.HOUSE: Kind.BUILDING,
    Landmark.WALL: Kind.WALL,
}
OVALS = (Landmark.HILL, Landmark.WOODS, Landmark.MARSH)
OVAL = (1, 0.93, 1, 0.88, 0.97, 1, 0.9) * 2
"""How far out each corner of an oval lies. It repeats, so that both sides have the same ground."""


def table(battle: ArmyBattle, width: int) -> dict[str, object]:
    features = plan(battle.field, battle.holder)
    fords = [each for each in features if each.landmark is Landmark.FORD]
    parts = (part for each in features for part in _between_fords(each, fords))
    return {"width": width, "depth": DEPTH, "terrain": [_drawn(each, width) for each in parts]}


def held_zone(side: Side, width: int) -> dict[str, object]:
    back, front = (DEPTH - each if side else each for each in HELD_ZONE)
    return {"rectangle": [_place(0, back), _place(width, front)]}


def _between_fords(feature: Feature, fords: Sequence[Feature]) -> list[Feature]:
    """Water stays impassable under other terrain, so a river must stop at each ford."""
    if feature.landmark is not Landmark.RIVER:
        return [feature]
    ends = sorted([0, 1, *(f.along + way * f.width / 2 for f in fords for way in (-1, 1))])
    reaches = zip(ends[::2], ends[1::2], strict=True)
    return [feature._replace(along=(a + b) / 2, width=b - a) for a, b in reaches]


def _drawn(feature: Feature, width: int) -> dict[str, object]:
    x, y = feature.along * width, feature.deep * DEPTH
    across, down = feature.width * width / 2, feature.depth * DEPTH / 2
    piece: dict[str, object] = {"kind": TERRAIN[feature.landmark].value}
    if feature.landmark in (Landmark.HILL, Landmark.MARSH, Landmark.FORD):
        piece["name"] = feature.landmark.capitalize()
    if feature.landmark not in OVALS:
        return piece | {"rectangle": [_place(x - across, y - down), _place(x + across, y + down)]}
    corners = ((tau * step / len(OVAL), out) for step, out in enumerate(OVAL))
    outline = [_place(x + across * out * cos(at), y + down * out * sin(at)) for at, out in corners]
    return piece | {"outline": outline}


def _place(x: float, y: float) -> str:
    return f"{abs(round(x, 1)):g},{abs(round(y, 1)):g}"
