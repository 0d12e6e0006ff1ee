"""Who is winning, and the changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator
from math import tanh

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES, Side
from warroom.rules.orders.checking import cost, modifier_text
from warroom.rules.orders.house import victory
from warroom.rules.orders.setting import Setting
from warroom.rules.orders.state import Battle, Modifier, Status, Trait


def _strength(battle: Battle, side: Side, setting: Setting) -> float:
    """Points still standing, with a charge that has gone home, less the nearness of breaking."""
    standing = sum(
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


def what_ifs(battle: Battle, setting: Setting) -> Iterator[WhatIf[Battle]]:
    for side in SIDES:
        army, leaders = battle.army(side), battle.leaders(side)
        for unit in army:
            for each in unit.modifiers:
                without = replace(unit, modifiers=tuple(m for m in unit.modifiers if m is not each))
                label = f"{unit} {modifier_text(each, setting)}"
                yield WhatIf(side, label, battle.having(without), removes=True)
        sharper = battle
        for leader in (each for each in leaders if each.intelligence < 6):
            sharper = sharper.with_character(replace(leader, intelligence=leader.intelligence + 1))
        if sharper != battle:
            yield WhatIf(side, "one more Intelligence for its characters", sharper)
        fiercer = Modifier("what if", Trait.ATTACKS, +1)
        bolder = battle.having(*(replace(u, modifiers=(*u.modifiers, fiercer)) for u in army))
        yield WhatIf(side, "one more attack for every stand", bolder)
