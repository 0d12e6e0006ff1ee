"""What the sides are asked. Nothing in the state is secret, so each may be shown all of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.engine.decisions import Decision
from warroom.engine.seats import Side
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.scenario.model import Scenario


@dataclass(slots=True)
class ChooseManoeuvre(Decision[Manoeuvre]):
    side: Side
    state: State
    scenario: Scenario
    free_attack: bool

    @property
    def key(self) -> str:
        return f"{self.side}/manoeuvre"

    def legal(self) -> Sequence[Manoeuvre]:
        return tuple(Manoeuvre)


@dataclass(slots=True)
class ChooseToFight(Decision[bool]):
    """A day's order in a siege: an assault by the besieger, or a sortie by the garrison."""

    side: Side
    state: State
    scenario: Scenario
    routine: bool
    """Morale has not moved today, the stores have not just run out, and relief is not a day off."""

    @property
    def key(self) -> str:
        return f"{self.side}/order"

    def legal(self) -> Sequence[bool]:
        return False, True
