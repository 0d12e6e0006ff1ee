"""Playtests, for the GM."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from warroom.analysis.playtests.study import Results
from warroom.app.playtests import Lab, Run, Stage
from warroom.engine.errors import BadInput, Malformed
from warroom.files import playtests
from warroom.library.store import Listing
from warroom.web.access import GM
from warroom.web.api.replies import gives, reply
from warroom.web.lab import suggestions
from warroom.web.lab.plans import Plan, Subject
from warroom.web.waiting import wait_while, waiting

router = APIRouter(prefix="/api/playtests", tags=["playtests"])


async def _lab(request: Request, _: GM) -> Lab:
    lab: Lab = request.app.state.lab
    return lab


InLab = Annotated[Lab, Depends(_lab)]


async def _run(lab: InLab, playtest: str) -> Run:
    return lab.run(playtest)


Found = Annotated[Run, Depends(_run)]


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


def state(run: Run, results: bool = True) -> PlaytestState:
    """The stage is read first, so that one that has ended comes with all of its games."""
    test, stage = run.study.playtest, run.stage
    found = run.study.results() if results else None
    return PlaytestState(
        id=run.id,
        name=run.study.scenario.name,
        question=run.title,
        stage=stage,
        played=test.played,
        planned=test.planned,
        error=run.error,
        results=found,
    )


@router.post("/survey", responses=gives(suggestions.Survey))
def survey_scenario(request: Request, _: GM, subject: Subject) -> Response:
    """What can be asked of a scenario: its keys, their present values, and its units' prices."""
    return reply(suggestions.survey(subject.read(request)))


@router.post("", status_code=201, responses=gives(PlaytestState, 201))
def start_playtest(request: Request, lab: InLab, plan: Plan) -> Response:
    """Checks every cell, and replies at once. One playtest runs at a time, and three may wait."""
    scenario, asked = plan.read(request), plan.request()
    try:
        study = asked.study(scenario)
    except BadInput as error:  # Its paths lead into a varied scenario, not into this request.
        raise Malformed(str(error)) from None
    form = plan.model_dump(mode="json", exclude_none=True) | {"games": study.playtest.games}
    return reply(state(lab.start(asked.title, study, form), results=False), 201)


@router.get("", responses=gives(list[PlaytestState]))
def list_playtests(lab: InLab) -> Response:
    """The last 20 since the server started, the latest first."""
    return reply([state(run, results=False) for run in lab.runs()])


@router.get("/{playtest}", responses=gives(PlaytestState))
async def show_playtest(request: Request, run: Found, wait: bool = False) -> Response:
    """Progress and early estimates, or the findings. `wait` first waits up to 30 s for the end."""
    if wait:
        await wait_while(request, lambda: not run.ended.is_set())
    return reply(await run_in_threadpool(state, run))


@router.post("/{playtest}/stop", responses=gives(PlaytestState))
def stop_playtest(lab: InLab, run: Found) -> Response:
    """Keeps the games that are done."""
    lab.stop(run)
    return reply(state(run))


@router.delete("/{playtest}", status_code=204)
def forget_playtest(lab: InLab, run: Found) -> None:
    """Stops it, and drops its findings. Its replays stay in the library."""
    lab.forget(run)


@router.post("/{playtest}/cells/{cell}/replay", responses=gives(Listing))
async def replay_cell(
    request: Request, services: GM, lab: InLab, run: Found, cell: int
) -> Response:
    """Adds the typical game of a cell, by its place from 0, to the library as a finished battle."""
    async with waiting(request):
        number = await lab.replay(run, cell)
    return reply(await run_in_threadpool(services.library.listing, number))


@router.get("/{playtest}/findings.json", responses=gives(Results))
def download_json(run: Found) -> Response:
    """As `warroom playtest --json` prints."""
    return _download(run, reply(run.study.results()), "json")


@router.get("/{playtest}/findings.csv", response_class=Response)
def download_csv(run: Found) -> Response:
    """A row to each cell."""
    sheet = playtests.to_csv(run.study.results())
    return _download(run, Response(sheet, media_type="text/csv"), "csv")


@router.get("/{playtest}/chart.svg", response_class=Response)
def download_chart(run: Found) -> Response:
    """The first side's score: a line in its 95% band, or for two keys a heat map."""
    chart = playtests.chart(run.study.results())
    return _download(run, Response(chart, media_type="image/svg+xml"), "svg")


def _download(run: Run, response: Response, suffix: str) -> Response:
    response.headers["Content-Disposition"] = f'attachment; filename="playtest-{run.id}.{suffix}"'
    return response
