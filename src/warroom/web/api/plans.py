"""Plans, tempers and postures, in a battle on a map. Every step replies with the seat's state."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from warroom.app import plans
from warroom.engine.errors import Malformed, NotOpen
from warroom.engine.models import UNITS_LIMIT, Name, Names
from warroom.engine.plans.model import Posture
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.web.access import SeatAccess, Seated
from warroom.web.api.play import STATE, WithGmPowers, state_reply
from warroom.web.api.replies import Body, gives, reply

router = APIRouter(prefix="/api/battles/{battle}/{seat}", tags=["plans"])


class ForSide(Body):
    side: Name | None = None
    """side1, side2 or a side's name. By default, the seat's own."""

    def seat(self, at: SeatAccess, battle: Battle) -> Seat:
        if (seat := battle.seat(self.side or at.seat)) not in battle.sides:
            raise Malformed("Say which side it is for: give side1 or side2 as `side`.")
        return seat


class GivenPlan(ForSide):
    plan: Any = None
    """As a scenario states it, such as "left hook"."""
    temper: Any = None
    """cautious, bold or cunning."""


class GivenPostures(ForSide):
    postures: Any = None
    """As a scenario states a plan. Null takes every group back."""


class GivenGroup(ForSide):
    name: Name
    posture: Posture | None = None
    """Null takes the group back, so that its units are asked about again."""
    units: Annotated[Names, Field(max_length=UNITS_LIMIT)] = ()
    """By id or name. By default, those that it has. A squad or a brigade comes whole."""
    at: Name | None = None
    """An objective's name, or a place."""
    until: Name | None = None
    """contact, losses, or a turn such as turn 4."""


@router.get("/plans", responses=gives(list[plans.SidePlan]))
def show_plans(at: Seated) -> Response:
    """Each side's plan as far as the seat may know it, and the groups that the seat commands."""
    with at.reading() as battle:
        if not plans.offers_plans(battle):
            raise NotOpen("Only a battle on a map has plans.")
        bots = at.live.control.bots
        return reply([plans.side_plan(battle, at.role, side, bots) for side in battle.sides])


@router.post("/plans", responses=STATE)
def give_plan(at: WithGmPowers, given: GivenPlan) -> Response:
    """Gives a side's bot a plan, a temper or both, in place of the last. Neither takes it away."""
    with at.live.step() as battle:
        at.role.give_plan(battle, given.seat(at, battle), given.plan, given.temper)
    return state_reply(at)


@router.post("/postures", responses=STATE)
def give_postures(at: Seated, given: GivenPostures) -> Response:
    """Replaces all the postures of the units that the seat holds."""
    with at.live.step() as battle:
        at.role.give_postures(battle, given.seat(at, battle), given.postures)
    return state_reply(at)


@router.post("/groups", responses=STATE)
def change_group(at: Seated, given: GivenGroup) -> Response:
    """Gives one group a posture, or takes it back. The others keep theirs."""
    with at.live.step() as battle:
        side, name = given.seat(at, battle), given.name
        plans.change_group(
            battle, at.role, side, name, given.posture, given.units, given.at, given.until
        )
    return state_reply(at)


@router.post("/carry-on", responses=STATE)
def carry_on(at: Seated, given: ForSide) -> Response:
    """Lets groups that wait for the word play this turn by their postures."""
    with at.live.step() as battle:
        at.role.carry_on(battle, given.seat(at, battle))
    return state_reply(at)
