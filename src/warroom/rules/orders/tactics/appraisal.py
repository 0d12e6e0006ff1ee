"""A quick guess at who is winning."""

from math import fsum, tanh

from warroom.engine.seats import Side
from warroom.rules.orders.interface.musters import cost
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Status


def _strength(battle: Battle, side: Side, setting: Setting) -> float:
    """Points still standing, with a charge that has gone home, less the nearness of breaking."""
    standing = fsum(
        [
            unit.cost
            * unit.hits_left
            / (unit.full * unit.base.hits)
            * (1.15 if unit.status is Status.CHARGED and unit.contacts else 1)
            for unit in battle.army(side)
        ]
    )
    standing += sum([each.cost for each in battle.leaders(side)])
    if setting.ground:
        held = [p.points for p in setting.prizes if victory.holder(battle, p, setting) == side]
        standing += sum(held) * battle.turn / setting.options.turns
    gone, limit = victory.breaking_point(battle, side, setting)
    return standing * (1 - 0.3 * min(gone / limit, 1))


def advantage(battle: Battle, setting: Setting) -> float:
    if battle.outcome:
        return battle.outcome.advantage
    lead = _strength(battle, 0, setting) - _strength(battle, 1, setting)
    return tanh(5 * lead / max(cost(battle, 0) + cost(battle, 1), 1))
