"""Runs tabletop mass battles. The names here are the Python API; all beneath them may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from warroom.engine.errors import BadInput, Illegal, Malformed, NotOpen, Refused, WarroomError

if TYPE_CHECKING:
    from warroom.analysis.odds import odds, what_if
    from warroom.campaign.quick import quick_campaign
    from warroom.files.scenarios import load
    from warroom.play.battle import Battle

__all__ = [
    "BadInput",
    "Battle",
    "Illegal",
    "Malformed",
    "NotOpen",
    "Refused",
    "WarroomError",
    "load",
    "odds",
    "quick_campaign",
    "what_if",
]

_HOMES = {
    "Battle": "warroom.play.battle",
    "load": "warroom.files.scenarios",
    "odds": "warroom.analysis.odds",
    "quick_campaign": "warroom.campaign.quick",
    "what_if": "warroom.analysis.odds",
}


def __getattr__(name: str) -> object:
    """These are imported when first used, so that `warroom --help` need not load the engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'warroom' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
