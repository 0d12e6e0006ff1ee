"""A quick guess at who is winning."""

from math import fsum, tanh

from warroom.engine.seats import SIDES, Side
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Status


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
    lead = _strength(state, 0, setting) - _strength(state, 1, setting)
    return tanh(5 * lead / max(sum(victory.army_cost(state, side) for side in SIDES), 1))
