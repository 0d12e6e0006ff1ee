"""What a sitting is shown and offered. Pages and the API both take it from here.

It is the engine's view of the seat, and for a solo player the GM's questions and powers as well.
"""

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.acts import ActKind
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.views import Offer, View
from warroom.web.access import Sitting
from warroom.web.control import Control


class State(Struct, frozen=True):
    view: View
    gm: bool
    """The GM's powers may be used from here."""
    control: Control
    busy: bool
    """Dice or bots are playing on."""
    paused: bool
    """Dice or bots are due to play, and wait to be told to."""
    trouble: str
    """Why they stopped short, if they did."""


def state(at: Sitting, battle: Battle) -> State:
    room, view = at.room, battle.view(at.seat)
    if at.actor is not at.seat:
        whole = battle.view(at.actor)
        ours = tuple(each for each in whole.questions if each.seat in (at.seat, Seat.GM))
        view = replace(view, questions=ours, can_undo=whole.can_undo)
    due = any(map(room.control.answers, battle.questions()))
    trouble = room.trouble if at.gm else ""
    view = replace(view, name=room.name)
    return State(view, at.gm, room.control, room.busy, due and not room.busy, trouble)


def offers(at: Sitting, battle: Battle, unit: str | None = None) -> list[Offer]:
    """A solo player is offered no form that holds a secret, nor the bot's own orders."""
    acts = battle.acts(at.actor, unit)
    if at.seat is Seat.GM:
        return acts
    return [
        act
        for act in acts
        if act.seen_by.admits(at.seat)
        and (act.kind is not ActKind.ORDER or act.side == at.seat.side)
    ]
