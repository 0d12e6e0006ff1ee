"""Brings a state that was saved under revision 1 up to date."""

from typing import Any

from warroom.engine.events import Reason
from warroom.mechanics.names import rename_namesakes


def migrate(state: Any) -> Any:
    """Units could share a name, none was marked as surrendered, and modifiers counted down."""
    armies = [dict(army) for army in state["armies"]]
    for army in armies:
        army["units"] = rename_namesakes(army["units"])
        army["modifiers"] = [_dated(each, state["rounds"]) for each in army["modifiers"]]
    if (outcome := state.get("outcome")) and outcome["reason"] == Reason.SURRENDERED:
        for unit in armies[1 - outcome["winner"]]["units"]:
            unit["surrendered"] = unit["hunger"] > 0
    return state | {"armies": armies}


def _dated(old: Any, rounds: int) -> Any:
    first = rounds + 1 + old["waits"]
    span = {"first": first, "last": first + old["lasts"] - 1} if old["lasts"] else {}
    return {"name": old["name"], "amount": old["levels"]} | span
