"""States that were saved under earlier revisions of the rules."""

from typing import Any

import msgspec
from msgspec.structs import replace

from warroom.rules.yfb.book import muster
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, State
from warroom.rules.yfb.scenario.model import Scenario


def to_revision_3(state: Any, scenario: Scenario) -> Any:
    state = msgspec.convert(state | {"armies": [*map(_renamed, state["armies"])]}, State)
    for army in state.armies:
        state = state.with_army(_army(army, muster.might(scenario.sides[army.side]).value))
    return msgspec.to_builtins(state)


def _renamed(army: Any) -> Any:
    """A modifier's `amount` was its `might`, and its `last` round its `until`."""
    held = [each | {"amount": each["might"], "last": each["until"]} for each in army["modifiers"]]
    return army | {"modifiers": held}


def _army(army: Army, began: int) -> Army:
    """Might that the GM took away was not counted, nor which hunger the deserters answered for."""
    army = replace(army, began=began, dead=army.dead + max(0, began - army.full_might))
    if army.camp:
        unthinned = replace(army, might=army.deserted)
        return army.with_camp(deserted=food.deserters(unthinned))
    return army
