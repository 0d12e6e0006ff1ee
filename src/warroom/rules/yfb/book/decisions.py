"""What a side is asked in a round. Each question holds the battle only as that side knows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import ClassVar, TypeVar

from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Flag, Form, Halves, Number, Option, Pick, Values
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen, Side
from warroom.rules.yfb.book import combat, magic
from warroom.rules.yfb.book.might import effective_might
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import walls
from warroom.rules.yfb.book.state import Army, Bid, Fight, Stance, State
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.rules.yfb.scenario.spells import NO_SPELL, Spell
from warroom.rules.yfb.tactics import drill
from warroom.text.wording import with_plus

T = TypeVar("T")

_STANCES = {
    Stance.FIGHT: Option("fight", "Fight on"),
    Stance.RETREAT: Option("retreat", "Retreat", "Two rounds at minus 1, dealing half damage."),
    Stance.ROUT: Option("rout", "Rout", "One round at minus 2, dealing no damage."),
}


@dataclass(slots=True)
class Decision(Choice[T]):
    """`known` is the first state of the beat, so play can be imagined on from it."""

    side: Side
    known: State
    setting: Setting

    topic: ClassVar[str]

    @property
    def key(self) -> str:
        return f"{self.side}/{self.topic}"

    @property
    def army(self) -> Army:
        return self.known.armies[self.side]

    @property
    def enemy(self) -> Army:
        return self.known.armies[1 - self.side]

    def purse(self) -> str:
        return f"You have {amount(self.army.magic, 'Magic')}."

    def afford(self, cost: int, what: str, field: str) -> None:
        if cost > self.army.magic:
            allowed = f"from 0 to {with_plus(self.army.magic)}" if self.army.magic else "none"
            message = f"{what} takes {amount(cost, 'Magic')}, and you can spend {allowed}."
            raise Illegal(message, field)

    def affordable(self) -> list[Spell]:
        spells, pool = magic.castable(self.known, self.side, self.setting), self.army.magic // POINT
        return [spell for spell in spells if spell.cost <= pool]

    def spell_field(self) -> Pick:
        offered = [Option(NO_SPELL, "No spell")]
        for spell in magic.castable(self.known, self.side, self.setting):
            dear = ", more than you have" * (magic.price(spell) > self.army.magic)
            about = f"{spell.cost} Magic{dear}: {spell.describe()}."
            offered.append(Option(spell.name, spell.name, about))
        return Pick("spell", "Spell", tuple(offered), NO_SPELL, help=self.purse())

    def read_spell(self, filled: Filled) -> Spell | None:
        if spell := self.setting.spells.get(filled.word("spell")):
            self.afford(magic.price(spell), spell.name, "spell")
        return spell


class ChooseSpell(Decision[Spell | None]):
    __slots__ = ()
    topic = "spell"

    def prompt(self) -> str:
        return f"{self.army.name}: cast a spell?"

    def form(self) -> Form:
        return (self.spell_field(),)

    def read(self, filled: Filled) -> Spell | None:
        return self.read_spell(filled)

    def write(self, answer: Spell | None) -> Values:
        return {"spell": answer.name if answer else NO_SPELL}

    def candidates(self) -> Sequence[Spell | None]:
        return [None, *self.affordable()] if self.army.magic >= POINT else (None,)

    def drill(self, rng: Random) -> Spell | None:
        return drill.spell(self.known, self.side, self.affordable(), rng)

    def outlook(self, answer: Spell | None) -> Sequence[Fact]:
        if answer is None:
            return ()
        seen, left = Seen.own(self.side), self.army.magic - magic.price(answer)
        return Fact("Casting", answer.name, seen), Fact("Magic left", with_plus(left), seen)


class ChooseDispel(Decision[bool]):
    __slots__ = ()
    topic = "dispel"

    @property
    def spell(self) -> Spell:
        return self.setting.spells[self.enemy.casting]

    def prompt(self) -> str:
        cost = amount(magic.dispel_price(self.spell), "Magic")
        return f"{self.army.name}: dispel {self.spell.name}, for {cost}?"

    def form(self) -> Form:
        return (
            Flag("dispel", "Dispel", help=f"Its effect: {self.spell.describe()}. {self.purse()}"),
        )

    def read(self, filled: Filled) -> bool:
        if dispel := filled.flag("dispel"):
            self.afford(magic.dispel_price(self.spell), f"Dispelling {self.spell.name}", "dispel")
        return dispel

    def write(self, answer: bool) -> Values:
        return {"dispel": answer}

    def candidates(self) -> Sequence[bool]:
        return (False, True) if self.army.magic >= magic.dispel_price(self.spell) else (False,)

    def drill(self, rng: Random) -> bool:
        return True in self.candidates() and drill.dispels(self.known, self.side, self.spell)


class ChooseBid(Decision[Bid]):
    __slots__ = ()
    topic = "bid"
    secret = True

    def stances(self) -> list[Stance]:
        """A retreat can only become a rout, and a garrison under assault has nowhere to go."""
        siege = self.known.siege
        if siege and self.side == siege.garrison and siege.fight is not Fight.SORTIE:
            return [Stance.FIGHT]
        return [*Stance][[*Stance].index(self.army.stance) :]

    def prompt(self) -> str:
        return f"{self.army.name}: bid Strategy, Magic and a gamble"

    def form(self) -> Form:
        army, stances = self.army, tuple(_STANCES[each] for each in self.stances())
        cap = f"You have {army.strategy}, and may bid up to your Might of {with_plus(army.might)}."
        risk = "Each point of Might adds a half, and is lost unless you win the round."
        fields: Form = (
            Number("strategy", "Strategy", 0, combat.most_strategy(army), 0, help=cap),
            Number("magic", "Magic", 0, army.magic // POINT, 0, help=self.purse()),
            Number("gamble", "Gamble", 0, army.might // POINT, 0, help=risk),
        )
        stance = Pick("stance", "Stance", stances, army.stance.value)
        return (*fields, stance) if len(stances) > 1 else fields

    def read(self, filled: Filled) -> Bid:
        stance = Stance(filled.word("stance")) if "stance" in filled else self.army.stance
        number = filled.number
        return Bid(number("strategy"), number("magic"), number("gamble"), stance)

    def write(self, answer: Bid) -> Values:
        points = {"strategy": answer.strategy, "magic": answer.magic, "gamble": answer.gamble}
        return {**points, "stance": answer.stance.value} if len(self.stances()) > 1 else points

    def candidates(self) -> Sequence[Bid]:
        most = combat.most_strategy(self.army)
        leaving = (Bid(most, 0, 0, stance) for stance in self.stances()[1:])
        return [*drill.sensible_bids(self.army), *leaving]

    def every_answer(self) -> Sequence[Bid]:
        army = self.army
        limits = combat.most_strategy(army), army.magic // POINT, army.might // POINT
        plans, pools, stakes = (range(most, -1, -1) for most in limits)
        return [Bid(*points, army.stance) for points in product(plans, pools, stakes)]

    def random(self, rng: Random) -> Bid:
        army, luck = self.known.armies[self.side], rng.random
        return Bid(
            int(luck() * (combat.most_strategy(army) + 1)),
            int(luck() * (army.magic // POINT + 1)),
            int(luck() * (army.might // POINT + 1)),
            army.stance,
        )

    def drill(self, rng: Random) -> Bid:
        return drill.bid(self.known, self.side, self.setting, rng)

    def outlook(self, answer: Bid) -> Sequence[Fact]:
        army, seen = self.army, Seen.own(self.side)
        total = with_plus(effective_might(self.known, self.side, answer))
        unsure = ", less the enemy's missile fire" * bool(self.setting.hidden and army.aerial)
        left = f"{army.strategy - answer.strategy} Strategy"
        left += f", {amount(army.magic - POINT * answer.magic, 'Magic')}"
        facts = [Fact("Effective Might", total + unsure, seen), Fact("Left to spend", left, seen)]
        if answer.gamble:
            kept = with_plus(army.might - POINT * answer.gamble)
            facts.append(Fact("If the gamble fails", f"Might {kept}, before damage", seen))
        return facts


class _Spending(Decision[int]):
    """So many half points of Magic, up to the damage that it is spent on."""

    __slots__ = ()
    secret = True

    label: ClassVar[str]

    @property
    def damage(self) -> int:
        return self.army.wound

    @property
    def most(self) -> int:
        return min(self.damage, self.army.magic)

    def form(self) -> Form:
        about = f"A point of Magic for each point, up to the damage. {self.purse()}"
        return (Halves("magic", self.label, 0, self.most / POINT, 0, help=about),)

    def read(self, filled: Filled) -> int:
        return filled.halves("magic")

    def write(self, answer: int) -> Values:
        return {"magic": answer / POINT}

    def candidates(self) -> Sequence[int]:
        most = self.most
        return [*range(most, 0, -1 - most // 12), 0]

    def every_answer(self) -> Sequence[int]:
        return range(self.most, -1, -1)

    def random(self, rng: Random) -> int:
        return int(rng.random() * (self.most + 1))


class AddDamage(_Spending):
    __slots__ = ()
    topic, label = "add", "Added damage"

    @property
    def damage(self) -> int:
        return self.enemy.wound

    def prompt(self) -> str:
        return f"{self.army.name}: you deal {amount(self.damage, 'damage')}. Add to it with Magic?"

    def drill(self, rng: Random) -> int:
        return drill.added_damage(self.known, self.side, self.setting)

    def outlook(self, answer: int) -> Sequence[Fact]:
        seen = Seen.own(self.side)
        return (
            Fact("Damage dealt", with_plus(self.damage + answer), seen),
            Fact("Magic left", with_plus(self.army.magic - answer), seen),
        )


class Heal(_Spending):
    __slots__ = ()
    topic, label = "heal", "Might saved"

    def prompt(self) -> str:
        return f"{self.army.name}: you take {amount(self.damage, 'damage')}. Heal with Magic?"

    def drill(self, rng: Random) -> int:
        return self.most

    def outlook(self, answer: int) -> Sequence[Fact]:
        suffered = combat.suffered if self.known.fighting else walls.tended
        after, seen = suffered(self.army, answer), Seen.own(self.side)
        fled = after.fled - self.army.fled
        flight = f", after {amount(fled, 'Might')} flees" if fled else ""
        return (
            Fact("Might left", with_plus(after.might) + flight, seen),
            Fact("Magic left", with_plus(after.magic), seen),
        )
