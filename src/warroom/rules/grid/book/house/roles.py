"""A unit's part in a fight, as far as house rules ask."""

from typing import Final

Role = str

NO_FIGHT: Final = ""
RALLYING: Final = "rallying"
ATTACKING: Final = "attacking"
ATTACKED: Final = "attacked"
CHARGING: Final = "charging"
CHARGED: Final = "charged"
SHOOTING: Final = "shooting"
SHOT_AT: Final = "shot at"
PURSUING: Final = "pursuing"
PURSUED: Final = "pursued"

_PAIRS = {ATTACKING: ATTACKED, CHARGING: CHARGED, SHOOTING: SHOT_AT, PURSUING: PURSUED}
OPPOSITE = _PAIRS | {second: first for first, second in _PAIRS.items()}
"""The enemy's part."""

SITUATIONS = {
    "attacking": (ATTACKING, CHARGING),
    "defending": (ATTACKED, CHARGED),
    "in melee": (ATTACKING, CHARGING, ATTACKED, CHARGED),
    **{role: (role,) for role in (CHARGING, CHARGED, SHOOTING, SHOT_AT, PURSUING, RALLYING)},
}
"""The roles in which each of these holds."""
