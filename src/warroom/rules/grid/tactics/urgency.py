"""How much the objectives count for a searching bot, as the turn limit nears."""

from typing import NamedTuple

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit

_TURNS = 8
"""They begin to count so many turns before the end."""
_THREATENED = 5
"""Cells within which an enemy threatens an objective."""


class Goal(NamedTuple):
    at: Point
    urgency: float


def urgency(field: Battlefield) -> float:
    """From 0 to 1 in the last turn."""
    return max(0, 1 - (field.options.turn_limit - field.state.turn) / _TURNS)


def goal(field: Battlefield, unit: Unit, to_take: bool = True) -> Goal | None:
    """The nearest objective that its side holds under threat or, with `to_take`, needs."""
    if not (now := urgency(field)):
        return None
    side, holders = unit.side, field.state.holders
    points = field.setting.points(holders)

    def disputed(at: Point, holder: Side | None) -> bool:
        if holder != side:
            return to_take and points[side] <= points[1 - side]
        return any(each.steady for each in field.within(at, _THREATENED, 1 - side))

    pairs = zip(field.setting.objectives, holders, strict=True)
    if not (places := [at for at, holder in pairs if disputed(at, holder)]):
        return None
    return Goal(min(places, key=lambda at: field.lattice.remoteness(unit.cell, at)), now)
