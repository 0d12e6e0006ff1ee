"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudge.book.ability import leadership, siege_modifiers
from warroom.rules.fudge.book.morale import shaken
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.scenario.model import Scenario
from warroom.text.wording import signed


def what_ifs(state: State, scenario: Scenario) -> Iterator[WhatIf[State]]:
    for army in state.armies:
        side, held = army.side, army.modifiers
        led = leadership(army, state.armies[1 - side], scenario)
        for name, levels in (led, *siege_modifiers(state, side, scenario)):
            if levels:
                cancelled = state.with_modifier(Modifier(name, -levels, side=side))
                yield WhatIf(side, f"{name} ({signed(levels)})", cancelled, removes=True)
        for at, each in enumerate(held):
            without = state.with_army(replace(army, modifiers=held[:at] + held[at + 1 :]))
            yield WhatIf(side, f"{each.name} ({signed(each.amount)})", without, removes=True)
        if (bolder := shaken(army, 0, heartened=True)) != army:
            yield WhatIf(side, "one more level of Morale", state.with_army(bolder))
        abler = state.with_modifier(Modifier("what if", +1, side=side))
        yield WhatIf(side, "one more level of Fighting Ability", abler)
