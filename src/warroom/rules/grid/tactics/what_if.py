"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.mechanics.modifiers import Modifier
from warroom.rules.grid.book.state import State, Trait
from warroom.text.wording import signed


def what_ifs(state: State) -> Iterator[WhatIf[State]]:
    held = state.modifiers
    for index, each in enumerate(held):
        assert each.side is not None
        without = replace(state, modifiers=held[:index] + held[index + 1 :])
        yield WhatIf(each.side, f"{each.name} ({signed(each.amount)})", without, removes=True)
    for side in SIDES:
        if general := state.generals[side]:
            others = (state.generals[0], None) if side else (None, state.generals[1])
            yield WhatIf(side, general.name, replace(state, generals=others), removes=True)
        for trait in (Trait.ATTACK, Trait.COMMAND):
            more = Modifier("what if", +1, trait.value, side)
            label = f"+1 {trait} for every unit"
            yield WhatIf(side, label, replace(state, modifiers=(*held, more)))
