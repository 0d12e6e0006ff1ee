"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudgewar.book.state import Rolls, State


def what_ifs(state: State) -> Iterator[WhatIf[State]]:
    for side in SIDES:
        for rolls in (Rolls.ATTACK, Rolls.MORALE):
            granted = state.with_modifier(Modifier("what if", +1, rolls, side))
            yield WhatIf(side, f"+1 to {rolls}", granted)
