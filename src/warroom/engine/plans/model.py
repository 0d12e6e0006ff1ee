"""What a plan is. It is stored in a battle's record: see docs/formats.md."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta, Struct

from warroom.engine.board import Point
from warroom.engine.models import Word


class Posture(Word):
    HOLD = "hold"
    """Go to its ground and stay there, shooting, and striking only at what comes close."""
    ATTACK = "attack"
    """Advance in line and fight."""
    FLANK = "flank"
    """Keep clear of the enemy's front, and make for a place beside it."""
    SCREEN = "screen"
    """Go forward to shoot, and give ground rather than be caught."""
    RESERVE = "reserve"
    """Wait behind the line, out of the fight."""
    TAKE = "take"
    """Go for an objective, fight whoever is in the way, and then keep it."""
    WITHDRAW = "withdraw"
    """Fall back to its own edge, and stay on the field."""

    @classmethod
    def synonyms(cls) -> Mapping[str, Self]:
        words = {"defend": "hold", "advance": "attack", "outflank": "flank", "skirmish": "screen"}
        words |= {"wait": "reserve", "seize": "take", "retreat": "withdraw"}
        return {word: cls(value) for word, value in words.items()}


class Temper(Word):
    CAUTIOUS = "cautious"
    """Stands on good ground where it can, and spares its troops."""
    BOLD = "bold"
    """Closes with the enemy at once."""
    CUNNING = "cunning"
    """Goes round a flank."""


class Cue(Word):
    """What a group waits for."""

    CONTACT = "contact"
    """Some unit of its side is fighting hand to hand."""
    LOSSES = "losses"
    """Some unit of its side has broken or been destroyed."""


class Group(Struct, frozen=True, omit_defaults=True):
    name: str
    units: tuple[str, ...]
    """The ids of its counters, from its own left to its right."""
    posture: Posture
    at: Point | None = None
    """The ground to hold or wait on, the place beside the enemy's flank, or the objective."""
    posts: tuple[Point, ...] = ()
    """Where each unit is to stand, in a line through `at`. Some may be on impassable ground."""
    until: Cue | None = None
    by_turn: int = 0
    """The turn in which its posture ends at the latest; 0 for never."""
    goal: Point | None = None
    """The objective that it takes when its posture has ended. Without one, it attacks."""

    def posture_in(self, turn: int, contact: bool, losses: bool) -> Posture:
        """Its posture now, given whether each `Cue` has come."""
        cued = self.until is not None and (contact if self.until is Cue.CONTACT else losses)
        if cued or 0 < self.by_turn <= turn:
            return Posture.ATTACK if self.goal is None else Posture.TAKE
        return self.posture

    @property
    def objective(self) -> Point | None:
        """What it goes for while its posture is `TAKE`."""
        return self.goal or self.at


class Plan(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    groups: Annotated[tuple[Group, ...], Meta(min_length=1)]
    """The first is the main body."""
    reason: str = ""
    """In a commander's words."""
    temper: Temper | None = None

    @cached_property
    def _groups(self) -> dict[str, Group]:
        return {unit: group for group in self.groups for unit in group.units}

    @cached_property
    def _posts(self) -> dict[str, Point]:
        pairs = (zip(group.units, group.posts, strict=False) for group in self.groups)
        return {unit: post for pair in pairs for unit, post in pair}

    def covers(self, unit: str) -> bool:
        return unit in self._groups

    def group_of(self, unit: str) -> Group:
        """A unit that came later, or was left out, goes with the main body."""
        return self._groups.get(unit) or self.groups[0]

    def post_of(self, unit: str) -> Point | None:
        """Its place in its group's line, or else the group's own; None to stay where it is."""
        return self._posts.get(unit) or self.group_of(unit).at
