"""What the API adds for a campaign. Its state, answers, acts and undo are those of any battle."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from warroom.analysis.odds import Odds
from warroom.analysis.pool import Lane
from warroom.app.jobs import bot_tasks
from warroom.app.wars import AwaitedBattle, day_questions, known_war
from warroom.armies.fields import Ground
from warroom.bots import opponents
from warroom.campaign.book import secrets
from warroom.campaign.book.state import Army
from warroom.campaign.book.war import War
from warroom.campaign.interface import outlook
from warroom.campaign.tactics.policies import fielded
from warroom.engine.board import Point
from warroom.engine.errors import Illegal, NotOpen
from warroom.engine.forms import Value
from warroom.engine.models import Name
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.files.drawing import Theme, regions
from warroom.web.access import SeatAccess
from warroom.web.api.analysis import OddsJobs
from warroom.web.api.play import STATE, Asking, state_reply
from warroom.web.api.replies import Body, gives, reply
from warroom.web.waiting import waiting
from warroom.web.war.access import AsGm, AtWar, battle_sites, find_battle, in_fog, known_battles

router = APIRouter(prefix="/api/battles/{battle}/{seat}/war", tags=["campaigns"])

MOST_WAYPOINTS = 20

Hex = Annotated[str, Query(max_length=200, description="A place or a hex.")]


class CarryingOn(Body):
    day: int | None = None
    """The day that is meant. If it has passed, the request is refused, as a second click is."""
    run: bool = True
    """Quiet days then pass unasked, until there is news. False asks again the next morning."""


class Opening(Asking):
    rules: Name | None = None
    """By default, the war's."""
    ground: Ground | None = None
    """By default, that of the hex."""


class Awaited(Struct, frozen=True):
    """A battle that the day waits for."""

    question: str
    at: str
    sides: tuple[str, ...]
    battle: int | None
    """Its number in the library, once it is opened."""
    outcome: str | None
    result: dict[str, Value] | None
    """For the GM, once it is over: the answer to `question`, to correct if need be."""


def awaited(at: SeatAccess, each: AwaitedBattle) -> Awaited:
    library, number, result = at.live.library, at.live.number, None
    listing, encounter = each.listing(library, number), each.choice.encounter
    if at.gm and listing and listing.outcome:
        with suppress(NotOpen):  # Its end may have been undone just now.
            result = dict(each.result(library, number))
    return Awaited(
        each.question.id,
        each.choice.war.setting.where(encounter.at),
        tuple(at.live.sides[side] for side in encounter.factions),
        listing.id if listing else None,
        listing.outcome if listing else None,
        result,
    )


@router.get("/map.svg", response_class=Response)
def whole_map(at: AtWar, theme: Theme = Theme.LIGHT) -> Response:
    """The map as the seat knows it, with its styles, as a file."""
    with at.reading() as war:
        campaign, picture = known_war(war, at.seat).setting.campaign, war.view(at.seat).picture
        fog, battles = in_fog(war, at.seat), battle_sites(at, war)
    drawn = regions.draw_region(campaign, picture, theme, fog=fog, battles=battles)
    headers = {"Content-Disposition": 'attachment; filename="map.svg"'}
    return Response(drawn, 200, headers, "image/svg+xml")


def _own_army(at: SeatAccess, war: War, key: str) -> Army:
    if (army := war.armies.get(key)) is None or at.seat not in (Seat.GM, Seat.of(army.faction)):
        raise NotOpen("This seat has no such army.")
    return army


def _hex(war: War, name: str, field: str) -> Point:
    try:
        return war.setting.campaign.hex(name)
    except ValueError as error:
        raise Illegal(str(error), field) from None


@router.get("/marches", responses=gives(list[outlook.March]))
def list_marches(
    at: AtWar,
    army: str,
    to: Hex,
    via: Annotated[list[str] | None, Query(max_length=MOST_WAYPOINTS)] = None,
) -> Response:
    """The ways for an army to get there, each with its route, its day and the food left."""
    with at.reading() as battle:
        war = known_war(battle, at.seat)
        waypoints = [_hex(war, each, "via") for each in via or ()]
        return reply(outlook.marches(war, _own_army(at, war, army), _hex(war, to, "to"), waypoints))


def _battle_foreseen(at: SeatAccess, key: str, where: str) -> Scenario:
    with at.reading() as battle:
        war = known_war(battle, at.seat)
        if in_fog(battle, at.seat):
            war = War(war.setting, secrets.imagined(war.state, at.seat.side))
        return fielded(outlook.battle_at(war, _own_army(at, war, key), _hex(war, where, "to")))


@router.get("/odds", responses=gives(Odds))
async def battle_odds(
    request: Request, at: AtWar, service: OddsJobs, army: str, to: Hex
) -> Response:
    """Of the army against the enemy there, whom a faction takes to be as it was sighted."""
    scenario = await run_in_threadpool(_battle_foreseen, at, army, to)
    async with waiting(request, heavy=True):
        return reply(await service.scenario_odds(scenario))


@router.post("/carry-on", responses=STATE)
def carry_on(at: AtWar, asked: CarryingOn) -> Response:
    """Ends the morning's orders of the seat's faction or, for the GM, of all without a link."""
    if at.player or at.seat is Seat.AUDIENCE:
        raise HTTPException(403, "Whoever commands the faction lets the day pass.")
    with at.live.step() as war:
        control = at.live.control
        if asked.day not in (None, known_war(war, at.seat).day):
            raise NotOpen("That day has passed. Look at the table again.")
        here = [seat for seat in control.people(war.sides) if seat not in control.links]
        seats = here if at.seat is Seat.GM else [at.seat]
        for question in day_questions(war.questions(at.seat)):
            if question.seat in seats:
                at.role.answer(war, question.id, "")
        others = tuple(seat for seat in control.routine if seat not in seats)
        at.live.seat_players(replace(control, routine=(*others, *seats * asked.run)))
    return state_reply(at)


@router.get("/battles", responses=gives(list[Awaited]))
def list_awaited(at: AtWar) -> Response:
    """The battles that the day waits for, of those that the seat knows of."""
    with at.reading() as war:
        return reply([awaited(at, each) for each in known_battles(at, war)])


@router.post("/battles", status_code=201, responses=gives(Awaited, 201))
def open_battle(at: AsGm, opening: Opening) -> Response:
    """Adds a battle to the library, with the war's bots and players in their seats."""
    with at.reading() as war:
        each, live = find_battle(at, war, opening.question), at.live
        each.open(
            live.library, live.number, live.control, each.scenario(opening.rules, opening.ground)
        )
        opened = awaited(at, each)
    live.announce()
    return reply(opened, 201)


@router.post("/result", responses=STATE)
def apply_result(at: AsGm, asked: Asking) -> Response:
    """Takes a finished battle's result as it is. To correct it, answer the question instead."""
    with at.live.step() as war:
        result = find_battle(at, war, asked.question).result(at.live.library, at.live.number)
        at.role.answer(war, asked.question, result)
    return state_reply(at)


@router.post("/bots", responses=STATE)
async def leave_to_bots(request: Request, at: AsGm, asked: Asking) -> Response:
    """Has the bots fight a battle from its start, and takes their result."""

    def check() -> None:
        with at.reading() as war:
            find_battle(at, war, asked.question)

    def give(result: object) -> Response:
        with at.live.step() as war:
            at.role.answer(war, asked.question, result)
        return state_reply(at)

    await run_in_threadpool(check)
    async with waiting(request, heavy=True):
        task = bot_tasks.decide
        fought = await at.live.jobs.run(Lane.DECISIONS, task, asked.question, opponents.DRILL.name)
    return await run_in_threadpool(give, fought.value)
