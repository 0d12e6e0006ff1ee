"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.rules.yfb.book.house_rules import HOUSE
from warroom.rules.yfb.book.state import Army, Arrival, State
from warroom.rules.yfb.scenario.points import POINT


def what_ifs(state: State) -> Iterator[WhatIf[State]]:
    for army in state.armies:
        if army.began is None:
            continue
        held = army.modifiers
        for at, each in enumerate(held):
            if each.trait != HOUSE:
                without = replace(army, modifiers=held[:at] + held[at + 1 :])
                yield WhatIf(army.side, each.name, state.with_army(without), removes=True)
        for label, more in _gains(army):
            yield WhatIf(army.side, label, state.with_army(more))


def _gains(army: Army) -> Iterator[tuple[str, Army]]:
    strategy = {"strategy": army.strategy + 1, "full_strategy": army.full_strategy + 1}
    yield "one more point of Might", army.joined(Arrival("Reinforcements", POINT))
    yield "one more point of Magic", army.empowered(POINT)
    yield "one more point of Strategy", replace(army, **strategy)
    yield "one more point of Morale", replace(army, morale=army.morale + POINT)
    if army.camp and army.camp.full_stores:
        yield "a week's more food", army.with_camp(stores=army.camp.stores + 7 * army.might)
