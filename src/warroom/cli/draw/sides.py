"""Each side's shape and colour. The shape alone tells them apart."""

from rich.text import Text

from warroom.engine.seats import Side

_MARKS = {0: "■□", 1: "●○", None: "◆◇"}
_COLOURS = {0: "bright_red", 1: "bright_blue", None: "yellow"}


def mark(side: Side | None, *, hollow: bool = False) -> str:
    return _MARKS[side][hollow]


def colour(side: Side | None) -> str:
    return _COLOURS[side]


def named(name: str, side: Side | None) -> Text:
    return Text(f"{mark(side)} {name}", f"bold {colour(side)}")
