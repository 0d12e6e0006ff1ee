"""Orders that a player can carry out with a tape measure, and their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from warroom.engine.mapless import Feature
from warroom.engine.seats import Side
from warroom.ground.measured import tape
from warroom.mechanics.mapless.picture import Body, Mark
from warroom.text.wording import capitalised, listed, sentence


class Go(StrEnum):
    ADVANCE = "advance"
    """Towards its goal or, with none, straight ahead."""
    SWING = "swing"
    """Forward, and half to one `hand`."""
    FALL_BACK = "fall back"
    CHARGE = "charge"
    SHOOT = "shoot"
    STRIKE = "strike"
    TEND = "tend"
    RALLY = "rally"
    TAKE_COVER = "take cover"
    """In the nearest from which it can see its goal, or as near to it as it can get."""
    FOLLOW = "follow"
    """To stand `short` behind a friend."""


class Instruction(Struct, frozen=True):
    go: Go
    bodies: tuple[Body, ...]
    length: int = 0
    goal: Mark | None = None
    short: int = 0
    """It halts if it comes so near to its goal."""
    passing: Feature | None = None
    hand: str = ""
    """The side, left or right, on which it keeps what it is `passing`, or to which it swings."""
    covered: bool = False
    """It ends in cover if it can, and the player says whether it did."""
    by: str = ""
    """The id of the character whose order it is, if it needs one."""
    note: str = ""


@dataclass(frozen=True)
class Voice:
    """Names things for the player, to whom the opponent's troops are "the" and their own "your"."""

    player: Side
    unit: int

    def length(self, length: float) -> str:
        return tape.length(length, self.unit)

    def name(self, mark: Mark) -> str:
        if isinstance(mark, Feature) or mark.proper:
            return mark.name
        name = mark.name[4:] if mark.name.startswith("The ") else mark.name
        if mark.side == self.player:
            return f"your {name}"
        return name if name[-1] in "0123456789)" else f"the {name}"

    def names(self, bodies: Sequence[Body]) -> str:
        return listed(map(self.name, bodies))

    def label(self, mark: Mark) -> str:
        return capitalised(mark.name)

    def words(self, order: Instruction) -> str:
        plural = len(order.bodies) > 1 or order.bodies[0].plural
        verb, _, rest = self._doing(order, "their" if plural else "its").partition(" ")
        together = ", as one body" * (len(order.bodies) > 1)
        return sentence(f"{self.names(order.bodies)} {verb}{'s' * (not plural)} {rest}{together}")

    def _doing(self, order: Instruction, their: str) -> str:
        far, goal = self.length(order.length), self.name(order.goal) if order.goal else ""
        match order.go:
            case Go.CHARGE | Go.STRIKE | Go.TEND:
                return f"{order.go} {goal}"
            case Go.SHOOT:
                return f"shoot at {goal}"
            case Go.RALLY:
                return f"rally round {their} standard"
            case Go.FALL_BACK:
                return f"fall back {far}, away from {goal}"
            case Go.SWING:
                return f"swing {far} forward and out to {their} {order.hand}, at 45 degrees"
            case Go.TAKE_COVER:
                return f"move up to {far}, into or towards the nearest cover that faces {goal}"
            case Go.FOLLOW if order.covered:
                where = f"to keep within {self.length(order.short)} of {goal}"
                return f"move up to {far} {where}, out of sight or in cover if possible"
            case Go.FOLLOW:
                return f"move up to {far}, to stand {self.length(order.short)} behind {goal}"
        parts = [f"advance {far} {f'towards {goal}' if goal else 'straight ahead'}"]
        if order.passing:
            parts.append(f"keeping {order.passing.name} on {their} {order.hand}")
        parts += [f"halting {self.length(order.short)} short"] * bool(order.short)
        cover = f"or into any cover that brings {'it' if their == 'its' else 'them'} nearer"
        return ", ".join(parts + [cover] * order.covered)
