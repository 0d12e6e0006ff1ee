"""What a report is made of. All of its text is plain: each format escapes it in its own way."""

from msgspec import Struct

from warroom.analysis.review import Standing
from warroom.engine.board import Board
from warroom.engine.liveries import USUAL, Liveries
from warroom.engine.picture import Picture
from warroom.engine.seats import Side


class Passage(Struct, frozen=True):
    text: str
    strong: bool = False
    secret: bool = False
    """Not every seat was shown it."""


class Heading(Struct, frozen=True):
    text: str
    level: int = 2
    side: Side | None = None


class Paragraph(Struct, frozen=True):
    passages: tuple[Passage, ...]
    aside: bool = False
    """It sums up or comments, rather than tells."""


class Bullets(Struct, frozen=True):
    entries: tuple[Paragraph, ...]
    numbered: bool = False


class Table(Struct, frozen=True):
    """The first cell of a row names it."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Map(Struct, frozen=True):
    board: Board
    picture: Picture
    caption: str
    keyed: bool = False
    before: Picture | None = None
    """Arrows show the moves since this."""


class Chart(Struct, frozen=True):
    standings: tuple[Standing, ...]
    marked: tuple[int, ...]
    caption: str


Block = Heading | Paragraph | Bullets | Table | Map | Chart


class Report(Struct, frozen=True):
    title: str
    edition: str
    sides: tuple[str, ...]
    result: str
    """A sentence: the outcome, or where an unfinished battle stands."""
    about: dict[str, str | int | list[str] | None]
    """The facts by which a note is filed."""
    blocks: tuple[Block, ...]
    credit: str
    liveries: Liveries = USUAL

    @property
    def has_secrets(self) -> bool:
        lists = (each.entries if isinstance(each, Bullets) else (each,) for each in self.blocks)
        paragraphs = (each for found in lists for each in found if isinstance(each, Paragraph))
        return any(passage.secret for each in paragraphs for passage in each.passages)


def aside(text: str) -> Paragraph:
    return Paragraph((Passage(text),), aside=True)
