"""What the decisions of a side's own go have in common."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from warroom.engine.board import Point
from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Field, Filled, Option, Pick, Several, Spot, Text, Value, Values
from warroom.engine.previews import Proposal
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.naming import offered
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Character, Order, Unit, Verb
from warroom.text.parsing import plain, whole_number
from warroom.text.wording import quoted

_WHEEL = re.compile("^(right|left|r|l)")
WHOLE_BRIGADE = "+"
AIMED = (Verb.CHARGE, Verb.SHOOT)
CANDIDATES = 12
"""How many orders a searching bot is offered."""


@dataclass
class Going(Choice[Order]):
    side: Side
    battle: Battle
    setting: Setting

    @abstractmethod
    def objection(self, order: Order) -> str:
        """Why the rules forbid an order; empty if they allow it."""

    def allowed(self, order: Order) -> Order:
        if why := self.objection(order):
            raise Illegal(why)
        return order

    def proposal(self, label: str, order: Order) -> Proposal:
        return Proposal(label, dict(self.write(order)), tuple(self.outlook(order)))

    def unit(self, counter: str | None) -> Unit | None:
        """A character that has joined a unit lies on top of it, and so stands for it."""
        character = self.character(counter)
        if character and character.joined is not None:
            return self.battle.units[character.joined]
        return next((unit for unit in self.battle.units if unit.id == counter), None)

    def character(self, counter: str | None) -> Character | None:
        return next((each for each in self.battle.characters if each.id == counter), None)

    def own(self, counters: Sequence[str]) -> list[Unit]:
        """This side's units among some counters, in that order."""
        units = {unit.id: unit for unit in self.battle.army(self.side)}
        return [units[each] for each in dict.fromkeys(counters) if each in units]

    def verb_field(self, labels: dict[Verb, str]) -> Field:
        options = tuple(Option(verb.value, label) for verb, label in labels.items())
        return Pick("order", "Order", options, Verb.DONE.value)

    def units_field(self, verbs: Sequence[Verb], *also: Character) -> Field:
        hint = "Their ids, with commas between."
        options = offered([*self.battle.army(self.side), *also])
        if self.setting.ground:
            hint += f" An id and {WHOLE_BRIGADE} is that unit with its whole brigade."
            options += tuple(
                Option(unit.id + WHOLE_BRIGADE, f"{unit.id} and its brigade")
                for brigade in self._brigades()
                for unit in brigade
                if len(brigade) > 1
            )
        return Several("units", "Units", options, help=hint, when=when(verbs), selection=True)

    def _brigades(self) -> list[list[Unit]]:
        return brigades([unit for unit in self.battle.army(self.side) if unit.free])

    def _brigade_of(self, counter: str) -> list[str]:
        every = ([unit.id for unit in brigade] for brigade in self._brigades())
        return next((members for members in every if counter in members), [])

    def read_body(self, filled: Filled) -> list[Unit]:
        named: list[str] = []
        for word in filled.words("units"):
            lead = word.removesuffix(WHOLE_BRIGADE)
            named.append(lead)
            if word != lead:
                named += self._brigade_of(lead)
        if not (body := self.own(named)):
            raise Malformed("Name at least one unit.", "units")
        return body

    def place_fields(self, hint: str) -> list[Field]:
        facing = "Degrees clockwise from the top, or a wheel such as r45 or l90. Empty keeps it."
        return [
            Spot("to", "To", "", help=hint, when=when([Verb.MOVE])),
            Text("facing", "Facing", "", help=facing, when=when([Verb.MOVE])),
        ]

    def read_point(self, filled: Filled) -> Point:
        return filled.parsed("to", self.setting.measure.point)

    def named_place(self, filled: Filled) -> Unit | None:
        """The unit that is given in place of a point, if one is."""
        word = plain(filled.word("to"))
        return next((u for u in self.battle.units if u.stands and u.id.lower() == word), None)

    def check_destination(self, filled: Filled) -> None:
        """A friend's id typed straight after the units is read as one more of them."""
        if "to" in filled and not (filled.word("to") or filled.word("facing")):
            ways = "a place such as 30,20, a wheel such as r45, or a friend to form up on, as to=A2"
            raise Malformed(f"Say where to go: {ways}.", "to")

    def read_place(self, filled: Filled, lead: Unit) -> Block:
        """A unit wheels on the spot if no point is given."""
        to, facing = filled.word("to"), filled.word("facing")
        if not facing and to[:1].casefold() in ("r", "l"):
            to, facing = "", to
        at = self.read_point(filled) if to else lead.block.at
        return lead.block.placed(at, self._facing(facing, lead))

    def _facing(self, typed: str, lead: Unit) -> int:
        typed = typed.casefold().removesuffix("\N{DEGREE SIGN}")
        way = {"r": 1, "l": -1}.get(typed[:1], 0)
        try:
            if way:
                degrees = whole_number(_WHEEL.sub("", typed))
                return (lead.block.facing + way * degrees) % 360
            return whole_number(typed) % 360 if typed else lead.block.facing
        except ValueError:
            cure = "Write degrees such as 90, or a wheel such as r45 or l90."
            raise Malformed(f"{quoted(typed)} is not a facing. {cure}", "facing") from None

    def place_values(self, order: Order) -> Values:
        values: dict[str, Value] = {}
        if order.to is not None:
            values["to"] = self.setting.measure.spot(order.to)
        if order.facing is not None:
            values["facing"] = str(order.facing)
        if order.target is not None:
            values["target"] = self.battle.target(order).id
        return values


def when(verbs: Sequence[Verb]) -> tuple[str, tuple[str, ...]]:
    return "order", tuple(verb.value for verb in verbs)
