"""Runs tabletop mass battles. The names here are the Python API; all beneath them may change."""

from warroom.analysis.odds import odds, what_if
from warroom.engine.battle import Battle
from warroom.engine.errors import BadInput, Illegal, Malformed, NotOpen, Refused, WarroomError
from warroom.files.scenarios import load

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
    "what_if",
]
