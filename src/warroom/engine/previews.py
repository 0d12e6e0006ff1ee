"""Pointing at the board. The rules say what a gesture could mean, and a page only shows it."""

from msgspec import Struct

from warroom.engine.board import Point
from warroom.engine.forms import Value
from warroom.engine.picture import Area, Counter, Fact, Gauge


class Gesture(Struct, frozen=True):
    """A selection, and the place clicked or dragged to. Empty, it asks what can be done at all."""

    units: tuple[str, ...] = ()
    """The selected counters. In a drag the first is the one that is held."""
    at: Point | None = None
    on: str | None = None
    """The counter at that place."""
    facing: int | None = None
    """The facing asked for, in degrees; None leaves it to the rules."""


class Proposal(Struct, frozen=True, omit_defaults=True):
    """A whole, legal answer, with what it is likely to bring."""

    label: str
    values: dict[str, Value]
    outlook: tuple[Fact, ...] = ()
    areas: tuple[Area, ...] = ()
    """Such as its path, labelled with the distance, or its blast."""
    ghosts: tuple[Counter, ...] = ()
    """The counters that would move, where they would stand."""


class Preview(Struct, frozen=True, omit_defaults=True):
    actors: tuple[str, ...] = ()
    """The counters that the question can be answered with."""
    targets: tuple[str, ...] = ()
    """The counters that the selection, or the only actor, can attack or aid."""
    areas: tuple[Area, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    """The likeliest first. Without a place, those that need none, such as bracing or passing."""
    refusal: str = ""
    """Why nothing, or not the obvious thing, can be done there."""


class Profile(Struct, frozen=True, omit_defaults=True):
    """Any counter in detail, whether or not it is its turn: its figures, reach and targets."""

    gauges: tuple[Gauge, ...] = ()
    areas: tuple[Area, ...] = ()
    targets: tuple[str, ...] = ()
