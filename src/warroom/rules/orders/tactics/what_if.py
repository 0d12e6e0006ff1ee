"""The changes whose worth `odds --what-if` shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.ruleset import WhatIf
from warroom.engine.seats import SIDES
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Modifier, Trait
from warroom.rules.orders.interface.wording import modifier_text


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
