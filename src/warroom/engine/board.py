"""The ground of a battle, which play never changes, and the names of places on it."""

import re
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from warroom.images import Image, read_image
from warroom.text.parsing import tidy
from warroom.text.wording import quoted

Point = tuple[int, int]
"""From the top left: a cell's column and row, or tenths of a millimetre on a measured table."""

INCH = 254
CENTIMETRE = 100
LEAST_SCALE = 0.1

_CELL = re.compile(r"([a-z]{1,2}) ?-?(\d{1,3})", re.ASCII)
_NUMBER = r"(-?\d{1,6}(?:\.\d{0,9})?|-?\.\d{1,9}) ?(\"|in|cm)?"
_PAIR = re.compile(rf"[(\[]? ?{_NUMBER} ?[,; x] ?{_NUMBER} ?[)\]]?", re.ASCII)


class Layout(StrEnum):
    """Hexes are named for the lines that are shifted by half a cell, counting from 0."""

    SQUARES = "squares"
    HEXES_ODD_ROWS = "hexes, odd rows"
    HEXES_EVEN_ROWS = "hexes, even rows"
    HEXES_ODD_COLUMNS = "hexes, odd columns"
    HEXES_EVEN_COLUMNS = "hexes, even columns"
    INCHES = "inches"
    CENTIMETRES = "centimetres"

    @property
    def measure(self) -> int:
        """The length of an inch or a centimetre on a measured table; 0 for cells."""
        return {Layout.INCHES: INCH, Layout.CENTIMETRES: CENTIMETRE}.get(self, 0)

    def spot(self, point: Point) -> str:
        """A place as people name it: "F7", or "12.5,30". `point` reads it back exactly."""
        if self.measure:
            return ",".join(f"{round(each / self.measure, 3):g}" for each in point)
        return f"{column_name(point[0])}{point[1] + 1}"

    def point(self, spot: object) -> Point:
        """Raises ValueError if it names no place. It may still lie off the board."""
        text = tidy(str(spot)).casefold()
        if not self.measure:
            if not (cell := _CELL.fullmatch(text)):
                raise ValueError(f"{quoted(spot)} is not a cell. Write its column and row, as F7.")
            return _column(cell[1]), int(cell[2]) - 1
        if not (pair := _PAIR.fullmatch(text)):
            raise ValueError(f"{quoted(spot)} is not a place. Write across and down, as 12,30.")
        lengths = {'"': INCH, "in": INCH, "cm": CENTIMETRE, None: self.measure}
        return round(float(pair[1]) * lengths[pair[2]]), round(float(pair[3]) * lengths[pair[4]])


def column_name(column: int) -> str:
    """A to Z, then AA."""
    first, last = divmod(column, 26)
    return (chr(ord("A") + first - 1) if first > 0 else "") + chr(ord("A") + last)


def _column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("a") + 1
    return number - 1


class Look(StrEnum):
    """How a kind of terrain is drawn. What it does is the rule set's business."""

    OPEN = "open"
    ROAD = "road"
    ROUGH = "rough"
    MARSH = "marsh"
    SHALLOWS = "shallows"
    WATER = "water"
    WOODS = "woods"
    HEDGE = "hedge"
    WALL = "wall"
    BUILDING = "building"
    HILL = "hill"
    ROCK = "rock"


class Terrain(Struct, frozen=True):
    mark: str
    """One character, which stands for it in `Board.rows` and in a terminal."""
    name: str
    look: Look
    effect: str
    """For the map's key, such as "double cost, cover"."""


class Patch(Struct, frozen=True):
    """An area of one terrain on a measured table."""

    mark: str
    outline: tuple[Point, ...]
    name: str = ""


class Backdrop(Struct, frozen=True):
    """A picture under the terrain. No rule reads it."""

    image: Image
    scale: Annotated[float, Meta(ge=LEAST_SCALE)] | None = None
    """Pixels to a cell, an inch or a centimetre; None makes it as wide as the board."""
    offset: tuple[float, float] = (0, 0)
    """The pixel at the board's top left corner."""

    def __post_init__(self) -> None:
        found, claimed = read_image(self.image.data), self.image
        if found.media != claimed.media or claimed.size not in (found.size, found.size[::-1]):
            raise ValueError("The backdrop is not the picture that it claims to be")
        # A stored battle may have a turned picture's width and height the other way round.
        force_setattr(self, "image", found)


class Board(Struct, frozen=True, omit_defaults=True):
    layout: Layout
    size: Point
    terrains: tuple[Terrain, ...]
    rows: tuple[str, ...] = ()
    """Each cell's mark."""
    patches: tuple[Patch, ...] = ()
    backdrop: Backdrop | None = None
