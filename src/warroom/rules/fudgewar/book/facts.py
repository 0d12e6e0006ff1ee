"""What the rules tell of a battle. `interface/wording.py` puts each into words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from warroom.engine.board import Point
from warroom.engine.facts import RuleFact
from warroom.engine.seats import Side
from warroom.mechanics.sums import Terms
from warroom.rules.fudgewar.book.combat.hits import Attack, Exchange, Sighting, Wound
from warroom.rules.fudgewar.book.orders import Order
from warroom.rules.fudgewar.book.rolls import Unopposed
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Mine, State
from warroom.rules.fudgewar.book.tasks import Cause, Step
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.equipment import Use

ATTACK_KINDS = {Use.HAND_TO_HAND: "hand-to-hand", Use.RANGED: "shot", Use.THROWN: "throw"}
WOUND_KINDS = ("no damage", "scratch", "injury", "kill")

Exposure = Literal["moved", "found", "blasted", "fired", "last left", "given away", "with another"]
"""How a hidden squad came to light."""


class _Fact(RuleFact):
    setting: Setting


class InitiativeRolled(_Fact):
    kind = "initiative"
    terms: Sequence[Terms]
    thrown: Sequence[int]
    results: tuple[int, int]


class FirstMoverChosen(_Fact):
    kind = "advantage"
    winner: Side
    first: Side


class Moved(_Fact):
    kind = "move"
    state: State
    order: Order
    steps: Sequence[Step]


class ObstacleMet(_Fact):
    kind = "obstacle"
    figure: Figure
    roll: Unopposed


class Boarded(_Fact):
    kind = "boarding"
    figures: Sequence[Figure]
    carrier: Figure | None
    """None if they got out."""


class Roamed(_Fact):
    kind = "roaming"
    figure: Figure
    nearest: Figure


class NeutralsToMove(_Fact):
    """Without a map, the players must move them."""

    kind = "roaming"


class Revealed(_Fact):
    kind = "ambush"
    squad: Sequence[Figure]
    how: Exposure
    finder: Figure | None


class NoShot(_Fact):
    kind = "no shot"
    figure: Figure
    target: Figure


class Attacked(_Fact):
    figure: Figure
    weapon: Weapon
    target: Figure | Point
    seen: Sighting
    aimed: Attack
    rolled: Exchange

    @property
    def kind(self) -> str:
        return ATTACK_KINDS[self.weapon.use]


class Strayed(_Fact):
    kind = "scatter"
    figure: Figure
    weapon: Weapon
    distance: int
    direction: int
    """From 0 for north, in eighths of a turn clockwise."""


class Blasted(_Fact):
    kind = "blast"
    by: str | None
    side: Side | None
    rings: Mapping[str, int]


class MineLaid(_Fact):
    kind = "mine laid"
    figure: Figure
    weapon: Weapon


class MineExploded(_Fact):
    kind = "mine"
    mine: Mine


class Wounded(_Fact):
    by: Figure | None
    target: Figure
    force: Terms
    thrown: int
    charted: Wound
    wound: Wound
    """What the charted wound came to, with those that the target had already."""

    @property
    def kind(self) -> str:
        return WOUND_KINDS[self.wound]

    def harm(self) -> Iterable[tuple[str, float]]:
        return [(self.by.id, int(self.wound is Wound.KILL))] if self.by else ()


class BailedOut(_Fact):
    kind = "wreck"
    riders: Sequence[Figure]
    wreck: Figure


class Tended(_Fact):
    carer: Figure
    patient: Figure
    roll: Unopposed

    @property
    def kind(self) -> str:
        return "repair" if self.setting.is_carrier(self.patient) else "healing"


class MoraleChecked(_Fact):
    squad: Sequence[Figure]
    cause: Cause
    left: int
    full: int
    roll: Unopposed

    @property
    def kind(self) -> str:
        return self.cause.value


class Fled(_Fact):
    kind = "flight"
    state: State
    runners: Sequence[Figure]
    gone: Sequence[Figure]


class CommanderLost(_Fact):
    kind = "commander lost"
    commander: Figure


class BaseCaptured(_Fact):
    kind = "objective"
    base: Figure


class ObjectiveTaken(_Fact):
    kind = "objective"
    name: str
    side: Side | None
