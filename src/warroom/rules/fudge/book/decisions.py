"""What the sides are asked. Nothing in the state is secret, so each may be shown all of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from warroom.engine.choices import Listed
from warroom.engine.forms import Option
from warroom.engine.seats import Side
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import Battle
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.fudge.tactics import policies

_MANOEUVRES = {
    Manoeuvre.OFFENSIVE: Option("offensive", "Offensive", "Doubles the casualties on both sides."),
    Manoeuvre.DEFENSIVE: Option("defensive", "Defensive", "Halves the casualties on both sides."),
    Manoeuvre.NEITHER: Option("neither", "Neither"),
}
_WAIT = Option("wait", "Wait")
_ASSAULT = Option("assault", "Assault", "Storm the walls: a battle at present Morale.")
_SORTIE = Option("sortie", "Sortie", "Fight in the open; a win lifts the siege.")


@dataclass(slots=True)
class ChooseManoeuvre(Listed[Manoeuvre]):
    side: Side
    battle: Battle
    scenario: Scenario
    unopposed: bool = False

    field = "manoeuvre"

    @property
    def key(self) -> str:
        return f"{self.side}/manoeuvre"

    def prompt(self) -> str:
        occasion = " for the free attack" if self.unopposed else ""
        return f"{self.battle.armies[self.side].name}: declare a manoeuvre{occasion}"

    def answers(self) -> Mapping[Manoeuvre, Option]:
        return _MANOEUVRES

    def candidates(self) -> Sequence[Manoeuvre]:
        return tuple(Manoeuvre)

    def drill(self, rng: Random) -> Manoeuvre:
        if self.unopposed:
            return Manoeuvre.OFFENSIVE
        return policies.manoeuvre(self.battle, self.side, self.scenario)


@dataclass(slots=True)
class ChooseToFight(Listed[bool]):
    """A day's order in a siege: an assault by the besieger, or a sortie by the garrison."""

    side: Side
    battle: Battle
    scenario: Scenario
    crisis: bool

    field = "order"
    label = "Today"

    @property
    def key(self) -> str:
        return f"{self.side}/order"

    @property
    def _fight(self) -> Option:
        return _SORTIE if self.side == self.scenario.garrison else _ASSAULT

    def prompt(self) -> str:
        return f"{self.battle.armies[self.side].name}: wait, or {self._fight.value}?"

    def answers(self) -> Mapping[bool, Option]:
        return {False: _WAIT, True: self._fight}

    def drill(self, rng: Random) -> bool:
        decide = policies.sorties if self._fight is _SORTIE else policies.assaults
        return decide(self.battle, self.scenario)

    def standing(self) -> bool | None:
        return None if self.crisis else False
