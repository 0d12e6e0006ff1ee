"""States saved under earlier revisions of these rules."""

from typing import Any


def from_revision_1(state: dict[str, Any]) -> dict[str, Any]:
    """A modifier named its unit by index, and its last turn as `until`."""
    modifiers = [each | {"last": each["until"]} for each in state.get("modifiers", ())]
    for each in modifiers:
        each["units"] = [] if each["unit"] is None else [str(each["unit"] + 1)]
    return state | {"modifiers": modifiers}
