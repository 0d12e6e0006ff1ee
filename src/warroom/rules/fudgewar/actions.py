"""What a figure may do in an attack or aid phase."""

from enum import StrEnum

from msgspec import Struct

from warroom.engine.board import Point


class Deed(StrEnum):
    ATTACK = "attack"
    BOMBARD = "bombard"
    LAY = "lay"
    TEND = "tend"
    HOLD = "hold"


class Action(Struct, frozen=True):
    deed: Deed
    units: tuple[str, ...]
    target: str | None = None
    at: Point | None = None
    weapon: str = ""
    """Empty leaves it to each figure."""
