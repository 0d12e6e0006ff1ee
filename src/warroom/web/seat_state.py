"""What a sitting is shown and offered. Pages and the API both take it from here.

It is the engine's view of the seat, and for a solo player the GM's questions and powers as well.
"""

from msgspec import Struct
from msgspec.structs import replace

from warroom.app.seating import Control
from warroom.engine.acts import ActKind
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.views import Offer, View
from warroom.web.access import SeatAccess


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


def state(at: SeatAccess, battle: Battle) -> State:
    live, view = at.live, battle.view(at.seat)
    if at.actor is not at.seat:
        whole = battle.view(at.actor)
        ours = tuple(each for each in whole.questions if each.seat in (at.seat, Seat.GM))
        view = replace(view, questions=ours, can_undo=whole.can_undo)
    due = any(map(live.control.answers, battle.questions()))
    trouble = live.trouble if at.gm else ""
    view = replace(view, name=live.name)
    return State(view, at.gm, live.control, live.busy, due and not live.busy, trouble)


def offers(at: SeatAccess, battle: Battle, unit: str | None = None) -> list[Offer]:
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
