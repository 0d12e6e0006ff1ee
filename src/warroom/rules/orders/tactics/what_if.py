"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.mechanics.modifiers import Modifier
from warroom.rules.orders.book import phrases
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Trait


def what_ifs(state: State, setting: Setting) -> Iterator[WhatIf[State]]:
    for side in SIDES:
        army, leaders = state.army(side), state.leaders(side)
        for unit in army:
            for each in unit.modifiers:
                without = replace(unit, modifiers=tuple(m for m in unit.modifiers if m is not each))
                label = f"{unit} {phrases.modifier(each, setting)}"
                yield WhatIf(side, label, state.with_units(without), removes=True)
        sharper = state
        for leader in (each for each in leaders if each.intelligence < 6):
            sharper = sharper.with_character(replace(leader, intelligence=leader.intelligence + 1))
        if sharper != state:
            yield WhatIf(side, "one more Intelligence for its characters", sharper)
        fiercer = Modifier("what if", +1, Trait.ATTACKS.value)
        bolder = state.with_units(*(replace(u, modifiers=(*u.modifiers, fiercer)) for u in army))
        yield WhatIf(side, "one more attack for every stand", bolder)
