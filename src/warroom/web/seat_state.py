"""What a seat is shown. Pages and the API both take it from here."""

from msgspec import Struct
from msgspec.structs import replace

from warroom.app.seating import Control
from warroom.play.battle import Battle
from warroom.play.views import View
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
    live = at.live
    due = any(map(live.control.answers, battle.questions()))
    trouble = live.trouble if at.gm else ""
    view = replace(at.role.view(battle), name=live.name)
    return State(view, at.gm, live.control, live.busy, due and not live.busy, trouble)
