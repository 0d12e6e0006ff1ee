"""What the players are asked in place of the house rules for fighting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from warroom.engine.choices import Choice, Listed
from warroom.engine.forms import Field, Filled, Form, Number, Option, Several, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Side
from warroom.rules.orders.naming import ids, indexes, offered
from warroom.rules.orders.book.state import Character, Unit
from warroom.text.wording import counted, listed


@dataclass
class Losses(Listed[int]):
    """The stands that shooting cost a unit, by the players' own rules."""

    side: Side
    unit: Unit

    field = "lost"

    @property
    def key(self) -> str:
        return "losses"

    def prompt(self) -> str:
        return f"Settle the shooting by your own rules. How many stands does {self.unit} lose?"

    def answers(self) -> Mapping[int, Option]:
        return {n: Option(str(n), counted(n, "stand")) for n in range(self.unit.stands + 1)}

    def drill(self, rng: Random) -> int:
        return 0


class Ending(NamedTuple):
    lost: tuple[int, ...]
    parted: tuple[int, ...] = ()
    slain: tuple[int, ...] = ()


@dataclass
class Aftermath(Choice[Ending]):
    """How a combat ended, by the players' own rules."""

    side: None
    units: Sequence[Unit]
    characters: Sequence[Character]

    @property
    def key(self) -> str:
        return "aftermath"

    def prompt(self) -> str:
        return (
            f"Fight the combat of {listed(map(str, self.units))} by your own rules. How did it end?"
        )

    def form(self) -> Form:
        form: list[Field] = [
            Number(unit.id.lower(), f"Stands lost by {unit}", 0, unit.stands, 0)
            for unit in self.units
        ]
        form.append(Several("parted", "Units that left the combat", offered(self.units)))
        if self.characters:
            form.append(Several("slain", "Characters slain", offered(self.characters)))
        return tuple(form)

    def read(self, filled: Filled) -> Ending:
        return Ending(
            tuple(filled.number(unit.id.lower()) for unit in self.units),
            indexes(filled.words("parted"), self.units),
            indexes(filled.words("slain"), self.characters) if self.characters else (),
        )

    def write(self, answer: Ending) -> Values:
        lost = {unit.id.lower(): n for unit, n in zip(self.units, answer.lost, strict=True)}
        slain = {"slain": ids(answer.slain, self.characters)} if self.characters else {}
        return {**lost, "parted": ids(answer.parted, self.units), **slain}

    def candidates(self) -> Sequence[Ending]:
        beaten = (
            Ending(tuple(int(each is unit) for each in self.units), (unit.index,))
            for unit in self.units
        )
        return [Ending((0,) * len(self.units)), *beaten]

    def drill(self, rng: Random) -> Ending:
        return self.candidates()[0]

    def preview(self, gesture: Gesture) -> Preview:
        unhurt = dict(self.write(self.candidates()[0]))
        return Preview(proposals=(Proposal("Nobody lost a stand", unhurt),))
