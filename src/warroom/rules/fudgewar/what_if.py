"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.rules.fudgewar.state import Battle, Modifier, Rolls


def what_ifs(battle: Battle) -> Iterator[WhatIf[Battle]]:
    for side in SIDES:
        for rolls in (Rolls.ATTACK, Rolls.MORALE):
            granted = (*battle.modifiers, Modifier("what if", +1, rolls, side, (), None))
            yield WhatIf(side, f"+1 to {rolls}", replace(battle, modifiers=granted))
