"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.rules.yfb.points import POINT
from warroom.rules.yfb.state import Army, Battle


def what_ifs(battle: Battle) -> Iterator[WhatIf[Battle]]:
    for army in battle.armies:
        # Any army of a scenario has some arms; one without is an enemy known only by its bands.
        if army.arms == Army(army.side, "", 0, 0).arms:
            continue
        held = army.modifiers
        for at, each in enumerate(held):
            without = replace(army, modifiers=held[:at] + held[at + 1 :])
            yield WhatIf(army.side, each.name, battle.having(without), removes=True)
        for label, more in _gains(army):
            yield WhatIf(army.side, label, battle.having(more))


def _gains(army: Army) -> Iterator[tuple[str, Army]]:
    strategy = {"strategy": army.strategy + 1, "full_strategy": army.full_strategy + 1}
    yield "one more point of Might", army.joined(POINT)
    yield "one more point of Magic", army.empowered(POINT)
    yield "one more point of Strategy", replace(army, **strategy)
    yield "one more point of Morale", replace(army, morale=army.morale + POINT)
    if army.camp and army.camp.full_stores:
        yield "a week's more food", army.with_camp(stores=army.camp.stores + 7 * army.might)
