"""The three questions of a war: the day's orders, a contact, and a battle's result."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec.structs import astuple

from warroom.armies.characters.model import MOST_DEEDS, Health
from warroom.campaign.book import commands
from warroom.campaign.book.battles import GiveResult, Losses, Result
from warroom.campaign.book.commands import ChooseOrders, Commands
from warroom.campaign.book.contact import ChooseStance, Stance
from warroom.campaign.interface import typed_orders
from warroom.campaign.interface.wording import strength
from warroom.engine.acts import picked_side
from warroom.engine.decisions import DecisionForm, ListedForm
from warroom.engine.errors import Illegal
from warroom.engine.forms import (
    Field,
    Filled,
    Form,
    Number,
    Option,
    Pick,
    Text,
    Value,
    Values,
    options,
)
from warroom.engine.seats import SIDES
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rule_set_ids
from warroom.text.wording import NOTE_LIMIT, listed

ELSEWHERE, DRAW = "elsewhere", "draw"
LONGEST_ORDERS, LARGEST_NUMBER = 50_000, 2**53
_BETWEEN_DEEDS = " | "


class OrdersForm(DecisionForm[ChooseOrders, Commands]):
    def prompt(self) -> str:
        return "Give any new orders, and then let the day pass.\nOrders stand until they are done."

    def form(self) -> Form:
        hint = f"Leave it empty to carry on, or write such as: {typed_orders.EXAMPLE}"
        return (Text("orders", "Orders", "", help=hint, limit=LONGEST_ORDERS),)

    def read(self, filled: Filled) -> Commands:
        if not filled.word("orders"):
            return ()
        war, side = self.decision.known(), self.decision.side
        given = filled.parsed("orders", lambda typed: typed_orders.read(war, side, typed))
        commands.carry_out(war, side, given, QuickTable(Random(0)))
        return given

    def write(self, answer: Commands) -> Values:
        return {"orders": typed_orders.written(self.decision.setting, answer)}


class StanceForm(ListedForm[ChooseStance, Stance]):
    field = "stance"

    def prompt(self) -> str:
        met, names = self.decision, self.decision.setting.names
        foes = listed(f"{strength(each)} of {names[each.faction]}" for each in met.theirs)
        ours = sum(each.soldiers for each in met.ours)
        where = met.setting.where(met.at)
        return f"The enemy is at {where}. What now?\nWe are {ours:,} against {foes}."

    def answers(self) -> Mapping[Stance, Option]:
        offered = {
            Stance.FIGHT: ("Fight", "Offer battle here."),
            Stance.SLIP_AWAY: ("Slip away", "Our general must outwit theirs, or it is a battle."),
            Stance.WALLS: ("Go within the walls", "They must besiege the place, or pass on."),
        }
        return {each: Option(each.value, *offered[each]) for each in self.decision.legal()}


class ResultForm(DecisionForm[GiveResult, Result]):
    """A regiment's fields are named such as "1.2 dead", and a character's such as "health 1"."""

    @property
    def _sides(self) -> list[str]:
        return [self.decision.war.setting.names[each] for each in self.decision.encounter.factions]

    def prompt(self) -> str:
        where = self.decision.war.setting.where(self.decision.encounter.at)
        return f"{listed(self._sides)} fight at {where}. How does it end?"

    def form(self) -> Form:
        winners = (Option(f"side{side + 1}", self._sides[side]) for side in SIDES)
        rules = options([ELSEWHERE, *rule_set_ids()])
        return (
            Pick("winner", "Winner", (*winners, Option(DRAW, "Nobody (a draw)"))),
            *self._losses(),
            *self._characters(),
            Pick("rules", "Fought under", rules, ELSEWHERE),
            Number("battle", "Its number in the library", 0, LARGEST_NUMBER, 0),
            Number("seed", "The seed with which bots fought it", 0, LARGEST_NUMBER, 0),
        )

    def _losses(self) -> Iterator[Field]:
        for side in SIDES:
            for _, regiment, troops, name in self.decision.engaged(side):
                for how in Losses.__struct_fields__:
                    label = f"{self._sides[side]}, {name}: {how}"
                    yield Number(f"{regiment.id} {how}", label, 0, troops, 0)

    def _characters(self) -> Iterator[Field]:
        for number, each in enumerate(self.decision.characters(), 1):
            yield Pick(
                f"health {number}", f"{each.name}: health", options(Health), each.health.value
            )
            yield Text(f"fate {number}", f"{each.name}: fate", each.fate, limit=NOTE_LIMIT)
            yield Text(f"deeds {number}", f"{each.name}: new deeds", "", limit=NOTE_LIMIT)

    def read(self, filled: Filled) -> Result:
        losses, sheets = {}, {}
        for _, regiment, troops, name in (e for side in SIDES for e in self.decision.engaged(side)):
            lost = [filled.number(f"{regiment.id} {how}") for how in Losses.__struct_fields__]
            if sum(lost) > troops:
                fault = f"{name} had {troops:,} in the battle, and cannot lose {sum(lost):,}."
                raise Illegal(fault, f"{regiment.id} dead")
            losses[regiment.id] = Losses(*lost)
        for number, each in enumerate(self.decision.characters(), 1):
            deeds = filter(None, filled.word(f"deeds {number}").split(_BETWEEN_DEEDS))
            health, fate = Health(filled.word(f"health {number}")), filled.word(f"fate {number}")
            changes = {"health": health, "fate": fate, "deeds": (*each.deeds, *deeds)[-MOST_DEEDS:]}
            sheets[each.name] = each.model_copy(update=changes)
        winner, rules = filled.word("winner"), filled.word("rules")
        side = None if winner == DRAW else picked_side(filled, "winner")
        numbers = filled.number("battle"), filled.number("seed")
        return Result(side, losses, sheets, rules * (rules != ELSEWHERE), *numbers)

    def write(self, answer: Result) -> Values:
        values: dict[str, Value] = {
            "winner": DRAW if answer.winner is None else f"side{answer.winner + 1}",
            "rules": answer.rules or ELSEWHERE,
            "battle": answer.battle,
            "seed": answer.seed,
        }
        for key, lost in answer.losses.items():
            pairs = zip(Losses.__struct_fields__, astuple(lost), strict=True)
            values |= {f"{key} {how}": people for how, people in pairs if people}
        for number, was in enumerate(self.decision.characters(), 1):
            now = answer.characters.get(was.name, was)
            values[f"health {number}"], values[f"fate {number}"] = now.health.value, now.fate
            values[f"deeds {number}"] = _BETWEEN_DEEDS.join(now.deeds[len(was.deeds) :])[
                :NOTE_LIMIT
            ]
        return values
