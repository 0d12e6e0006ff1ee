"""Maps as SVG: pure functions of a board and a picture, for the page, for reports and for print."""

from warroom.files.drawing.areas import draw_areas
from warroom.files.drawing.counters import draw_counter, front, token
from warroom.files.drawing.heraldry import arms, livery_classes
from warroom.files.drawing.labels import draw_labels
from warroom.files.drawing.maps import draw, standalone
from warroom.files.drawing.terrain import key, swatch
from warroom.files.drawing.themes import Theme, stylesheet

__all__ = [
    "Theme",
    "arms",
    "draw",
    "draw_areas",
    "draw_counter",
    "draw_labels",
    "front",
    "key",
    "livery_classes",
    "standalone",
    "stylesheet",
    "swatch",
    "token",
]
