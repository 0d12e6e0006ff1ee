"""What the rules tell of a battle. A unit or a state is as it was before the thing happened."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from warroom.engine.facts import RuleFact
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.mechanics.sums import Terms
from warroom.rules.orders.book.questions import Condition, Possible
from warroom.rules.orders.book.setting import Objective, Setting
from warroom.rules.orders.book.state import Character, Order, State, Throw, Unit


class SideFact(RuleFact):
    side: Side
    setting: Setting


class Deployed(SideFact):
    kind = "deployed"


class Drawn(SideFact):
    kind = "draw"


class Passed(SideFact):
    kind = "pass"


class PassedForTheTurn(Passed):
    pass


class NobodyToOrder(Passed):
    pass


class Broke(SideFact):
    kind = "broke"
    state: State


class TurnBegan(RuleFact):
    kind = "turn"
    after: State
    setting: Setting


class Refused(RuleFact):
    kind = "refused"
    question: Possible
    unmet: Condition


class ActedAlone(RuleFact):
    kind = "enemy close"
    state: State
    order: Order


class OrderTested(RuleFact):
    state: State
    order: Order
    rolled: int
    score: int
    passed: bool
    house: tuple[Unit, Terms] | None = None
    """Under house rules, the unit whose score counted, with what they added to it."""

    @property
    def kind(self) -> str:
        return "order passed" if self.passed else "order failed"


class Moved(RuleFact):
    kind = "move"
    units: Sequence[Unit]
    to: Sequence[Block]
    setting: Setting


class UnitFact(RuleFact):
    who: Unit | Character


class FellBack(UnitFact):
    kind = "fall back"
    length: int
    setting: Setting


class DrivenBack(FellBack):
    kind = "driven back"


class HadNoRoom(FellBack):
    kind = "trapped"


class PairFact(UnitFact):
    other: Unit


class Held(PairFact):
    kind = "hold"


class StoodToShoot(PairFact):
    kind = "stand and shoot"


class Evaded(PairFact):
    kind = "evade"
    length: int
    setting: Setting


class TooStupidToReact(PairFact):
    kind = "stupidity"


class FellShort(PairFact):
    kind = "falls short"


class Charged(PairFact):
    kind = "charge"
    after: State


class Rallied(RuleFact):
    kind = "rally"
    units: Sequence[Unit]


class AttackFact(PairFact):
    thrown: Throw

    def harm(self) -> Iterable[tuple[str, float]]:
        return ((self.who.id, self.thrown.counted / self.other.base.hits),)


class Shot(AttackFact):
    kind = "shooting"
    shooters: Sequence[Unit]


class BoltCast(AttackFact):
    kind = "bolt"


class Struck(AttackFact):
    kind = "blows"
    state: State
    setting: Setting


class Warded(PairFact):
    kind = "ward"
    save: int


class ShotByOwnRules(RuleFact):
    kind = "shooting"
    shooters: Sequence[Unit]
    target: Unit


class FoughtByOwnRules(RuleFact):
    kind = "combat"
    units: Sequence[Unit]


class BrokeOff(UnitFact):
    kind = "driven back"


class CombatDecided(RuleFact):
    kind = "combat"
    hits_taken: Sequence[int]
    setting: Setting


class LostStands(RuleFact):
    state: State
    unit: Unit
    lost: int

    @property
    def kind(self) -> str:
        return "stands lost" if self.lost < self.unit.stands else "destroyed"


class MoraleChecked(RuleFact):
    unit: Unit
    causes: Terms
    score: Terms
    rolled: int
    passed: bool

    @property
    def kind(self) -> str:
        return "morale passed" if self.passed else "morale failed"


class Fled(RuleFact):
    kind = "flees"
    unit: Unit


class CharacterMoved(RuleFact):
    kind = "character"
    state: State
    order: Order
    setting: Setting


class Escaped(PairFact):
    kind = "escape"


class Death(Enum):
    WITH_UNIT = auto()
    OVERRUN = auto()
    IN_COMBAT = auto()


class Slain(RuleFact):
    kind = "slain"
    state: State
    character: Character
    death: Death


class TookCommand(RuleFact):
    kind = "deputy"
    character: Character


class Reckoned(RuleFact):
    kind = "reckoning"
    totals: Sequence[int]
    destroyed: Sequence[int]
    held: Sequence[Sequence[Objective]]
    setting: Setting
