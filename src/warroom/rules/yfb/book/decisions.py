"""What a side is asked in a round. Each decision holds the battle only as that side knows it."""

from dataclasses import dataclass
from itertools import product
from typing import ClassVar, TypeVar

from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.yfb.book import combat, magic, secrets
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Bid, Fight, Stance, State
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.rules.yfb.scenario.spells import Spell
from warroom.text.wording import with_plus

T = TypeVar("T")


@dataclass(slots=True)
class ArmyDecision(Decision[T]):
    """`known` is the first state of the beat, so play can be imagined on from it."""

    side: Side
    known: State
    setting: Setting

    topic: ClassVar[str]

    @classmethod
    def ask_both(cls, state: State, setting: Setting, table: Table) -> tuple[T, T]:
        first, second = secrets.known(state, 0, setting), secrets.known(state, 1, setting)
        return table.sealed(cls(0, first, setting), cls(1, second, setting))

    @classmethod
    def ask(
        cls, whom: tuple[bool, bool], unasked: T, state: State, setting: Setting, table: Table
    ) -> tuple[T, T]:
        """`whom` must follow from public facts: a question that is skipped is itself news."""
        if whom[0] == whom[1]:
            return cls.ask_both(state, setting, table) if whom[0] else (unasked, unasked)
        side = 1 if whom[1] else 0
        answer = table.choose(cls(side, secrets.known(state, side, setting), setting))
        return (unasked, answer) if side else (answer, unasked)

    @property
    def key(self) -> str:
        return f"{self.side}/{self.topic}"

    @property
    def army(self) -> Army:
        return self.known.armies[self.side]

    @property
    def enemy(self) -> Army:
        return self.known.armies[1 - self.side]

    def affordable(self) -> list[Spell]:
        return magic.affordable(self.known, self.side, self.setting)

    def check_cost(self, cost: int, what: str, field: str) -> None:
        if cost > self.army.magic:
            allowed = f"from 0 to {with_plus(self.army.magic)}" if self.army.magic else "none"
            message = f"{what} takes {amount(cost, 'Magic')}, and you can spend {allowed}."
            raise Illegal(message, field)


class ChooseSpell(ArmyDecision[Spell | None]):
    topic = "spell"

    def legal(self) -> list[Spell | None]:
        return [None, *self.affordable()]


class ChooseDispel(ArmyDecision[bool]):
    topic = "dispel"

    @property
    def spell(self) -> Spell:
        return self.setting.spells[self.enemy.casting]

    def legal(self) -> list[bool]:
        return [False, True] if self.army.magic >= magic.dispel_price(self.spell) else [False]


class ChooseBid(ArmyDecision[Bid]):
    topic, secret = "bid", True

    def limits(self) -> tuple[int, int, int]:
        """Ruling: Strategy, Magic and a gamble are bid in whole points, of what the army has."""
        army = self.known.armies[self.side]
        stake = combat.most_gambled(army, self.setting.options)
        return combat.most_strategy(army), army.magic // POINT, stake

    def stances(self) -> list[Stance]:
        """Ruling: a retreat can only become a rout, and an assaulted garrison has nowhere to go."""
        siege = self.known.siege
        if siege and self.side == siege.garrison and siege.fight is not Fight.SORTIE:
            return [Stance.FIGHT]
        return [*Stance][[*Stance].index(self.army.stance) :]

    def in_this_stance(self) -> list[Bid]:
        """Every legal bid that declares no retreat or rout, the highest first."""
        ranges, stance = (range(most, -1, -1) for most in self.limits()), self.army.stance
        return [Bid(strategy, pool, stake, stance) for strategy, pool, stake in product(*ranges)]


class Spending(ArmyDecision[int]):
    """Source (3.5): Magic adds or heals point for point, up to the damage that it is spent on."""

    secret = True

    @property
    def damage(self) -> int:
        return self.known.armies[self.side].wound

    @property
    def most(self) -> int:
        return min(self.damage, self.known.armies[self.side].magic)

    def legal(self) -> range:
        return range(self.most, -1, -1)


class AddDamage(Spending):
    topic = "add"

    @property
    def damage(self) -> int:
        return self.enemy.wound


class Heal(Spending):
    topic = "heal"
