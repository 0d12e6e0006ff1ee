"""Where on the field something happened, in words."""

from math import dist

from warroom.engine.board import Board, Point
from warroom.engine.picture import Marking, Picture

NEAR = 0.12
"""As a share of the field's longer side."""


def place(board: Board, picture: Picture, at: Point) -> str:
    """Names a point by a nearby objective or feature, or else by the compass."""
    landmarks = [
        *((each.label, each.points) for each in picture.areas if each.marking is Marking.OBJECTIVE),
        *((each.name, each.outline) for each in board.patches),
    ]
    away, name = min(
        ((dist(at, each), name) for name, points in landmarks if name for each in points),
        default=(0, ""),
    )
    if name and away <= NEAR * max(board.size):
        name = name.partition(" (")[0].partition(",")[0]
        return f"near {'t' + name[1:] if name.startswith('The ') else name}"
    across, down = (min(2, max(0, 3 * at[axis] // board.size[axis])) for axis in (0, 1))
    quarter = ("north", "", "south")[down] + ("west", "", "east")[across]
    return f"in the {quarter or 'centre'}"
