"""The papers of a battle. A seat gets only what it knows, even when the battle is over."""

from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from warroom.engine.battle import Battle
from warroom.engine.errors import BadInput
from warroom.engine.seats import SIDES, Seat
from warroom.files import cards, reports, scenarios, survivors
from warroom.files.printing import file_stem
from warroom.files.reports.page import REPORT
from warroom.files.rosters import writing
from warroom.library.veterans import keep_army
from warroom.web.access import GM, Seated, Sitting
from warroom.web.editor.backdrops import draft_for_page
from warroom.web.editor.scenario_pages import editor_page
from warroom.web.templating import page

router = APIRouter(prefix="/battles/{battle}/{seat}/papers")

SideNumber = Annotated[int, Query(ge=1, le=2)]
Worn = Annotated[int | None, Query(ge=1, le=2)]
"""The one side that brings its survivors; left out, both do."""


@dataclass(frozen=True)
class Desk:
    at: Sitting
    battle: Battle
    """A copy, so that play need not wait while a report is written."""

    @property
    def knows_all(self) -> bool:
        return self.at.seat is Seat.GM or (self.at.gm and bool(self.battle.outcome))

    @property
    def editions(self) -> list[Seat]:
        """The fullest first."""
        if self.knows_all:
            return [Seat.GM, Seat.AUDIENCE, Seat.SIDE1, Seat.SIDE2]
        return [*dict.fromkeys([self.at.seat, Seat.AUDIENCE])]

    def edition(self, asked: Seat | None) -> Seat:
        if asked and asked not in self.editions:
            raise HTTPException(403, "That edition holds secrets that are not this seat's.")
        return asked or self.editions[0]

    def report(self, edition: Seat | None) -> reports.Report:
        return reports.tell(self.battle, self.edition(edition), self.at.room.name)

    def download(self, data: str | bytes, ending: str, media_type: str) -> Response:
        name = quote(f"{file_stem(self.at.room.name)}-{ending}")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(data, 200, headers, media_type)


def _desk(at: Seated) -> Desk:
    with at.reading() as battle:
        entries = [*battle.record.entries]
    return Desk(at, Battle.resume(entries))


AtDesk = Annotated[Desk, Depends(_desk)]


def _gms_desk(desk: AtDesk) -> Desk:
    if not desk.knows_all:
        raise HTTPException(403, "The survivors are mustered from the GM's seat.")
    return desk


AtGmsDesk = Annotated[Desk, Depends(_gms_desk)]


@router.get("")
def papers(desk: AtDesk, kept: bool = False) -> Response:
    battle = desk.battle
    try:
        notes = survivors.sequel(battle).notes if desk.knows_all else ()
    except BadInput as error:
        notes = tuple(map(str, error.problems))
    standing = survivors.standing_sides(battle) if desk.knows_all else []
    return page("papers/papers.html", desk=desk, standing=standing, notes=notes, kept=kept)


@router.get("/{name}.css")
def styles(at: Seated, name: Literal["report", "cards"]) -> Response:
    """The table allows no page to hold its own."""
    return Response((REPORT if name == "report" else cards.CARDS).styles(), media_type="text/css")


@router.get("/report")
def read_report(desk: AtDesk, edition: Seat | None = None) -> Response:
    return HTMLResponse(reports.to_html(desk.report(edition), "report.css"))


@router.get("/report.{kind}")
def download_report(
    desk: AtDesk, kind: Literal["html", "md"], edition: Seat | None = None
) -> Response:
    report, seat = desk.report(edition), desk.edition(edition)
    ending = f"{'players' if seat is Seat.AUDIENCE else seat}.{kind}"
    if kind == "md":
        return desk.download(reports.to_markdown(report), ending, "text/markdown")
    return desk.download(reports.to_html(report), ending, "text/html")


@router.get("/discord")
def discord(desk: AtDesk, edition: Seat | None = None) -> Response:
    report = desk.report(edition)
    messages = reports.to_discord(report)
    return page("papers/discord.html", desk=desk, report=report, messages=messages)


@router.get("/cards")
def print_cards(
    desk: AtDesk, edition: Seat | None = None, only: cards.Part | None = None
) -> Response:
    parts = [only] if only else []
    return HTMLResponse(cards.to_html(desk.battle, desk.edition(edition), parts, "cards.css"))


@router.get("/survivors.{kind}")
def download_roster(desk: AtGmsDesk, kind: Literal["csv", "xlsx"], side: SideNumber) -> Response:
    header = desk.battle.record.header
    roster = writing.dump(survivors.roster(desk.battle, side - 1), header.rules, kind)
    ending = f"{file_stem(header.sides[side - 1])}.{kind}"
    return desk.download(roster, ending, "application/octet-stream")


@router.post("/armies")
def keep_survivors(desk: AtGmsDesk, hall: GM, side: SideNumber) -> Response:
    keep_army(hall.library, desk.battle, side - 1, desk.at.room.name)
    return RedirectResponse(f"{desk.at.url}/papers?kept=true#survivors", 303)


@router.get("/sequel.yaml")
def download_sequel(desk: AtGmsDesk, side: Worn = None) -> Response:
    sequel = survivors.sequel(desk.battle, [side - 1] if side else SIDES)
    return desk.download(scenarios.to_yaml(sequel.scenario), "next.yaml", "application/yaml")


@router.get("/sequel")
def edit_sequel(desk: AtGmsDesk, hall: GM, side: Worn = None) -> Response:
    sequel = survivors.sequel(desk.battle, [side - 1] if side else SIDES)
    return editor_page(draft_for_page(hall, sequel.scenario), desk.at.room.number, sequel.notes)
