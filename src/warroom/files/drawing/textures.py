"""The tile that fills each look of terrain. The marks differ, so that it reads without colour."""

from cmath import rect
from itertools import product
from math import tau

from warroom.engine.board import Look
from warroom.files.drawing import geometry
from warroom.files.drawing.markup import tag


def _each(shape: str, *places: tuple[int, int]) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in places)


_TUFT = "l-1.5-3m3.5 3v-4m2 4l1.5-3"
_TREE = "m-7 2a4 4 0 0 1 2-7a4.5 4.5 0 0 1 8-1a4 4 0 0 1 4 6a4.5 4.5 0 0 1-6 6a5 5 0 0 1-8-4z"
_STONE = "l2-3.5 4-.5 2 4z"
_REEDS = "h12m-6 0v-6m-2 6l-2-4m6 4l2-4"
_WAVE = "q3-3.5 6 0t6 0t6 0"
_RIPPLE = "q2-2 4 0t4 0"
_BUSH = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
_CONTOURS = "m-15 0a15 13 0 1 0 30 0a15 13 0 1 0-30 0m7-1a7 6 0 1 0 14 0a7 6 0 1 0-14 0"
_CRAG = "l7-13 4 6 2-3 6 10zm7-13l1 13"
_PEBBLE = "a2 1.4 0 1 0 4 0a2 1.4 0 1 0-4 0"
_DOT = "h.1"

_TILES: dict[Look, tuple[int, str]] = {
    Look.OPEN: (120, _each(_TUFT, (12, 18), (68, 33), (100, 70), (28, 92), (58, 110))),
    Look.ROAD: (40, _each("h3", (4, 7), (25, 12), (13, 22), (32, 29), (6, 35))),
    Look.ROUGH: (
        56,
        _each(_STONE, (4, 12), (37, 22), (14, 45))
        + _each(_TUFT, (23, 9), (8, 30), (42, 48))
        + _each(_DOT, (15, 15), (35, 8), (47, 11), (24, 25), (27, 33), (50, 33), (31, 51), (4, 50)),
    ),
    Look.MARSH: (40, _each(_REEDS, (4, 14), (23, 33)) + _each("h8", (25, 12), (6, 31))),
    Look.SHALLOWS: (
        40,
        _each(_RIPPLE, (5, 10), (25, 29)) + _each(_PEBBLE, (24, 8), (32, 16), (6, 25), (15, 34)),
    ),
    Look.WATER: (40, _each(_WAVE, (2, 10), (20, 30))),
    Look.WOODS: (40, _each(_TREE, (10, 10), (30, 30), (29, 12), (11, 29))),
    Look.HEDGE: (16, _each(_BUSH, (0, 0), (16, 0), (0, 16), (16, 16), (8, 8))),
    Look.WALL: (20, "M0 .5h20M0 10.5h20M5 0v10M15 10v10"),
    Look.BUILDING: (8, "M0 2h8M0 6h8M2 2v4M6 6v2M6 0v2"),
    Look.HILL: (40, _each(_CONTOURS, (20, 20))),
    Look.ROCK: (40, _each(_CRAG, (1, 17), (20, 37))),
}


_MEADOWS = (130 + 110j, 520 + 190j, 800 + 60j, 290 + 430j, 730 + 520j, 60 + 700j, 470 + 780j)
_MEADOW_TILE = 900


def meadows(scale: float) -> str:
    """A large tile of faint, uneven patches, which keeps open ground from looking flat."""
    patches = ""
    for size in (170, 125, 75):
        shapes = [
            [at + rect(size + 45 * geometry.wobble(at, n).real, tau * n / 9) for n in range(9)]
            for at in _MEADOWS
        ]
        patches += tag("path", d=geometry.rounded_path(shapes, size))
    repeated = (
        tag("use", href="#meadow", x=across * _MEADOW_TILE, y=down * _MEADOW_TILE)
        for across, down in product((-1, 0, 1), repeat=2)
    )
    return tag("g", "meadow", patches, id="meadow") + tag(
        "pattern",
        "",
        "".join(repeated),
        id="meadows",
        width=_MEADOW_TILE,
        height=_MEADOW_TILE,
        patternUnits="userSpaceOnUse",
        patternTransform=f"scale({scale * 0.8:g})",
    )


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
