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
    player: str
    """The id of the player whose seat this is; empty for the four other seats."""
    held: bool
    """Dice or bots are due to play, and wait for players to attempt an exploit or be ready."""
    awaited_players: tuple[str, ...]
    """Those of `control.players` who hold play up so, or whose question is open."""


def state(at: SeatAccess, battle: Battle) -> State:
    live = at.live
    questions, control = battle.questions(), live.control.known_to(at.seat)
    due = any(map(live.control.answers, questions))
    deciding = live.held_for()
    awaited = {*deciding, *(each.player for each in questions if not live.control.answers(each))}
    trouble = live.trouble if at.gm else ""
    view = replace(at.role.view(battle), name=live.name)
    paused = due and not (live.busy or deciding)
    players = tuple(each for each in control.players if each in awaited)
    return State(
        view, at.gm, control, live.busy, paused, trouble, at.player, bool(deciding), players
    )
