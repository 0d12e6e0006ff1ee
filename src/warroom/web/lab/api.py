"""Playtests, for the GM."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from warroom.analysis.playtests.study import Results
from warroom.app.playtests import Lab, Stage
from warroom.engine.errors import BadInput, Malformed
from warroom.files import playtests
from warroom.files.scenarios import without_defaults
from warroom.library.documents import Document
from warroom.library.store import Listing, Missing
from warroom.web.access import GM
from warroom.web.api.battles import Change
from warroom.web.api.replies import gives, reply
from warroom.web.lab import suggestions
from warroom.web.lab.plans import Plan, Subject
from warroom.web.waiting import wait_while, waiting

router = APIRouter(prefix="/api/playtests", tags=["playtests"])


async def _lab(request: Request, _: GM) -> Lab:
    lab: Lab = request.app.state.lab
    return lab


InLab = Annotated[Lab, Depends(_lab)]


def listed(lab: InLab, playtest: str) -> Document:
    """Deleted or not."""
    if playtest.isdecimal() and len(playtest) < 20:
        return lab.kept.listing(int(playtest))
    raise Missing("There is no such playtest. The lab lists those that the library keeps.")


Listed = Annotated[Document, Depends(listed)]


def present(run: Listed) -> Document:
    if run.deleted:
        raise Missing("That playtest was deleted. Restore it from the list in the lab.")
    return run


Found = Annotated[Document, Depends(present)]


class PlaytestState(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    question: str
    stage: Stage
    played: int
    planned: int
    """A search for a balance or a price plans more games as it goes."""
    error: str = ""
    """Why it failed."""
    results: Results | None = None
    """What is known so far. The list of playtests leaves it out."""


def state(lab: Lab, run: Document, results: bool = True) -> PlaytestState:
    """The stage is read first, so that one that has ended comes with all of its games."""
    now = lab.progress(run.id)
    found = lab.results(run.id) if results else None
    played = sum(each.games for each in found.cells) if found else now.played
    return PlaytestState(
        str(run.id), run.title, now.question, now.stage, played, now.planned, now.error, found
    )


@router.post("/survey", responses=gives(suggestions.Survey))
def survey_scenario(request: Request, services: GM, subject: Subject) -> Response:
    """What can be asked of a scenario: its keys, their present values, and its units' prices."""
    kept = [each.title for each in services.library.house_rules.listed()]
    return reply(suggestions.survey(subject.read(request), kept))


@router.post("", status_code=201, responses=gives(PlaytestState, 201))
def start_playtest(request: Request, lab: InLab, plan: Plan) -> Response:
    """Checks every cell, and replies at once. One playtest runs at a time, and three may wait."""
    scenario, asked = plan.read(request), plan.request(request)
    try:
        study = asked.study(scenario)
    except BadInput as error:  # Its paths lead into a varied scenario, not into this request.
        raise Malformed(str(error)) from None
    form = plan.model_dump(mode="json", exclude_none=True) | {"games": study.playtest.games}
    if asked.against and plan.against and (plan.against.draft or plan.against.scenario):
        form["against"] = {"scenario": without_defaults(asked.against)}
    return reply(state(lab, lab.start(asked.title, study, form), results=False), 201)


@router.get("", responses=gives(list[PlaytestState]))
def list_playtests(lab: InLab, deleted: bool = False) -> Response:
    """The latest first."""
    return reply(states(lab, deleted))


def states(lab: Lab, deleted: bool = False) -> list[PlaytestState]:
    runs = sorted(lab.kept.listed(deleted), key=lambda run: -run.id)
    return [state(lab, run, results=False) for run in runs]


@router.get("/{playtest}", responses=gives(PlaytestState))
async def show_playtest(request: Request, lab: InLab, run: Found, wait: bool = False) -> Response:
    """Progress and early estimates, or the findings. `wait` first waits up to 30 s for the end."""
    if wait:
        await wait_while(request, lambda: lab.under_way(run.id))
    return reply(await run_in_threadpool(state, lab, run))


@router.post("/{playtest}/stop", responses=gives(PlaytestState))
def stop_playtest(lab: InLab, run: Found) -> Response:
    """Keeps the games that are done."""
    lab.stop(run.id)
    return reply(state(lab, run))


@router.delete("/{playtest}", status_code=204)
def forget_playtest(lab: InLab, run: Found) -> None:
    """Stops it, and moves it to the deleted ones. Its replays stay in the library."""
    lab.delete(run.id)


@router.patch("/{playtest}", responses=gives(PlaytestState))
def change_playtest(lab: InLab, run: Listed, change: Change) -> Response:
    """Renames, deletes or restores a playtest."""
    if change.name:
        lab.kept.rename(run.id, change.name)
    if change.deleted:
        lab.delete(run.id)
    elif change.deleted is not None:
        lab.kept.restore(run.id)
    return reply(state(lab, lab.kept.listing(run.id), results=False))


@router.post("/{playtest}/copy", status_code=201, responses=gives(PlaytestState, 201))
def copy_playtest(lab: InLab, run: Found) -> Response:
    """The copy has the games that have been played so far, and plays no more."""
    return reply(state(lab, lab.copy(run.id), results=False), 201)


@router.post("/{playtest}/cells/{cell}/replay", responses=gives(Listing))
async def replay_cell(
    request: Request, services: GM, lab: InLab, run: Found, cell: int
) -> Response:
    """Adds the typical game of a cell, by its place from 0, to the library as a finished battle."""
    async with waiting(request):
        number = await lab.replay(run.id, cell)
    return reply(await run_in_threadpool(services.library.listing, number))


@router.get("/{playtest}/findings.json", responses=gives(Results))
def download_json(lab: InLab, run: Found) -> Response:
    """As `warroom playtest --json` prints."""
    return _download(run, reply(lab.results(run.id)), "json")


@router.get("/{playtest}/findings.csv", response_class=Response)
def download_csv(lab: InLab, run: Found) -> Response:
    """A row to each cell, or in a comparison to each measure."""
    sheet = playtests.to_csv(lab.results(run.id))
    return _download(run, Response(sheet, media_type="text/csv"), "csv")


@router.get("/{playtest}/chart.svg", response_class=Response)
def download_chart(lab: InLab, run: Found) -> Response:
    """The first side's score: a line in its 95% band, or for two keys a heat map."""
    chart = playtests.chart(lab.results(run.id))
    return _download(run, Response(chart, media_type="image/svg+xml"), "svg")


def _download(run: Document, response: Response, suffix: str) -> Response:
    response.headers["Content-Disposition"] = f'attachment; filename="playtest-{run.id}.{suffix}"'
    return response
