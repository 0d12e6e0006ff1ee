"""The fields that name counters and places, and what the forms that give an `Order` share."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain
from math import dist
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.errors import Malformed
from warroom.engine.forms import Field, Filled, Option, Pick, Several, Spot, Text, Value, Values
from warroom.engine.previews import Preview, Proposal
from warroom.ground.measured.blocks import Block
from warroom.mechanics.pointing import BoardForm, Selection
from warroom.rules.orders.book.command.brigades import standing_brigades
from warroom.rules.orders.book.decisions import OrderDecision
from warroom.rules.orders.book.house import placing
from warroom.rules.orders.book.house.manoeuvres import places_beside
from warroom.rules.orders.book.state import Character, Order, Unit, Verb, owned
from warroom.rules.orders.interface import counters
from warroom.text.parsing import plain, whole_number
from warroom.text.wording import quoted

_WHEEL = re.compile("^(right|left|r|l)")
WHOLE_BRIGADE = "+"
SNAP = INCH
"""A body that is dropped this near to a friend's flank or rear forms up on it."""

D = TypeVar("D", bound=OrderDecision)


def offered(among: Sequence[Unit | Character]) -> tuple[Option, ...]:
    """Counters as the options of a field."""
    return tuple([Option(each.id, str(each)) for each in among])


def indexes(ids: Sequence[str], among: Sequence[Unit | Character]) -> tuple[int, ...]:
    by_id = {each.id: each.index for each in among}
    return tuple([by_id[each] for each in ids if each in by_id])


def ids(chosen: Sequence[int], among: Sequence[Unit | Character]) -> tuple[str, ...]:
    by_index = {each.index: each.id for each in among}
    return tuple([by_index[each] for each in chosen])


def picked(filled: Filled, name: str, among: Sequence[Unit | Character]) -> int | None:
    """The index of the counter that a field names, if it was asked and names one."""
    word = filled.values.get(name)
    return next((each.index for each in among if each.id == word), None)


class OrderForm(BoardForm[D, Order]):
    ENDINGS: ClassVar[tuple[tuple[Order, str], ...]]
    """The answers that need no counter, each with its label on the board."""

    def __init__(self, decision: D) -> None:
        super().__init__(decision)
        self.side, self.state, self.setting = decision.side, decision.state, decision.setting

    def actors(self) -> Selection:
        return (*self.decision.actors(),)

    def endings(self) -> Sequence[Proposal]:
        return [self.proposal(label, order) for order, label in self.ENDINGS]

    def unit(self, counter: str | None) -> Unit | None:
        """A character that has joined a unit lies on top of it, and so stands for it."""
        for character in self.state.characters:
            if character.id == counter and character.joined is not None:
                return self.state.units[character.joined]
        return next((unit for unit in self.state.units if unit.id == counter), None)

    def leaders(self, among: Sequence[str]) -> list[Character]:
        """This side's living characters among some counters, in that order."""
        return [c for each in among for c in self.state.leaders(self.side) if c.id == each]

    def own(self, among: Sequence[str]) -> list[Unit]:
        """The chooser's units among some counters, in that order."""
        units = {unit.id: unit for unit in self.decision.own_units()}
        return [units[each] for each in dict.fromkeys(among) if each in units]

    def verb_field(self, labels: dict[Verb, str]) -> Field:
        options = tuple(Option(verb.value, label) for verb, label in labels.items())
        return Pick("order", "Order", options, Verb.DONE.value)

    def units_field(self, verbs: Sequence[Verb], *also: Character) -> Field:
        hint = "Their ids, with commas between."
        options = offered([*self.decision.own_units(), *also])
        if self.setting.ground:
            hint += f" An id and {WHOLE_BRIGADE} is that unit with its whole brigade."
            options += tuple(
                Option(unit.id + WHOLE_BRIGADE, f"{unit.id} and its brigade")
                for unit in owned(
                    [*chain(*standing_brigades(self.state, self.side))], self.decision.owns
                )
            )
        return Several("units", "Units", options, help=hint, when=when(verbs), selection=True)

    def read_body(self, filled: Filled) -> list[Unit]:
        named: list[str] = []
        for word in filled.words("units"):
            lead = word.removesuffix(WHOLE_BRIGADE)
            named.append(lead)
            if word != lead:
                every = (
                    [unit.id for unit in brigade]
                    for brigade in standing_brigades(self.state, self.side)
                )
                named += next((members for members in every if lead in members), [])
        if not (body := self.own(named)):
            raise Malformed("Name at least one unit.", "units")
        # A friend's id that is typed straight after the units is read as one more of them.
        if "to" in filled and not (filled.word("to") or filled.word("facing")):
            ways = "a place such as 30,20, a wheel such as r45, or a friend to form up on, as to=A2"
            raise Malformed(f"Say where to go: {ways}.", "to")
        return body

    def place_fields(self, hint: str) -> list[Field]:
        facing = "Degrees clockwise from the top, or a wheel such as r45 or l90. Empty keeps it."
        return [
            Spot("to", "To", "", help=hint, when=when([Verb.MOVE])),
            Text("facing", "Facing", "", help=facing, when=when([Verb.MOVE]), degrees=True),
        ]

    def read_point(self, filled: Filled) -> Point:
        return filled.parsed("to", self.setting.measure.point)

    def named_place(self, filled: Filled) -> Unit | None:
        """The unit that is given in place of a point, if one is."""
        word = plain(filled.word("to"))
        return next((u for u in self.state.units if u.stands and u.id.lower() == word), None)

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
            advice = "Write degrees such as 90, or a wheel such as r45 or l90."
            raise Malformed(f"{quoted(typed)} is not a facing. {advice}", "facing") from None

    @abstractmethod
    def who(self, order: Order) -> Values:
        """The values that name the counters that an order concerns."""

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"order": answer.verb.value}
        if answer.units or answer.by is not None:
            values |= self.who(answer)
        if answer.to is not None:
            values["to"] = self.setting.measure.spot(answer.to)
        if answer.facing is not None:
            values["facing"] = str(answer.facing)
        if answer.target is not None:
            values["target"] = self.state.target(answer).id
        return values

    def snapped(self, body: Sequence[Unit], at: Point) -> Iterator[tuple[Unit, Block]]:
        """The places beside friends that a drop at a point would snap to."""
        span = sum(unit.block.width for unit in body)
        for friend in placing.others(self.state, *body):
            if friend.side == self.side and friend.block.distance(at) <= span + SNAP:
                for place in places_beside(body, friend):
                    if dist(place.at, at) <= SNAP and place != body[0].block:
                        yield friend, place

    def character_move(self, order: Order, label: str) -> Preview:
        """With the character's ghost, and its range from the new place."""
        if why := self.decision.objection(order):
            return Preview(refusal=why)
        who, at = self.state.commander(order), order.to or self.state.target(order).block.at
        ghost = replace(counters.of_character(who, True), at=at)
        areas = counters.path(who.at, at, ""), counters.command_range(who, at)
        proposal = replace(self.proposal(label, order), areas=areas, ghosts=(ghost,))
        return Preview(proposals=(proposal,))


def when(verbs: Sequence[Verb]) -> tuple[str, tuple[str, ...]]:
    return "order", tuple(verb.value for verb in verbs)
