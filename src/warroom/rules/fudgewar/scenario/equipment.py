"""What a piece of equipment may do."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Word, YesNo
from warroom.ground.measured.lengths import Length, Measure
from warroom.text.wording import counted, signed


class Genre(Word):
    ANY = "any"
    ANCIENT = "ancient"
    FANTASY = "fantasy"
    MODERN = "modern"
    SCIENCE_FICTION = "science fiction"


class Use(Word):
    HAND_TO_HAND = "hand-to-hand"
    RANGED = "ranged"
    THROWN = "thrown"
    MINE = "mine"
    ARMOUR = "armour"
    COMMUNICATOR = "communicator"


class Blast(Word):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


RINGS = {None: 0, Blast.SMALL: 1, Blast.MEDIUM: 2, Blast.LARGE: 3}
"""Squares from the centre to the edge of a blast: it is 1, 3 or 5 across."""


class Equipment(Model):
    name: Name
    """What units call it in their `equipment`. It replaces a listed piece of that name."""
    kind: Use
    """How it is used."""
    cost: Annotated[int, Field(ge=0, le=10_000), WHOLE]
    """Its points, which count as one item of a unit's cost."""
    damage: Annotated[int, Field(ge=-10, le=50), WHOLE] = 0
    """Added to the damage roll: 1 for a knife, 3 for a rifle, 8 or more against tanks."""
    range: Length | None = None
    """For a ranged or thrown weapon. It can reach twice as far on a Great result."""
    blast: Blast | None = None
    """Makes it an area attack, 1, 3 or 5 inches across."""
    uses: Annotated[int, Field(ge=1, le=100), WHOLE] | None = None
    """How often it can be used in a battle; without limit if left out."""
    fixed: YesNo = False
    """On a vehicle, it fires only into the front quarter."""
    defense: Annotated[int, Field(ge=0, le=8), WHOLE] = 0
    """For armour: levels added to a Defense that is not stated."""

    def problems(self) -> Iterator[Problem]:
        flies = self.kind in (Use.RANGED, Use.THROWN)
        if flies and not (self.range and Measure.INCHES.length(self.range)):
            yield Problem(f"A {self.kind} weapon needs a range. Add one.", ("range",))
        if self.range and not flies:
            yield Problem("Only ranged and thrown weapons have a range. Drop it.", ("range",))
        if self.blast and not flies and self.kind is not Use.MINE:
            message = "Only ranged weapons, thrown weapons and mines have a blast. Drop it."
            yield Problem(message, ("blast",))
        if self.defense and self.kind is not Use.ARMOUR:
            message = "Only armour adds to Defense. Drop it, or make it a piece of its own."
            yield Problem(message, ("defense",))
        if self.damage and self.kind in (Use.ARMOUR, Use.COMMUNICATOR):
            message = "Only weapons and mines do damage. Drop it, or make it a piece of its own."
            yield Problem(message, ("damage",))

    def summary(self, measure: Measure = Measure.INCHES) -> str:
        if self.kind is Use.COMMUNICATOR:
            return "doubles a commander's radius"
        if self.kind is Use.ARMOUR:
            return f"armour, Defense {signed(self.defense)}"
        parts = (
            f"{self.kind} {measure.told(measure.length(self.range))}" if self.range else self.kind,
            f"damage {self.damage}",
            self.blast and f"{self.blast} blast",
            self.uses and counted(self.uses, "use"),
            self.fixed and "fixed",
        )
        return ", ".join(str(part) for part in parts if part)
