"""The user's own picture, under the terrain."""

from math import sqrt

from warroom.engine.board import Board, Layout
from warroom.files.drawing import geometry
from warroom.files.drawing.geometry import HEX_STEP, HEX_WIDTH, IN_COLUMNS, PER_POINT, SQUARE
from warroom.files.drawing.markup import tag

_SQUASH = HEX_STEP / (HEX_WIDTH * sqrt(3) / 2)
"""A picture's hexes are regular, and a drawing's lines of them stand a little closer."""


def draw_backdrop(board: Board, address: str | None = None) -> str:
    """The backdrop as SVG: linked from `address` if there is one, and else embedded."""
    if not (backdrop := board.backdrop):
        return ""
    corner, step = geometry.extent(board.layout, board.size), _step(board.layout)
    width, height = backdrop.image.size
    scale = backdrop.scale or width * step.real / corner.real
    across, down = step.real / scale, step.imag / scale
    picture = tag(
        "image",
        href=address or backdrop.image.uri,
        x=-backdrop.offset[0] * across,
        y=-backdrop.offset[1] * down,
        width=width * across,
        height=height * down,
        preserveAspectRatio="none",
    )
    beneath = tag("rect", "look-open", width=corner.real, height=corner.imag)
    return tag("g", "backdrop", beneath + picture, clip_path="url(#bounds)")


def _step(layout: Layout) -> complex:
    """What `scale` pixels come to in the drawing, across and down."""
    if layout.measure or layout is Layout.SQUARES:
        return (layout.measure * PER_POINT or SQUARE) * (1 + 1j)
    step = HEX_WIDTH * complex(1, _SQUASH)
    return geometry.mirrored(step) if layout in IN_COLUMNS else step
