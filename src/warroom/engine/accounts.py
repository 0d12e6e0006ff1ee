"""The account of a unit's or a side's people: how many there were, and what became of them."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple


class Account(Struct, frozen=True):
    """Whole numbers or halves, in the rule set's own measure (see `RuleSet.account_name`).

    `began` and `joined` add up to the sum of the others.
    """

    began: float = 0
    """Those who were there at the start. Nothing that happens later changes it."""
    joined: float = 0
    """Reinforcements, and any whom the GM added."""
    standing: float = 0
    """Alive, and neither fleeing nor gone."""
    fled: float = 0
    """Alive, and fleeing or gone from the field in flight. They are among the survivors."""
    dead: float = 0
    """Killed or out of the fight for good, and any whom the GM took away."""
    deserted: float = 0
    captured: float = 0
    left: float = 0
    """They changed sides or marched off, by the GM's hand."""

    @property
    def survivors(self) -> float:
        return self.standing + self.fled

    @classmethod
    def total(cls, accounts: Iterable["Account"]) -> "Account":
        return cls(*map(sum, zip(*map(astuple, accounts), strict=True)))
