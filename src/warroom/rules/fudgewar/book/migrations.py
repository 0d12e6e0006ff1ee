"""Brings the states of earlier saves up to date."""

from typing import Any

_MODIFIER_KEYS = {"levels": "amount", "rolls": "trait", "figures": "units", "until": "last"}


def migrate(state: dict[str, Any]) -> dict[str, Any]:
    """Revision 1 had other names for a modifier's fields."""
    modifiers = [
        {_MODIFIER_KEYS.get(key, key): value for key, value in each.items()}
        for each in state.get("modifiers", ())
    ]
    return state | {"modifiers": modifiers}
