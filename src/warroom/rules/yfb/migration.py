"""States that were saved under earlier revisions of the rules."""

from typing import Any

import msgspec
from msgspec.structs import replace

from warroom.rules.yfb import hunger, muster
from warroom.rules.yfb.scenario import Scenario
from warroom.rules.yfb.state import Army, Battle


def to_revision_3(state: Any, scenario: Scenario) -> Any:
    battle = msgspec.convert(state, Battle)
    for army in battle.armies:
        battle = battle.having(_army(army, muster.might(scenario.sides[army.side]).value))
    return msgspec.to_builtins(battle)


def _army(army: Army, began: int) -> Army:
    """Might that the GM took away was not counted, nor which hunger the deserters answered for."""
    army = replace(army, began=began, dead=army.dead + max(0, began - army.full_might))
    if army.camp:
        unthinned = replace(army, might=army.deserted)
        return army.with_camp(deserted=hunger.deserters(unthinned))
    return army
