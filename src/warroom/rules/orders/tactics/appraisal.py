"""A quick guess at who is winning."""

from collections.abc import Callable
from math import fsum, tanh

from warroom.engine.seats import SIDES, Side
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Phase, State, Status
from warroom.rules.orders.tactics import prospects


def _strength(state: State, side: Side, setting: Setting) -> float:
    """Points still standing, with a charge that has gone home, less the nearness of breaking."""
    standing = fsum(
        [
            unit.cost
            * unit.hits_left
            / (unit.full * unit.base.hits)
            * (1.15 if unit.status is Status.CHARGED and unit.contacts else 1)
            for unit in state.army(side)
        ]
    )
    standing += sum([each.cost for each in state.leaders(side)])
    if setting.ground:
        held = [p.points for p in setting.objectives if victory.holder(state, p, setting) == side]
        standing += sum(held) * state.turn / setting.options.turns
    gone, limit = victory.breaking_point(state, side, setting)
    return standing * (1 - 0.3 * min(gone / limit, 1))


def advantage(state: State, setting: Setting) -> float:
    if state.outcome:
        return state.outcome.advantage
    return _scaled(_strength(state, 0, setting) - _strength(state, 1, setting), state)


def _scaled(lead: float, state: State) -> float:
    return tanh(5 * lead / max(sum(victory.army_cost(state, side) for side in SIDES), 1))


def judge(start: State, setting: Setting) -> Callable[[State], float | None] | None:
    """A trial lasts through the units' own actions or, from an order, the turn's fighting."""
    if setting.ground is None or start.phase not in (Phase.ENEMY_CLOSE, Phase.ORDERS):
        return None
    playing = (start.phase,) if start.phase is Phase.ENEMY_CLOSE else (start.phase, Phase.COMBAT)

    def once_played(state: State) -> float | None:
        if state.phase is Phase.RECKONING or (state.phase in playing and state.turn == start.turn):
            return None
        return _scaled(prospects.lead(state, None, setting), state)

    return once_played
