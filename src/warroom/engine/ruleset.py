"""What a rule set gives the engine. Each of its hooks is documented in one of the `parts`."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from warroom.engine.house_rules import idle, listing
from warroom.engine.parts.armies import Armies, QuickSide, Roster
from warroom.engine.parts.odds import Odds, WhatIf
from warroom.engine.parts.playing import Clock, Playing
from warroom.engine.parts.secrets import Secrets
from warroom.engine.parts.showing import Muster, Showing
from warroom.engine.parts.tactics import Tactics
from warroom.engine.picture import Fact, Sheet
from warroom.engine.scenario import Scenario

__all__ = ["AnyRules", "Clock", "Muster", "QuickSide", "Roster", "RuleSet", "WhatIf"]

C = TypeVar("C", bound=Scenario)
S = TypeVar("S")


class RuleSet(Playing[S], Showing[S], Secrets[S], Tactics[S], Odds[S], Armies[S], Generic[C, S]):
    """The rules, bound to one scenario. Only the abstract hooks of the first two parts are needed.

    The state `S` is a frozen `msgspec.Struct` that holds what play changes. What play never
    changes, such as the map and the options, stays on this object and is saved only once.
    """

    title: ClassVar[str]
    credit: ClassVar[str]
    scenario_model: ClassVar[type[Scenario]]

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario

    def all_warnings(self) -> Sequence[str]:
        """Its own `warnings`, and those of house rules that can never apply."""
        return [*self.warnings(), *idle.warnings(self.stated)]

    def whole_aid(self, state: S | None = None) -> Sequence[Fact | Sheet]:
        """Its own `aid`, and the scenario's house rules, each with the seats that may see it.

        `state` is the whole one, since an event may lift a secret. Left out, it is the start.
        """
        return [*self.aid(), *listing.sheets(self.scenario)]

    @property
    def stated(self) -> Scenario:
        """The scenario as it was given. `scenario` lacks its events, and the units they bring."""
        return self.scenario


AnyRules = RuleSet[Any, Any]
"""Outside its own folder, a rule set's scenario and state are opaque."""
