"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.rules.fudgewar.book.state import Modifier, Rolls, State


def what_ifs(state: State) -> Iterator[WhatIf[State]]:
    for side in SIDES:
        for rolls in (Rolls.ATTACK, Rolls.MORALE):
            granted = (*state.modifiers, Modifier("what if", +1, rolls, side, (), None))
            yield WhatIf(side, f"+1 to {rolls}", replace(state, modifiers=granted))
