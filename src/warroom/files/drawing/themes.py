"""The map's colours. They are written into `map.css`, as few programs but browsers read var()."""

import re
from enum import StrEnum
from functools import cache
from importlib.resources import files

from warroom.engine.board import Look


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
    "side1": ("#a92f26", "#cf4a3e", "#000"),
    "side1-line": ("#a92f26", "#f0836f", "#000"),
    "on-side1": ("#fff8ec", "#fff8ec", "#fff"),
    "side2": ("#1d4f91", "#2b64b3", "#000"),
    "side2-line": ("#1d4f91", "#86b4f2", "#000"),
    "side2-face": ("#f4f8ff", "#dfe9fa", "#fff"),
    "side1-spent": ("#b9776c", "#8a4a43", "#777"),
    "side2-spent": ("#c6cfd6", "#93a1b4", "#ccc"),
    "neutral": ("#6b6555", "#77725f", "#777"),
    "gold": ("#b87400", "#f3bf4b", "#000"),
    "reach": ("#fffef2", "#93ad7f", "#999"),
    "reach-line": ("#33632a", "#b9e0a2", "#000"),
    "danger": ("#d0240f", "#ff8069", "#000"),
    "open": ("#dfdcae", "#343d2e", "#fff"),
    "open-mark": ("#bdbd85", "#48543d", "#fff"),
    "road": ("#e0c696", "#61533a", "#eee"),
    "road-mark": ("#b4955f", "#87744f", "#888"),
    "rough": ("#cdc094", "#4a4633", "#fff"),
    "rough-mark": ("#8f7f53", "#837a58", "#555"),
    "marsh": ("#b5c9a8", "#2f4a43", "#fff"),
    "marsh-mark": ("#587f6b", "#60907f", "#555"),
    "shallows": ("#b9d8d8", "#31565f", "#f3f3f3"),
    "shallows-mark": ("#6ca3b1", "#5d8e99", "#666"),
    "water": ("#8ab8cf", "#1f3c55", "#ddd"),
    "water-mark": ("#5289a9", "#467095", "#555"),
    "woods": ("#9db97c", "#223c25", "#e8e8e8"),
    "woods-mark": ("#4c7040", "#54834f", "#444"),
    "crown": ("#7ba25f", "#2f5532", "#fff"),
    "hedge": ("#6f9757", "#27482b", "#ccc"),
    "hedge-mark": ("#3f6336", "#54834f", "#444"),
    "wall": ("#bdb7a8", "#62615b", "#ddd"),
    "wall-mark": ("#666054", "#27272a", "#222"),
    "building": ("#c4a183", "#6a5142", "#fff"),
    "building-mark": ("#73523b", "#a4846c", "#222"),
    "hill": ("#dcc385", "#574c2f", "#f5f5f5"),
    "hill-mark": ("#a4823f", "#94814b", "#666"),
    "rock": ("#a5a095", "#45464a", "#bbb"),
    "rock-mark": ("#555149", "#898a90", "#222"),
}
_INKED = (Theme.LIGHT, Theme.DARK, Theme.PRINT)
"""In the order of each colour's three values."""
_EACH_LOOK = """.map .look-LOOK { fill: url(#look-LOOK); stroke: var(--LOOK-mark); }
.map .tile-LOOK rect { fill: var(--LOOK); }
.map .tile-LOOK path { stroke: var(--LOOK-mark); }
"""


@cache
def stylesheet(theme: Theme) -> str:
    css = "".join(_EACH_LOOK.replace("LOOK", look) for look in Look)
    css += files(__package__).joinpath("map.css").read_text(encoding="utf-8")
    if theme in _INKED:
        column = _INKED.index(theme)
        return re.sub(r"var\(--([\w-]+)\)", lambda found: _COLOURS[found[1]][column], css)
    light, dark = (
        " ".join(f"--map-{name}: {inks[column]};" for name, inks in _COLOURS.items())
        for column in (0, 1)
    )
    palettes = f':root {{ {light} }}\n:root[data-theme="dark"] {{ {dark} }}\n'
    return palettes + css.replace("var(--", "var(--map-")
