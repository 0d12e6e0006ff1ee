"""How the decisions of a round are put to a person."""

from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from warroom.engine.acts import Deed, pick_side, picked_side
from warroom.engine.decisions import DecisionForm
from warroom.engine.forms import Filled, Flag, Form, Halves, Number, Option, Pick, Values
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.rules.yfb.book import combat, decisions, magic
from warroom.rules.yfb.book.might import effective_might
from warroom.rules.yfb.book.spotlight import GREATEST_DEED, NO_AWARD, Award, Spotlight
from warroom.rules.yfb.book.state import Bid, Stance, State
from warroom.rules.yfb.interface.wording import less_missile_fire
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.rules.yfb.scenario.spells import NO_SPELL, Spell
from warroom.text.wording import with_plus

T = TypeVar("T")
D = TypeVar("D", bound=decisions.ArmyDecision[Any])

_NOBODY = Option("nobody", "Nobody")
_STANCES = {
    Stance.FIGHT: Option("fight", "Fight on"),
    Stance.RETREAT: Option(
        "retreat", "Retreat", "Two rounds at minus 1, dealing half damage.", grave=True
    ),
    Stance.ROUT: Option("rout", "Rout", "One round at minus 2, dealing no damage.", grave=True),
}


class ArmyForm(DecisionForm[D, T]):
    def __init__(self, decision: D) -> None:
        super().__init__(decision)
        self.army, self.known, self.setting = decision.army, decision.known, decision.setting
        self.magic_in_hand = f"You have {amount(self.army.magic, 'Magic')}."

    def fact(self, label: str, text: str) -> Fact:
        return Fact(label, text, Seen.own(self.army.side))

    def magic_left(self, spent: int) -> Fact:
        return self.fact("Magic left", with_plus(self.army.magic - spent))

    def spell_field(self) -> Pick:
        offered = [Option(NO_SPELL, "No spell")]
        for spell in magic.castable(self.known, self.army.side, self.setting):
            dear = ", more than you have" * (magic.price(spell) > self.army.magic)
            about = f"{spell.cost} Magic{dear}: {spell.describe()}."
            offered.append(Option(spell.name, spell.name, about))
        return Pick("spell", "Spell", tuple(offered), NO_SPELL, help=self.magic_in_hand)

    def read_spell(self, filled: Filled) -> Spell | None:
        if spell := self.setting.spells.get(filled.word("spell")):
            self.decision.check_cost(magic.price(spell), spell.name, "spell")
        return spell


class SpellForm(ArmyForm[decisions.ChooseSpell, Spell | None]):
    def prompt(self) -> str:
        return f"{self.army.name}: cast a spell?"

    def form(self) -> Form:
        return (self.spell_field(),)

    def read(self, filled: Filled) -> Spell | None:
        return self.read_spell(filled)

    def write(self, answer: Spell | None) -> Values:
        return {"spell": answer.name if answer else NO_SPELL}

    def outlook(self, answer: Spell | None) -> tuple[Fact, ...]:
        if answer is None:
            return ()
        return self.fact("Casting", answer.name), self.magic_left(magic.price(answer))


class DispelForm(ArmyForm[decisions.ChooseDispel, bool]):
    def prompt(self) -> str:
        cost = amount(magic.dispel_price(spell := self.decision.spell), "Magic")
        return f"{self.army.name}: dispel {spell.name}, for {cost}?"

    def form(self) -> Form:
        about = f"Its effect: {self.decision.spell.describe()}. {self.magic_in_hand}"
        return (Flag("dispel", "Dispel", help=about),)

    def read(self, filled: Filled) -> bool:
        if dispel := filled.flag("dispel"):
            cost = magic.dispel_price(spell := self.decision.spell)
            self.decision.check_cost(cost, f"Dispelling {spell.name}", "dispel")
        return dispel

    def write(self, answer: bool) -> Values:
        return {"dispel": answer}


class BidForm(ArmyForm[decisions.ChooseBid, Bid]):
    def prompt(self) -> str:
        return f"{self.army.name}: bid Strategy, Magic and a gamble"

    def form(self) -> Form:
        army, stances = self.army, tuple(_STANCES[each] for each in self.decision.stances())
        strategy, pool, stake = self.decision.limits()
        cap = f"You have {army.strategy}, and may bid up to your Might of {with_plus(army.might)}."
        risk = "Each point of Might adds a half, and is lost unless you win the round."
        return (
            Number("strategy", "Strategy", 0, strategy, 0, help=cap),
            Number("magic", "Magic", 0, pool, 0, help=self.magic_in_hand),
            Number("gamble", "Gamble", 0, stake, 0, help=risk),
            *[Pick("stance", "Stance", stances, army.stance.value)] * (len(stances) > 1),
        )

    def read(self, filled: Filled) -> Bid:
        stance = Stance(filled.word("stance")) if "stance" in filled else self.army.stance
        number = filled.number
        return Bid(number("strategy"), number("magic"), number("gamble"), stance)

    def write(self, answer: Bid) -> Values:
        points = {"strategy": answer.strategy, "magic": answer.magic, "gamble": answer.gamble}
        may_leave = len(self.decision.stances()) > 1
        return {**points, "stance": answer.stance.value} if may_leave else points

    def outlook(self, answer: Bid) -> list[Fact]:
        army, total = self.army, with_plus(effective_might(self.known, self.army.side, answer))
        pool = amount(army.magic - POINT * answer.magic, "Magic")
        kept = f"Might {with_plus(army.might - POINT * answer.gamble)}, before damage"
        return [
            self.fact("Effective Might", total + less_missile_fire(army, self.setting)),
            self.fact("Left to spend", f"{army.strategy - answer.strategy} Strategy, {pool}"),
            *[self.fact("If the gamble fails", kept)] * bool(answer.gamble),
        ]


class SpendingForm(ArmyForm[Any, int]):
    label: ClassVar[str]
    question: ClassVar[str]

    def prompt(self) -> str:
        return f"{self.army.name}: {self.question.format(amount(self.decision.damage, 'damage'))}"

    def form(self) -> Form:
        about = f"A point of Magic for each point, up to the damage. {self.magic_in_hand}"
        return (Halves("magic", self.label, 0, self.decision.most / POINT, 0, help=about),)

    def read(self, filled: Filled) -> int:
        return filled.halves("magic")

    def write(self, answer: int) -> Values:
        return {"magic": answer / POINT}


class AddDamageForm(SpendingForm):
    label, question = "Added damage", "you deal {}. Add to it with Magic?"

    def outlook(self, answer: int) -> tuple[Fact, ...]:
        dealt = with_plus(self.decision.damage + answer)
        return self.fact("Damage dealt", dealt), self.magic_left(answer)


class HealForm(SpendingForm):
    label, question = "Might saved", "you take {}. Heal with Magic?"

    def outlook(self, answer: int) -> tuple[Fact, ...]:
        after = combat.suffered(self.army, answer, self.known.fighting)
        fled = after.fled - self.army.fled
        flight = f", after {amount(fled, 'Might')} flees" if fled else ""
        return self.fact("Might left", with_plus(after.might) + flight), self.magic_left(answer)


def deed_form(state: State, optional: bool) -> Form:
    side = pick_side("For", state.names, *[_NOBODY] * optional)
    when = ("side", ("side1", "side2")) if optional else None
    scale = "A half for a small deed, 1 for a great one, 1+ for the enemy's general; or a penalty."
    return (
        replace(side, default=_NOBODY.value) if optional else side,
        *(replace(field, when=when) for field in Deed.fields(state.characters)),
        Halves("bonus", "Bonus", -GREATEST_DEED, GREATEST_DEED, 0.5, help=scale, when=when),
    )


def read_award(state: State, filled: Filled) -> Award:
    return Award(picked_side(filled), Deed.read(filled, state.characters), filled.halves("bonus"))


class SpotlightForm(DecisionForm[Spotlight, Award]):
    def prompt(self) -> str:
        return "The spotlight: do the characters turn the tide for either side?"

    def form(self) -> Form:
        return deed_form(self.decision.known, optional=True)

    def read(self, filled: Filled) -> Award:
        nobody = filled.word("side") == _NOBODY.value
        return NO_AWARD if nobody else read_award(self.decision.known, filled)

    def write(self, answer: Award) -> Values:
        if answer == NO_AWARD:
            return {"side": _NOBODY.value}
        side = f"side{answer.side + 1}"
        return {"side": side, **answer.deed._asdict(), "bonus": answer.bonus / POINT}
