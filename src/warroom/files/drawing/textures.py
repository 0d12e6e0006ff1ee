"""The tile that fills each look of terrain. The marks differ, so that it reads without colour."""

from warroom.engine.board import Look
from warroom.files.drawing.markup import tag


def _each(shape: str, *places: tuple[int, int]) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in places)


_TUFT = "l-1.5-3m3.5 3v-4m2 4l1.5-3"
_TREE = "m-5 3a4 4 0 0 1-1.5-7a5 5 0 0 1 9-3a4.5 4.5 0 0 1 3 10zm5 0v4"
_STONE = "l2-3.5 4-.5 2 4z"
_REEDS = "h12m-6 0v-6m-2 6l-2-4m6 4l2-4"
_WAVE = "q3-3.5 6 0t6 0t6 0"
_RIPPLE = "q2-2 4 0t4 0"
_BUSH = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
_SLOPE = "q7-11 14 0m-5-3l-2 3m-1-5l-3 5"
_CRAG = "l7-13 4 6 2-3 6 10zm7-13l1 13"
_DOT = "h.1"

_TILES: dict[Look, tuple[int, str]] = {
    Look.OPEN: (120, _each(_TUFT, (12, 18), (68, 33), (100, 70), (28, 92), (58, 110))),
    Look.ROAD: (40, _each("h3", (4, 7), (25, 12), (13, 22), (32, 29), (6, 35))),
    Look.ROUGH: (
        40,
        _each(_STONE, (4, 12), (25, 20), (10, 34)) + _each(_DOT, (22, 6), (35, 8), (30, 33)),
    ),
    Look.MARSH: (40, _each(_REEDS, (4, 14), (23, 33)) + _each("h8", (25, 12), (6, 31))),
    Look.SHALLOWS: (
        40,
        _each(_RIPPLE, (5, 10), (25, 29)) + _each(_DOT, (24, 8), (32, 14), (8, 27), (15, 34)),
    ),
    Look.WATER: (40, _each(_WAVE, (2, 10), (20, 30))),
    Look.WOODS: (40, _each(_TREE, (10, 12), (30, 31))),
    Look.HEDGE: (16, _each(_BUSH, (0, 0), (16, 0), (0, 16), (16, 16), (8, 8))),
    Look.WALL: (20, "M0 .5h20M0 10.5h20M5 0v10M15 10v10"),
    Look.BUILDING: (10, "M-1 11L11-1M-1 1L1-1M9 11l2-2"),
    Look.HILL: (40, _each(_SLOPE, (3, 15), (22, 34))),
    Look.ROCK: (40, _each(_CRAG, (1, 17), (20, 37))),
}


def texture(look: Look, scale: float) -> str:
    side, marks = _TILES[look]
    tile = tag("rect", width=side, height=side) + tag("path", d=marks)
    return tag(
        "pattern",
        f"tile-{look}",
        tile,
        id=f"look-{look}",
        width=side,
        height=side,
        patternUnits="userSpaceOnUse",
        patternTransform=f"scale({scale:g})",
    )
