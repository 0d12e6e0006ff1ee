"""A sheet of characters to draw on, and the scene that is to be drawn."""

from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from warroom.engine.board import Board, Point
from warroom.engine.picture import Area, Counter


@dataclass(frozen=True)
class Scene:
    board: Board
    counters: tuple[Counter, ...]
    areas: tuple[Area, ...] = ()
    active: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    focus: Point | None = None
    """The middle of the window, where the whole board does not fit."""
    zoom: int = 0
    """Steps closer than usual. Below 0 it shows the whole board, however large."""

    @property
    def placed(self) -> list[tuple[Counter, Point]]:
        return [(each, each.at) for each in self.counters if each.at is not None]

    @property
    def middle(self) -> Point:
        """The focus, or else the active unit, or else the middle of the armies."""
        if self.focus:
            return self.focus
        active = [at for each, at in self.placed if each.id in self.active]
        points = active[:1] or [at for _, at in self.placed]
        if not points:
            return self.board.size[0] // 2, self.board.size[1] // 2
        return sum(x for x, _ in points) // len(points), sum(y for _, y in points) // len(points)


@dataclass(frozen=True)
class Drawing:
    lines: list[Text]
    counters: list[Counter]
    """Those within the window."""
    caption: str


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        """Whatever falls outside is dropped."""
        if 0 <= y < self.height:
            for column, character in enumerate(text, x):
                if 0 <= column < self.width:
                    self._rows[y][column] = character, style

    def tint(self, x: int, y: int, text: str, style: str) -> None:
        """Writes over open ground in `style`, and over other terrain in that terrain's colours."""
        if 0 <= y < self.height and 0 <= x < self.width:
            beneath = self._rows[y][x][1]
            self.write(x, y, text, f"bold {beneath}" if " on " in beneath else style)

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(
                    ("".join(character for character, _ in run), style)
                    for style, run in groupby(row, key=lambda cell: cell[1])
                ),
                no_wrap=True,
                overflow="crop",
            )
            for row in self._rows
        ]


def window(middle: int, length: int, whole: int) -> range:
    """At most `length` of `whole`, about the middle but never past an edge."""
    length = max(1, min(length, whole))
    start = max(0, min(middle - length // 2, whole - length))
    return range(start, start + length)
