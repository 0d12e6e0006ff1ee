"""Brings a state that an earlier revision saved, as plain data, up to this one."""

from typing import Any

from warroom.engine.seats import SIDES
from warroom.mechanics.names import rename_namesakes


def from_revision_1(state: dict[str, Any]) -> dict[str, Any]:
    """Units could share a name, and a modifier counted down the turns that it had left."""
    sides = ([unit for unit in state["units"] if unit["side"] == side] for side in SIDES)
    units = [_dated(unit, max(state["turn"], 1)) for own in sides for unit in rename_namesakes(own)]
    return state | {"units": sorted(units, key=lambda unit: unit["index"])}


def _dated(unit: dict[str, Any], turn: int) -> dict[str, Any]:
    modifiers = [
        {key: each[key] for key in ("name", "trait", "amount")}
        | {"first": turn, "last": each["turns"] and turn + each["turns"] - 1}
        for each in unit.get("modifiers", ())
    ]
    return unit | {"modifiers": modifiers}
