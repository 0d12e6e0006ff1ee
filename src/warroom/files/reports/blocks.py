"""What a report is made of. All of its text is plain: each format escapes it in its own way."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from warroom.analysis.review import Standing
from warroom.engine.board import Board, Point
from warroom.engine.display.liveries import USUAL, Liveries, Livery
from warroom.engine.picture import Picture
from warroom.engine.seats import Seat, Side

if TYPE_CHECKING:
    from warroom.campaign.scenario.model import Campaign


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
    liveries: Liveries | None = None
    """Its own, for a battle within a war's report."""


class RegionMap(Struct, frozen=True):
    campaign: "Campaign"
    picture: Picture
    caption: str
    fog: bool
    battles: tuple[Point, ...] = ()


class Chart(Struct, frozen=True):
    standings: tuple[Standing, ...]
    marked: tuple[int, ...]
    caption: str


Block = Heading | Paragraph | Bullets | Table | Map | RegionMap | Chart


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
    factions: tuple[Livery, ...] = ()
    """In a war's report, the liveries of all its sides."""

    @property
    def has_secrets(self) -> bool:
        lists = (each.entries if isinstance(each, Bullets) else (each,) for each in self.blocks)
        paragraphs = (each for found in lists for each in found if isinstance(each, Paragraph))
        return any(passage.secret for each in paragraphs for passage in each.passages)


def edition(seat: Seat, sides: Sequence[str]) -> str:
    if seat.side is not None:
        return f"As {sides[seat.side]} saw it"
    return "The GM's edition" if seat is Seat.GM else "The players' edition"


def aside(text: str) -> Paragraph:
    return Paragraph((Passage(text),), aside=True)
