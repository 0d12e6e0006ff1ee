"""Beside real miniatures: an open question and those that follow from it, in one step."""

from typing import Any

from fastapi import APIRouter, Response

from warroom.app.miniatures.attacks import Attack, NextThrow, screen_for
from warroom.app.miniatures.table_work import last_step, table_work
from warroom.engine.miniatures import Screen
from warroom.engine.picture import Fact
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.play import STATE, Asking, state_reply
from warroom.web.api.replies import gives, reply

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["miniatures"])


class Attacking(Asking):
    value: Any = None
    """The screen's values by name, with `do` for the button."""
    throws: tuple[str | int, ...] = ()
    """Real dice, each as its own question would take it, in the order in which they are needed."""
    roll: bool = True
    """Whether the dice beyond those are rolled."""

    def by(self, at: SeatAccess) -> Attack:
        return Attack(at.role, at.live.control, self.question, self.value, self.throws)


@router.get("/attack", responses=gives(dict[str, Screen]))
def list_screens(at: Seated) -> Response:
    """The screen of each open question that has one, by the question's id."""
    with at.reading() as battle:
        screens = {each.id: screen_for(battle, each) for each in at.role.questions(battle)}
        return reply({question: screen for question, screen in screens.items() if screen})


@router.post("/attack", responses=STATE)
def attack(at: Seated, given: Attacking) -> Response:
    """One undo takes it all back."""
    with at.live.step() as battle:
        given.by(at).carry_out(battle, roll=given.roll)
    return state_reply(at)


@router.post("/attack/outlook", responses=gives(list[Fact]))
def try_attack(at: Seated, given: Attacking) -> Response:
    """What it is likely to bring. It is empty until the screen is rightly filled in."""
    with at.reading() as battle:
        return reply(given.by(at).outlook(battle))


@router.post("/attack/next-throw", responses=gives(NextThrow | None))
def next_throw(at: Seated, given: Attacking) -> Response:
    """The real dice that are needed after `throws`; null if none are. It changes nothing."""
    with at.reading() as battle:
        return reply(given.by(at).next_throw(battle))


@router.get("/table-work", responses=gives(list[str]))
def list_table_work(at: Seated) -> Response:
    """What to do to real figures, for all that has happened since a person last decided."""
    with at.reading() as battle:
        return reply(table_work(battle, at.seat, last_step(battle)))
