"""Each side's shape and colour. The shape alone tells them apart."""

from rich.text import Text

from warroom.engine.seats import Side

_MARKS = ("■□", "●○", "▲△", "▼▽", "★☆", "◀◁", "▶▷", "♠♤", "♣♧", "♥♡", "▰▱", "▮▯")
_COLOURS = (
    *("bright_red", "bright_blue", "green3", "medium_purple1", "dark_orange", "dark_cyan"),
    *("hot_pink", "grey70", "tan", "chartreuse2", "sky_blue1", "indian_red"),
)


def mark(side: Side | None, *, hollow: bool = False) -> str:
    return ("◆◇" if side is None else _MARKS[side])[hollow]


def colour(side: Side | None) -> str:
    return "yellow" if side is None else _COLOURS[side]


def named(name: str, side: Side | None) -> Text:
    return Text(f"{mark(side)} {name}", f"bold {colour(side)}")
