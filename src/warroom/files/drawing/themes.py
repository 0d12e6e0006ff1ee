"""The map's colours. They are written into its styles, as few programs but browsers read var()."""

import re
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

from warroom.engine.board import Look
from warroom.engine.display.liveries import USUAL, Liveries
from warroom.files.drawing import heraldry


class Theme(StrEnum):
    LIGHT = "light"
    DARK = "dark"
    PRINT = "print"
    """Black, white and grey."""
    PAGE = "page"
    """Light or dark, as `data-theme` on the root of the page around it says."""


_COLOURS = {
    # name: light, dark, print
    "paper": ("#f6f0df", "#171a19", "#fff"),
    "ink": ("#2b2519", "#ece5d2", "#000"),
    "grid": ("#4a42202e", "#e6e0c022", "#0004"),
    "on-side1": ("#fff8ec", "#fff8ec", "#fff"),
    "neutral": ("#6b6555", "#77725f", "#777"),
    "plaque": ("#f7d877", "#f3cd68", "#fff"),
    "on-plaque": ("#33260a", "#33260a", "#000"),
    "gold": ("#b87400", "#f3bf4b", "#000"),
    "reach": ("#fffef2", "#93ad7f", "#999"),
    "reach-line": ("#33632a", "#b9e0a2", "#000"),
    "fog": ("#6d675a", "#000000", "#999"),
    "magic": ("#7a3fb0", "#c9a0ee", "#000"),
    "danger": ("#d0240f", "#ff8069", "#000"),
    "shadow": ("#2b200c", "#000000", "#000"),
    "light": ("#fffbe6", "#b9b58e", "#fff"),
    "open": ("#e2e0b0", "#343d2e", "#fff"),
    "open-mark": ("#c0c088", "#48543d", "#fff"),
    "meadow": ("#aec278", "#1f3520", "#fff"),
    "road": ("#eedfb6", "#77664a", "#eee"),
    "road-mark": ("#a3814c", "#3a3020", "#666"),
    "rough": ("#d6c896", "#4a4633", "#f6f6f6"),
    "rough-mark": ("#8f7f53", "#837a58", "#555"),
    "marsh": ("#bcd0ae", "#2f4a43", "#f6f6f6"),
    "marsh-mark": ("#587f6b", "#60907f", "#555"),
    "bank": ("#c5c48c", "#424632", "#fff"),
    "shallows": ("#bfdfdc", "#376069", "#f3f3f3"),
    "shallows-mark": ("#6ca3b1", "#6a9ba5", "#666"),
    "water": ("#86b9d0", "#20425f", "#ddd"),
    "water-mark": ("#44799b", "#5283aa", "#555"),
    "current": ("#dcf0f2", "#5f90b3", "#777"),
    "woods": ("#a9bf7e", "#263a25", "#e8e8e8"),
    "woods-mark": ("#3f6135", "#132014", "#444"),
    "crown": ("#6f9a55", "#386238", "#f4f4f4"),
    "leaves": ("#96b96b", "#4e7b47", "#fff"),
    "hedge": ("#6f9757", "#27482b", "#ccc"),
    "hedge-mark": ("#3f6336", "#132014", "#444"),
    "wall": ("#c4bdac", "#77756d", "#ddd"),
    "wall-mark": ("#5e584c", "#27272a", "#222"),
    "yard": ("#dccca0", "#4d4634", "#eee"),
    "building": ("#cf9468", "#8d6044", "#fff"),
    "building-mark": ("#5f3d28", "#2c1c12", "#222"),
    "hill": ("#d9c88a", "#4c4830", "#eee"),
    "hill-mark": ("#96763a", "#948450", "#666"),
    "hilltop": ("#ecdca4", "#635b3b", "#fff"),
    "rock": ("#b9b3a2", "#45464a", "#bbb"),
    "rock-mark": ("#555149", "#1c1c20", "#222"),
    "stone": ("#dcd7c8", "#85868a", "#fff"),
}
_INKED = (Theme.LIGHT, Theme.DARK, Theme.PRINT)
"""In the order of each colour's three values."""
_EACH_LOOK = """.map .look-LOOK { fill: url(#look-LOOK); stroke: var(--LOOK-mark); }
.map .tile-LOOK rect { fill: var(--LOOK); }
.map .tile-LOOK path { stroke: var(--LOOK-mark); }
"""


@lru_cache(maxsize=32)
def stylesheet(theme: Theme, liveries: Liveries = USUAL) -> str:
    """`Theme.PAGE` holds every livery, for the page to choose by `livery_classes`."""
    css = "".join(_EACH_LOOK.replace("LOOK", look) for look in Look)
    for name in ("terrain.css", "map.css", "regions.css"):
        css += files(__package__).joinpath(name).read_text(encoding="utf-8")
    if theme in _INKED:
        column = _INKED.index(theme)
        inks = (
            _COLOURS | heraldry.inks(0, liveries[0].colour) | heraldry.inks(1, liveries[1].colour)
        )
        return re.sub(r"var\(--([\w-]+)\)", lambda found: inks[found[1]][column], css)
    light, dark = (
        " ".join(f"--map-{name}: {inks[column]};" for name, inks in _COLOURS.items())
        for column in (0, 1)
    )
    palettes = f':root {{ {light} }}\n:root[data-theme="dark"] {{ {dark} }}\n'
    return heraldry.page_styles() + palettes + css.replace("var(--", "var(--map-")
