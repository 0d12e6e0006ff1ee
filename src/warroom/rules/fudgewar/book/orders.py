"""What figures may be told to do: an order in movement, and an action in the later phases."""

from enum import StrEnum

from msgspec import Struct

from warroom.engine.board import Point


class ActionKind(StrEnum):
    ATTACK = "attack"
    BOMBARD = "bombard"
    LAY = "lay"
    TEND = "tend"
    HOLD = "hold"


class Action(Struct, frozen=True):
    kind: ActionKind
    units: tuple[str, ...]
    target: str | None = None
    at: Point | None = None
    weapon: str = ""
    """Empty leaves it to each figure."""


class Verb(StrEnum):
    MOVE = "move"
    ADVANCE = "advance"
    COVER = "cover"
    CHARGE = "charge"
    JOIN = "join"
    HOLD = "hold"
    LEAVE = "leave"
    CLIMB = "climb"
    DONE = "done"


class Order(Struct, frozen=True):
    verb: Verb
    units: tuple[str, ...] = ()
    """For `done`, the hidden squads that are to open fire when they can."""
    to: Point | None = None
    target: str | None = None
    facing: int | None = None
