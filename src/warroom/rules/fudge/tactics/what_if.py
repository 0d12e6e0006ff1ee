"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.rules.fudge.book.ability import leadership, siege_modifiers
from warroom.rules.fudge.book.morale import shaken
from warroom.rules.fudge.book.state import Army, Battle, Modifier
from warroom.rules.fudge.scenario.model import Scenario
from warroom.text.wording import signed


def what_ifs(battle: Battle, scenario: Scenario) -> Iterator[WhatIf[Battle]]:
    for army in battle.armies:
        side, held = army.side, army.modifiers
        led = Modifier("leadership", leadership(army, battle.armies[1 - side], scenario))
        for each in (led, *siege_modifiers(battle, side, scenario)):
            if each.levels:
                cancelled = battle.having(_with(army, -each.levels))
                yield WhatIf(side, _label(each), cancelled, removes=True)
        for index, each in enumerate(held):
            without = replace(army, modifiers=held[:index] + held[index + 1 :])
            yield WhatIf(side, _label(each), battle.having(without), removes=True)
        if (bolder := shaken(army, 0, heartened=True)) != army:
            yield WhatIf(side, "one more level of Morale", battle.having(bolder))
        yield WhatIf(side, "one more level of Fighting Ability", battle.having(_with(army, +1)))


def _label(modifier: Modifier) -> str:
    return f"{modifier.name} ({signed(modifier.levels)})"


def _with(army: Army, levels: int) -> Army:
    return replace(army, modifiers=(*army.modifiers, Modifier("what if", levels)))
