"""What the sides are asked. Nothing in the state is secret, so each may be shown all of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from warroom.engine.choices import Choice
from warroom.engine.forms import Filled, Form, Option, Pick, Values
from warroom.engine.seats import Side
from warroom.rules.fudge import tactics
from warroom.rules.fudge.casualties import Manoeuvre
from warroom.rules.fudge.scenario import Scenario
from warroom.rules.fudge.state import Battle

_MANOEUVRES = (
    Option("offensive", "Offensive", "Doubles the casualties on both sides."),
    Option("defensive", "Defensive", "Halves the casualties on both sides."),
    Option("neither", "Neither"),
)
_WAIT = Option("wait", "Wait")
_ASSAULT = Option("assault", "Assault", "Storm the walls: a battle at present Morale.")
_SORTIE = Option("sortie", "Sortie", "Fight in the open; a win lifts the siege.")


@dataclass(slots=True)
class ChooseManoeuvre(Choice[Manoeuvre]):
    side: Side
    battle: Battle
    scenario: Scenario
    unopposed: bool = False

    @property
    def key(self) -> str:
        return f"{self.side}/manoeuvre"

    def prompt(self) -> str:
        occasion = " for the free attack" if self.unopposed else ""
        return f"{self.battle.armies[self.side].name}: declare a manoeuvre{occasion}"

    def form(self) -> Form:
        return (Pick("manoeuvre", "Manoeuvre", _MANOEUVRES, "neither"),)

    def read(self, filled: Filled) -> Manoeuvre:
        return Manoeuvre(filled.word("manoeuvre"))

    def write(self, answer: Manoeuvre) -> Values:
        return {"manoeuvre": answer.value}

    def candidates(self) -> Sequence[Manoeuvre]:
        return tuple(Manoeuvre)

    def drill(self, rng: Random) -> Manoeuvre:
        if self.unopposed:
            return Manoeuvre.OFFENSIVE
        return tactics.manoeuvre(self.battle, self.side, self.scenario)


@dataclass(slots=True)
class ChooseToFight(Choice[bool]):
    """A day's order in a siege: an assault by the besieger, or a sortie by the garrison."""

    side: Side
    battle: Battle
    scenario: Scenario
    crisis: bool

    @property
    def key(self) -> str:
        return f"{self.side}/order"

    @property
    def _fight(self) -> Option:
        return _SORTIE if self.side == self.scenario.garrison else _ASSAULT

    def prompt(self) -> str:
        return f"{self.battle.armies[self.side].name}: wait, or {self._fight.value}?"

    def form(self) -> Form:
        return (Pick("order", "Today", (_WAIT, self._fight), _WAIT.value),)

    def read(self, filled: Filled) -> bool:
        return filled.word("order") != _WAIT.value

    def write(self, answer: bool) -> Values:
        return {"order": (self._fight if answer else _WAIT).value}

    def candidates(self) -> Sequence[bool]:
        return False, True

    def drill(self, rng: Random) -> bool:
        decide = tactics.sorties if self._fight is _SORTIE else tactics.assaults
        return decide(self.battle, self.scenario)

    def standing(self) -> bool | None:
        return None if self.crisis else False
