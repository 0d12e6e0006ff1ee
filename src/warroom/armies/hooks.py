"""What a rule set adds to fight armies. Its scenario's base is then `FieldedScenario`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from warroom.armies.accounts import RegimentAccount, by_regiment
from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.model import General, Quality, Regiment
from warroom.armies.quick import QuickArmy, quick_sides
from warroom.engine.ruleset import AnyRules, QuickSide
from warroom.engine.seats import Side

S = TypeVar("S")


@dataclass
class Fielded:
    """Two armies under one rule set."""

    keys: dict[str, Any]
    """The scenario's, but for `rules`, `name` and `notes`. Each side has its `name` and `units`."""
    scale: int
    pieces: tuple[Sequence[Piece], Sequence[Piece]]
    """One for each of a side's `units`, in the same order."""
    notes: list[str] = field(default_factory=list)
    """A sentence for each thing that the rule set cannot express. Nothing is dropped in silence."""


@dataclass
class Guessed:
    """A side of a rule set's own scenario, as an army."""

    regiments: Sequence[Regiment]
    """One for each unit of its muster, or one in all if that has none. Its `troops` are all that
    the unit has ever had. Units that are parts of one regiment give the same name."""
    general: General
    """Whoever leads it now."""
    stores: int | None = None
    """The days of food that it has left, where the rules count them."""
    notes: list[str] = field(default_factory=list)
    """What was guessed, a sentence for each kind of guess."""


class FieldsArmies(ABC, Generic[S]):
    """One more base for a `RuleSet`, to be named before it. It also gives the quick battle."""

    qualities: ClassVar[tuple[str, ...]] = tuple(each.value for each in Quality)
    scale_name: ClassVar[str] = "fighter"
    """What `scale` soldiers make one of."""

    sieges_last_days: ClassVar[bool] = False
    """A field with walls is a siege of days, which a campaign can play one at a time."""

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        armies = (QuickArmy(each.name, each.troops, each.quality) for each in (first, second))
        return {"sides": quick_sides(*armies)}

    @classmethod
    @abstractmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        """Raises `BadInput`, with a path into `battle`, for what cannot be fought at all.

        Keys that are stated for this rule set alone are laid over the result afterwards.
        """

    @abstractmethod
    def guess_army(self, state: S, side: Side) -> Guessed:
        """It also describes the units that no regiment gave, such as reinforcements."""

    def is_between_days(self, state: S) -> bool:
        """Whether the next beat of a siege begins a new day."""
        return True

    def regiment_accounts(self, state: S, side: Side) -> list[RegimentAccount]:
        """In people. By default, each unit's account goes back to its regiment in proportion."""
        rules: AnyRules = self  # type: ignore[assignment]
        return by_regiment(rules, state, side, lambda: self.guess_army(state, side).regiments)
