"""The reports and cards that are written in a worker."""

from typing import Literal

from msgspec import Struct

from warroom.engine.seats import Seat
from warroom.files import cards, reports
from warroom.play.battle import Battle


class DiscordReport(Struct, frozen=True):
    title: str
    edition: str
    messages: list[str]


def report(battle: Battle, seat: Seat, title: str, kind: Literal["page", "html", "md"]) -> bytes:
    """A "page" links to its style sheet, and "html" holds it."""
    told = reports.tell(battle, seat, title)
    if kind == "md":
        return reports.to_markdown(told).encode()
    return (
        reports.to_html(told, "report.css") if kind == "page" else reports.to_html(told)
    ).encode()


def discord_report(battle: Battle, seat: Seat, title: str) -> DiscordReport:
    told = reports.tell(battle, seat, title)
    return DiscordReport(told.title, told.edition, reports.to_discord(told))


def cards_page(battle: Battle, seat: Seat, only: cards.Part | None) -> bytes:
    return cards.to_html(battle, seat, [only] if only else [], "cards.css").encode()
