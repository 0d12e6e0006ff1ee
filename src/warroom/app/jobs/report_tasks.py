"""The reports and cards that are written in a worker."""

from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from warroom.engine.seats import Seat
from warroom.files import cards, reports, set_up
from warroom.play.battle import Battle


class DiscordReport(Struct, frozen=True):
    title: str
    edition: str
    messages: list[str]


Kept = tuple[Path, int]
"""The library's folder, and the battle's number in it. A war's report finds its battles so."""


def _told(battle: Battle, seat: Seat, title: str, kept: Kept) -> reports.Report:
    if not battle.is_war:
        return reports.tell(battle, seat, title)
    from warroom.app.wars import played_battle

    return reports.tell(battle, seat, title, played=partial(played_battle, *kept))


def report(
    battle: Battle, seat: Seat, title: str, kept: Kept, kind: Literal["page", "html", "md"]
) -> bytes:
    """A "page" links to its style sheet, and "html" holds it."""
    told = _told(battle, seat, title, kept)
    if kind == "md":
        return reports.to_markdown(told).encode()
    return (
        reports.to_html(told, "report.css") if kind == "page" else reports.to_html(told)
    ).encode()


def discord_report(battle: Battle, seat: Seat, title: str, kept: Kept) -> DiscordReport:
    told = _told(battle, seat, title, kept)
    return DiscordReport(told.title, told.edition, reports.to_discord(told))


def set_up_page(battle: Battle, seat: Seat) -> bytes:
    return set_up.to_html(battle, seat, "set-up.css").encode()


def cards_page(battle: Battle, seat: Seat, only: cards.Part | None) -> bytes:
    return cards.to_html(battle, seat, [only] if only else [], "cards.css").encode()
