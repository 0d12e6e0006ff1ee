"""What each kind of unit looks like: solid shapes and lines in a box from -10 to 10."""

from warroom.engine.picture import Symbol
from warroom.files.drawing.markup import tag

_SOLID_AND_LINES = {
    Symbol.FOOT: ("", "M-6.5 8L8-8.5M6.5 8L-8-8.5M-8 2.5l6 5.5M8 2.5L2 8"),
    Symbol.LEVY: ("", "M-8 9.5L1.5-1.5M3-9.5L-1-5q-1 2 2.5 3.5Q4 2 6 .5L9.5-4M1.5-1.5L7-7.5"),
    Symbol.HEAVY_FOOT: (
        "M0-9.5l8 2.5v6.5q0 7-8 10.5q-8-3.5-8-10.5V-7z"
        "M-1.2-6v3.5H-5v2.4h3.8V6h2.4V-.1H5v-2.4H1.2V-6z",
        "",
    ),
    Symbol.AXES: (
        "M-1-5q-3 0-5-4.5Q-12-3-6 3.5Q-4-1-1-1zM1-5q3 0 5-4.5Q12-3 6 3.5Q4-1 1-1z",
        "M0-8V9.5",
    ),
    Symbol.PIKES: (
        "M9.5-10L7.5-3.5 3.8-6.3zM1-10L-1-3.5-4.7-6.3z",
        "M6-5.5L-3.5 9M-2.5-5.5L-9.5 5M9.5 2L5 9",
    ),
    Symbol.CROSSBOWS: ("M0-10.5l2.5 4h-5zM-1.5-6h3V10h-3z", "M-9.5-1Q0-10 9.5-1L0 4z"),
    Symbol.SLINGS: ("M1.5-5a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M3-8L-7 8 8-1.5M-8-1q1-6 6-8"),
    Symbol.HEAVY_HORSE: (
        "M0-10l9 2.5v7q0 7-9 11q-9-4-9-11v-7z"
        "M-2.8 5.5q0-3 3-5.4l-2.4.3-1.5 1.2-1.8-1.8 3.6-4 .6-2 1.8 1.5Q5.5-3.8 5 5.5z",
        "",
    ),
    Symbol.HORSE_ARCHERS: (
        "M-1 9q0-4 4-7l-3 .4-2 1.6-2.4-2.4 4.8-5.2.8-2.8 2.4 2Q10.5-3.5 9.5 9z",
        "M-5-9.5Q-14-2-7.5 7",
    ),
    Symbol.SPEARS: (
        "M0-10.5l2.6 6.5h-5.2zM-6.5-8l2.6 6.5h-5.2zM6.5-8l2.6 6.5h-5.2z",
        "M0-5V9M-6.5-2V9M6.5-2V9",
    ),
    Symbol.SHOOTERS: ("M10.5 0l-5.5 3.2v-6.4z", "M-4-9q12 9 0 18zM-9 0H6"),
    Symbol.RIFLES: ("M-10.5 5L-5 0 3.5-5.5 5-3-1 1.5 1 5.5-1.5 6.5-3.5 3-8 8.5z", "M2-3L9.5-8"),
    Symbol.HORSE: ("M-5 9.5q0-5 5-9l-4 .5-2.5 2-3-3 6-6.5 1-3.5 3 2.5Q9-6 8 9.5z", ""),
    Symbol.ARTILLERY: (
        "M-8-1L8.5-8l1.5 3.5L-6 3.5z",
        "M-5 4.5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-4 6l-5 3",
    ),
    Symbol.MONSTER: (
        "M-9-10l5 5.5q4-1.5 8 0L9-10q1.5 6-2 9.5Q7 7 0 10Q-7 7-7-.5Q-10.5-4-9-10z"
        "M-4.5-.5l3.5 2-2.5 1.5zM4.5-.5L1 1.5 3.5 3z",
        "",
    ),
    Symbol.LEADER: ("M-8 4L-10-7l5.5 5L0-9l4.5 7L10-7 8 4zM-8 5.5H8V8H-8z", ""),
    Symbol.HERO: ("M0-10l2.8 6.7 7.2.6-5.5 4.7 1.7 7L0 5.2-6.2 9l1.7-7-5.5-4.7 7.2-.6z", ""),
    Symbol.MAGE: ("M3-10L5.5 4.5 10 7Q0 11-10 7l4.5-2.5Q-3-5 3-10zM0-2l-2 3 2 3 2-3z", ""),
    Symbol.MEDIC: ("M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z", ""),
    Symbol.MECHANIC: (
        "M5.5-9.5L2-6l1 3 3 1 3.5-3.5Q10.5 3 2 1.5L-6.5 9.5l-3-3L-1.5-2Q-3-10.5 5.5-9.5z",
        "",
    ),
    Symbol.VEHICLE: (
        "M-6 0l1-5h7l2 5zM-6.5 1h13a3.5 3.5 0 0 1 0 7h-13a3.5 3.5 0 0 1 0-7z",
        "M2-3.2h7.5",
    ),
    Symbol.BASE: ("M-9 9V-8h4v3h3v-3h4v3h3v-3h4V9H3V3a3 3 0 0 0-6 0v6z", ""),
    Symbol.CIVILIAN: ("M-4-5a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-7.5 9q0-9 7.5-9t7.5 9z", ""),
    Symbol.MINE: (
        "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
        "M0-9V9M-9 0H9M-6-6L6 6M6-6L-6 6",
    ),
}


def glyph(symbol: Symbol) -> str:
    solid, lines = _SOLID_AND_LINES[symbol]
    return "".join(tag("path", name, d=d) for name, d in (("solid", solid), ("lines", lines)) if d)
