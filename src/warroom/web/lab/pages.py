"""The lab's page: a form, and beside it one playtest's findings."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup

from warroom.analysis.odds import Ending
from warroom.analysis.playtests import change_wording, key_wording, wording
from warroom.analysis.playtests.findings import Cell
from warroom.analysis.playtests.study import Results
from warroom.app.playtests import Lab
from warroom.bots.opponents import DRILL
from warroom.engine.events import Outcome
from warroom.engine.scenario import CAMPAIGN
from warroom.files import documents, house_rules, playtests, scenarios
from warroom.files.embedded_pictures import key_in
from warroom.files.scenarios import without_defaults
from warroom.files.text import reject
from warroom.library.documents import Document
from warroom.web.access import GM
from warroom.web.api.catalogue import installed_bots, installed_rules
from warroom.web.api.replies import FileName, reply
from warroom.web.lab.api import Found, InLab, listed, present, state, states
from warroom.web.services import Services
from warroom.web.templating import embedded, page

router = APIRouter(prefix="/lab", include_in_schema=False)


@router.get("")
def open_lab(services: GM, lab: InLab) -> Response:
    """The script reads `?example=`, `?battle=` and `?draft=`."""
    return _whole(services, lab, None)


@router.post("/upload")
async def upload(request: Request, _: GM, name: FileName = "The file") -> Response:
    scenario = await run_in_threadpool(scenarios.parse, await request.body(), name)
    return reply(without_defaults(scenario))


@router.post("/compared")
async def upload_compared(request: Request, _: GM, name: FileName = "The file") -> Response:
    """A file of house rules or another scenario, as a playtest's request takes it."""
    return reply(await run_in_threadpool(_compared, await request.body(), name))


def _compared(source: bytes, name: str) -> dict[str, object]:
    if key_in(documents.parse(source, name, _unheard).data, "sides"):
        return {"against": {"scenario": without_defaults(scenarios.parse(source, name))}}
    if not (stated := house_rules.read(source, name, _unheard)):
        reject(name, "It has no house rules to compare. Add one.")
    return {"compare": [rule for rule, _ in stated]}


def _unheard(note: str) -> None:
    """A reader's notes on how it took a file are for the editor and `warroom check`."""


@router.get("/findings")
def findings(
    lab: InLab, playtest: Annotated[str, Query(alias="id")] = "", cell: int | None = None
) -> Response:
    run = present(listed(lab, playtest)) if playtest else None
    return page("lab/findings.html", **_findings(lab, run, cell))


@router.get("/{playtest}")
def open_playtest(services: GM, lab: InLab, run: Found) -> Response:
    return _whole(services, lab, run)


def _whole(services: Services, lab: Lab, run: Document | None) -> Response:
    plan = lab.findings(run.id).form if run else None
    return page(
        "lab/lab.html",
        rule_sets=installed_rules(),
        bots=installed_bots(),
        usual_bot=DRILL.name,
        drafts=[each for each in services.library.scenarios.listed() if CAMPAIGN not in each.about],
        battles=[each for each in services.library.battles() if each.rules != CAMPAIGN],
        start=embedded(plan=plan, id=run and str(run.id)),
        **_findings(lab, run, None),
    )


def _findings(lab: Lab, run: Document | None, chosen: int | None) -> dict[str, Any]:
    """Until a cell is chosen, the one shown in full is the only one, or the nearest to even."""
    runs = {"runs": states(lab), "deleted": lab.kept.listed(deleted=True)}
    now = state(lab, run) if run else None
    if not now or not (results := now.results):
        return {**runs, "run": None}
    cells = results.cells
    if chosen is None or not 0 <= chosen < len(cells):
        only = 0 if len(cells) == 1 else None
        chosen = results.balance.cell if results.balance else only
    return {
        **runs,
        "run": now,
        "liveries": run and lab.progress(run.id).liveries,
        "results": results,
        "chosen": chosen,
        "chart": Markup(playtests.chart(results)) if _points_on_a_scale(results) > 1 else None,
        "wording": wording,
        "change_wording": change_wording,
        "key_wording": key_wording,
        "ending": _ending,
    }


def _points_on_a_scale(results: Results) -> int:
    if results.series:
        return len(wording.trials(results.series)) if results.series.unit else 0
    return sum(wording.position(each) is not None for each in results.cells if each.games)


def _ending(cell: Cell, ending: Ending) -> tuple[int | None, str]:
    """The winner, and the ending as a sentence."""
    first, second = cell.scores
    winner = None if ending.winner is None else (first, second).index(ending.winner)
    return winner, Outcome(winner, ending.reason).sentence((first, second))
