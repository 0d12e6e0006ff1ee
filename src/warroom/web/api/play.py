"""Playing a battle from a seat. Every step replies with the seat's new state."""

from copy import deepcopy
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from warroom.analysis.pool import Lane
from warroom.app.advice import facing_in_words, in_words
from warroom.app.jobs import bot_tasks
from warroom.bots import opponents
from warroom.engine.errors import NotOpen
from warroom.engine.forms import Value, Values
from warroom.engine.picture import Fact
from warroom.play.entries import Kind
from warroom.play.live import Result
from warroom.play.players import Players
from warroom.play.questions import Question
from warroom.play.views import Line, Offer
from warroom.web import seat_state
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.replies import Body, gives, reply
from warroom.web.seat_state import State
from warroom.web.waiting import wait_while, waiting

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["play"])

STATE = gives(State)


async def _with_gm_powers(at: Seated) -> SeatAccess:
    if not at.gm:
        raise HTTPException(403, "Only the GM may do that.")
    return at


WithGmPowers = Annotated[SeatAccess, Depends(_with_gm_powers)]


class Asking(Body):
    question: str
    """The id of an open question."""


class Reply(Asking):
    value: Any = None
    """The form's values by name, or a bare value for its first field. For dice, null rolls them."""


class Acting(Body):
    key: str
    value: Any = None
    unit: str | None = None


class Overruling(Body):
    key: str
    value: Any


class Reroll(Body):
    key: str | None = None
    """By default, the last roll."""


class Advice(Struct, frozen=True):
    value: dict[str, Value]
    said: str
    """The value in words."""
    reason: str


class Rulings(Struct, frozen=True):
    results: list[Result]
    rolls: list[Question]


def state_reply(at: SeatAccess) -> Response:
    with at.reading() as battle:
        return reply(seat_state.state(at, battle))


@router.get("", responses=STATE)
async def show_state(request: Request, at: Seated, wait: bool = False) -> Response:
    """With `wait`, it first waits up to 30 seconds for dice and bots to finish playing."""
    if wait:
        await wait_while(request, lambda: at.live.busy)
    return await run_in_threadpool(state_reply, at)


@router.get("/log", responses=gives(list[Line]))
def show_log(at: Seated, start: Annotated[int, Query(ge=0)] = 0) -> Response:
    with at.reading() as battle:
        return reply(battle.log(at.seat)[start:])


@router.post("/answers", responses=STATE)
def answer(at: Seated, given: Reply) -> Response:
    """A question that is no longer open is refused with 409, so no answer applies twice."""
    with at.live.step() as battle:
        at.role.answer(battle, given.question, given.value)
    return state_reply(at)


@router.post("/outlook", responses=gives(list[Fact]))
def try_answer(at: Seated, given: Reply) -> Response:
    """What an answer is likely to bring, without giving it."""
    with at.reading() as battle:
        seat = at.role.answering(battle, given.question)
        facts = battle.outlook(seat, given.question, given.value)
        return reply([fact for fact in facts if fact.seen_by.admits(at.seat)])


def _open_decision(at: SeatAccess, asked: str) -> tuple[Question, Players | None]:
    with at.reading() as battle:
        ours = {each.id: each for each in battle.questions(at.role.answering(battle, asked))}
        question = ours.get(asked)
        if question is None or question.kind is Kind.DICE or not battle.gives_hints:
            raise NotOpen("That is not an open decision of this seat that a bot could make.")
        return question, deepcopy(battle.players) if battle.players.by_id else None


@router.post("/advice", responses=gives(Advice))
async def advise(request: Request, at: Seated, asked: Asking) -> Response:
    """What the general bot would answer, knowing only what that side knows."""
    question, players = await run_in_threadpool(_open_decision, at, asked.question)
    async with waiting(request, heavy=True):
        advice = await at.live.jobs.run(
            Lane.DECISIONS, bot_tasks.decide, question.id, opponents.GENERAL.name, players
        )
    value = advice.value
    assert isinstance(value, dict)
    return reply(Advice(value, await run_in_threadpool(_said, at, question, value), advice.reason))


def _said(at: SeatAccess, question: Question, answer: Values) -> str:
    with at.reading() as battle:
        picture, board = battle.view(at.seat).picture, battle.board
    names = {each.id: each.name for each in picture.counters}
    return in_words(question.form, facing_in_words(question.form, answer, picture, board), names)


@router.get("/acts", responses=gives(list[Offer]))
def list_acts(at: Seated, unit: str | None = None) -> Response:
    """What the seat may do unasked: to the battle, or to one unit."""
    with at.reading() as battle:
        return reply(at.role.offers(battle, unit))


@router.post("/acts", responses=STATE)
def act(at: Seated, chosen: Acting) -> Response:
    """A field that is left out takes its default, which in an edit is its present value."""
    with at.live.step() as battle:
        offer = at.role.act(battle, chosen.key, chosen.value, chosen.unit)
        if (control := at.live.control.after_act(offer, at.player)) != at.live.control:
            at.live.seat_players(control)
    return state_reply(at)


@router.post("/undo", responses=STATE)
def undo(at: Seated) -> Response:
    at.live.undo(at.role.actor, at.player)
    return state_reply(at)


@router.post("/run-on", responses=STATE)
def run_on(at: Seated) -> Response:
    """Rolls dice and gives standing answers up to a real decision: for the GM, everyone's."""
    with at.reading() as battle:
        if not (holders := at.role.runs_on(battle)):
            raise HTTPException(403, "The audience only watches.")
    at.live.run_on(holders)
    return state_reply(at)


@router.post("/ready", responses=STATE)
def be_ready(at: Seated) -> Response:
    """Lets this round go on without the player's exploit or, for the GM, without anybody's."""
    with at.live.step() as battle:
        at.role.be_ready(battle)
    return state_reply(at)


@router.post("/finish", responses=STATE)
def finish(at: WithGmPowers) -> Response:
    """Has the drill bot play every seat to the end. One undo takes it all back."""
    at.live.finish()
    return state_reply(at)


@router.post("/pause", responses=STATE)
def pause(at: WithGmPowers) -> Response:
    """Stops dice and bots until the next step or `resume`."""
    at.live.pause()
    return state_reply(at)


@router.post("/resume", responses=STATE)
def resume(at: WithGmPowers) -> Response:
    at.live.resume()
    return state_reply(at)


@router.post("/peek", responses=STATE)
def peek(at: WithGmPowers) -> Response:
    """Opens the other seats to a solo player until their next step, and logs it."""
    at.live.peek()
    return state_reply(at)


@router.get("/rulings", responses=gives(Rulings))
def list_rulings(at: WithGmPowers) -> Response:
    """The results that can be overruled, and the dice that can be rerolled."""
    with at.reading() as battle:
        return reply(Rulings(battle.results(), battle.rolls()))


@router.post("/overrule", responses=STATE)
def overrule(at: WithGmPowers, ruling: Overruling) -> Response:
    with at.live.step() as battle:
        battle.overrule(ruling.key, ruling.value)
    return state_reply(at)


@router.post("/reroll", responses=STATE)
def reroll(at: WithGmPowers, which: Reroll) -> Response:
    with at.live.step() as battle:
        battle.reroll(which.key)
    return state_reply(at)
