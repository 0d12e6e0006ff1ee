"""The papers of a battle. A seat gets only what it knows, even when the battle is over."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from warroom.analysis.pool import Lane
from warroom.app.jobs import report_tasks
from warroom.app.kept_armies import keep_army
from warroom.armies.accounts import fielding_of
from warroom.armies.hooks import FieldsArmies
from warroom.engine.errors import BadInput
from warroom.engine.scenario import NamedSide
from warroom.engine.seats import SIDES, Seat, Side
from warroom.files import cards, fates, scenarios, set_up, survivors
from warroom.files.armies import fielded
from warroom.files.printing import file_stem
from warroom.files.reports.page import REPORT
from warroom.files.rosters import writing
from warroom.play.battle import Battle
from warroom.web.access import GM, SeatAccess, Seated
from warroom.web.armies.battles import battle_page
from warroom.web.editor.army_drafts import battle_draft
from warroom.web.editor.backdrops import draft_for_page
from warroom.web.editor.drafts import Draft
from warroom.web.editor.scenario_pages import editor_page
from warroom.web.services import Services
from warroom.web.templating import page
from warroom.web.waiting import waiting

T = TypeVar("T")

router = APIRouter(prefix="/battles/{battle}/{seat}/papers")

SideNumber = Annotated[int, Query(ge=1, le=2)]
Worn = Annotated[int | None, Query(ge=1, le=2)]
"""The one side that brings its survivors; left out, both do."""


@dataclass(frozen=True)
class ReportAccess:
    at: SeatAccess
    request: Request
    over: bool
    """The battle has ended."""
    is_war: bool

    @property
    def knows_all(self) -> bool:
        return self.at.seat is Seat.GM or (self.at.gm and self.over)

    @property
    def editions(self) -> list[Seat]:
        """The fullest first."""
        if self.knows_all:
            return [Seat.GM, Seat.AUDIENCE, *map(Seat.of, range(len(self.at.live.sides)))]
        return [*dict.fromkeys([self.at.seat, Seat.AUDIENCE])]

    @property
    def subject(self) -> tuple[str, report_tasks.Kept]:
        """A report's title, and where its battle is kept."""
        live = self.at.live
        return live.name, (live.library.folder, live.number)

    def edition(self, asked: Seat | None) -> Seat:
        if asked and asked not in self.editions:
            raise HTTPException(403, "That edition holds secrets that are not this seat's.")
        return asked or self.editions[0]

    async def write(self, task: Callable[..., T], edition: Seat | None, *given: Hashable) -> T:
        """In a worker, so that play need not wait, and once for all who ask for the same."""
        async with waiting(self.request, heavy=True):
            return await self.at.live.jobs.run(Lane.REPORTS, task, self.edition(edition), *given)

    def download(self, data: str | bytes, ending: str, media_type: str) -> Response:
        name = quote(f"{file_stem(self.at.live.name)}-{ending}")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(data, 200, headers, media_type)


def _access(request: Request, at: Seated) -> ReportAccess:
    with at.reading() as battle:
        return ReportAccess(at, request, bool(battle.outcome), battle.is_war)


Reports = Annotated[ReportAccess, Depends(_access)]


def _battle_access(access: Reports) -> ReportAccess:
    if access.is_war:
        raise HTTPException(404, "A war has no cards or survivors. Open one of its battles.")
    return access


BattleReports = Annotated[ReportAccess, Depends(_battle_access)]


def _gm_access(access: BattleReports) -> ReportAccess:
    if not access.knows_all:
        raise HTTPException(403, "The survivors are mustered from the GM's seat.")
    return access


GmReports = Annotated[ReportAccess, Depends(_gm_access)]


@router.get("")
def index(access: Reports, kept: bool = False) -> Response:
    with access.at.reading() as battle:
        if battle.is_war:
            return page("reports/index.html", access=access, battle=battle)
        in_people = fates.in_people(battle.position()) if access.knows_all else None
        standing = survivors.standing_sides(battle) if access.knows_all else []
        names = battle.record.header.sides if access.knows_all else ()
        notes = [_gone(name) for side, name in enumerate(names) if side not in standing]
        try:
            if access.knows_all and not in_people:
                notes += survivors.sequel(battle, standing).notes
        except BadInput as error:
            notes += map(str, error.problems)
        return page(
            "reports/index.html",
            access=access,
            battle=battle,
            standing=standing,
            notes=notes,
            in_people=in_people,
            fields_armies=isinstance(battle.rules, FieldsArmies),
            has_set_up=set_up.has_sheet(battle),
            kept=kept,
        )


@router.get("/{name}.css")
def styles(at: Seated, name: Literal["report", "cards", "set-up"]) -> Response:
    """The table allows no page to hold its own."""
    template = {"report": REPORT, "cards": cards.CARDS, "set-up": set_up.SET_UP}[name]
    return Response(template.styles(at.live.liveries), media_type="text/css")


@router.get("/report")
async def read_report(access: Reports, edition: Seat | None = None) -> Response:
    return HTMLResponse(await access.write(report_tasks.report, edition, *access.subject, "page"))


@router.get("/report.{kind}")
async def download_report(
    access: Reports, kind: Literal["html", "md"], edition: Seat | None = None
) -> Response:
    seat = access.edition(edition)
    report = await access.write(report_tasks.report, seat, *access.subject, kind)
    ending = f"{'players' if seat is Seat.AUDIENCE else seat}.{kind}"
    return access.download(report, ending, "text/markdown" if kind == "md" else "text/html")


@router.get("/discord")
async def discord(access: Reports, edition: Seat | None = None) -> Response:
    report = await access.write(report_tasks.discord_report, edition, *access.subject)
    return page("reports/discord.html", access=access, report=report, messages=report.messages)


@router.get("/cards")
async def print_cards(
    access: BattleReports, edition: Seat | None = None, only: cards.Part | None = None
) -> Response:
    return HTMLResponse(await access.write(report_tasks.cards_page, edition, only))


@router.get("/set-up")
async def print_set_up(access: BattleReports, edition: Seat | None = None) -> Response:
    return HTMLResponse(await access.write(report_tasks.set_up_page, edition))


@router.get("/survivors.{kind}")
def download_roster(access: GmReports, kind: Literal["csv", "xlsx"], side: SideNumber) -> Response:
    with access.at.reading() as battle:
        header = battle.record.header
        if fielding_of(battle.rules):
            army, _ = survivors.regiments(battle, side - 1)
            roster = writing.dump(scenarios.regiment_rows(army), None, kind)
        else:
            roster = writing.dump(survivors.roster(battle, side - 1), header.rules, kind)
    ending = f"{file_stem(header.sides[side - 1])}.{kind}"
    return access.download(roster, ending, "application/octet-stream")


@router.post("/armies")
def keep_survivors(access: GmReports, services: GM, side: SideNumber) -> Response:
    with access.at.reading() as battle:
        keep_army(services.library, battle, side - 1, access.at.live.name)
    return RedirectResponse(f"{access.at.url}/papers?kept=true#survivors", 303)


@router.get("/sequel.yaml")
def download_sequel(access: GmReports, side: Worn = None) -> Response:
    with access.at.reading() as battle:
        sequel = survivors.sequel(battle, [side - 1] if side else SIDES)
    return access.download(scenarios.to_yaml(sequel.scenario), "next.yaml", "application/yaml")


@router.get("/sequel")
def edit_sequel(
    access: GmReports, services: GM, side: Worn = None, armies: bool = False
) -> Response:
    """The survivors go on as regiments if `armies` asks it, or if they came to the battle so."""
    with access.at.reading() as battle:
        if armies or fielding_of(battle.rules):
            draft, notes = _next_armies(battle, [side - 1] if side else SIDES)
            return battle_page(services, draft, access.at.live.number, notes)
        draft, notes = _next_units(services, battle, [side - 1] if side else SIDES)
    return editor_page(draft, access.at.live.number, notes)


def _next_units(
    services: Services, battle: Battle, worn: Sequence[Side]
) -> tuple[Draft, list[str]]:
    """A side of which nothing is left keeps its name and its ground, and has no army."""
    standing = survivors.standing_sides(battle)
    sequel = survivors.sequel(battle, [side for side in worn if side in standing])
    draft, notes = draft_for_page(services, sequel.scenario), [*sequel.notes]
    for side in (each for each in worn if each not in standing):
        stated = draft["sides"][side]
        named = {key: each for key, each in stated.items() if key in NamedSide.model_fields}
        draft["sides"][side] = fielded(sequel.scenario.rules, named, stated)
        notes.append(_gone(stated["name"]))
    return draft, notes


def _gone(side: str) -> str:
    return f"Nothing is left of {side}. Give that side a new army."


def _next_armies(battle: Battle, worn: Sequence[Side]) -> tuple[Draft, list[str]]:
    """A side of which nothing is left has no regiments, until the GM gives it new ones."""
    standing = survivors.standing_sides(battle)
    sequel = survivors.next_armies(battle, [side for side in worn if side in standing])
    draft, notes = battle_draft(sequel.scenario), [*sequel.notes]
    for side in (each for each in worn if each not in standing):
        gone = draft["sides"][side]
        gone["army"] = {"regiments": []}
        notes = [note for note in notes if not note.startswith(f"{gone['name']}: ")]
        notes.append(_gone(gone["name"]))
    return draft, notes
