"""What is asked in the course of a charge or a combat, and in place of a map or of our dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from warroom.engine.decisions import Decision
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block, Edge
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, Charge, Order, Reaction, State, Unit, Verb

Condition = Literal["range", "contact", "reach"]
Met = tuple[Edge | None, tuple[int, ...]]


@dataclass
class React(Decision[Reaction]):
    """What a charged unit does."""

    side: Side
    state: State
    setting: Setting
    unit: Unit
    charger: Unit
    charge: Charge
    open_to: Sequence[Reaction]
    away: Block | None
    """Where falling back would take it, on a map."""
    escapes: Callable[[], bool]

    @property
    def key(self) -> str:
        return f"{self.unit.id}/react"

    def legal(self) -> Sequence[Reaction]:
        return self.open_to


@dataclass
class Aim(Decision[int]):
    """Which of its foes a unit in combat strikes."""

    side: Side
    state: State
    setting: Setting
    unit: Unit

    @property
    def key(self) -> str:
        return f"{self.unit.id}/aim"

    def legal(self) -> Sequence[int]:
        return [contact.foe for contact in self.unit.contacts]


@dataclass
class Possible(Decision[Condition | None]):
    """Which condition of a declared order the tape measure does not bear out, if any."""

    key = "possible"
    side: Side
    state: State
    setting: Setting
    order: Order

    def legal(self) -> Sequence[Condition | None]:
        conditions: list[Condition] = ["range"]
        if len(self.order.units) > 1:
            conditions.append("contact")
        if self.order.verb in (Verb.CHARGE, Verb.SHOOT, Verb.BOLT):
            conditions.append("reach")
        return [None, *conditions]


@dataclass
class Holder(Decision[Side | None]):
    """Who holds the objective of that number."""

    side: None
    number: int
    setting: Setting

    @property
    def key(self) -> str:
        return f"objective/{self.number}"

    def legal(self) -> Sequence[Side | None]:
        return None, 0, 1


@dataclass
class WhichUnits(Decision[tuple[int, ...]]):
    side: Side | None
    units: Sequence[Unit]


class UnderCover(WhichUnits):
    key = "cover"


@dataclass
class Trapped(WhichUnits):
    key = "trapped"
    length: str


@dataclass
class Arrival(Decision[Met]):
    """The edge that a charge reached, if any, and the other enemies that it touches there."""

    key = "arrival"
    side: Side
    unit: Unit
    target: Unit
    foes: Sequence[Unit]


@dataclass
class Losses(Decision[int]):
    """The stands that shooting cost a unit, by the players' own rules."""

    key = "losses"
    side: Side
    unit: Unit

    def legal(self) -> Sequence[int]:
        return range(self.unit.stands + 1)


class Ending(NamedTuple):
    lost: tuple[int, ...]
    parted: tuple[int, ...] = ()
    slain: tuple[int, ...] = ()


@dataclass
class Aftermath(Decision[Ending]):
    """How a combat ended, by the players' own rules."""

    key = "aftermath"
    side: None
    units: Sequence[Unit]
    characters: Sequence[Character]
