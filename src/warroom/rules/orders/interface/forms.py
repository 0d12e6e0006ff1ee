"""What the players are asked in place of a map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from warroom.engine.choices import Choice, Listed
from warroom.engine.forms import Filled, Form, Option, Pick, Several, Values
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Edge
from warroom.rules.orders.interface import wording
from warroom.rules.orders.naming import ids, indexes, offered
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Order, Unit, Verb
from warroom.text.wording import listed

_NEEDS = {
    Verb.CHARGE: "within a move of {target}",
    Verb.SHOOT: "within range and sight of {target}, and facing it",
    Verb.BOLT: "in sight",
}


@dataclass
class Possible(Listed[str]):
    """Whether the order that has been declared is borne out by the tape measure."""

    side: Side
    battle: Battle
    setting: Setting
    order: Order

    YES: ClassVar[str] = "yes"
    field = "answer"

    @property
    def key(self) -> str:
        return "possible"

    def _conditions(self) -> dict[str, str]:
        order, told = self.order, self.setting.told
        if order.by is None:
            conditions = {"range": f"within {told(self.setting.enemy_close)} of an enemy"}
        else:
            commander = self.battle.commander(order)
            conditions = {"range": f"within {told(commander.range)} of {commander}"}
        if len(order.units) > 1:
            conditions["contact"] = "one chain of bases in contact"
        if order.target is not None and order.verb in _NEEDS:
            conditions["reach"] = _NEEDS[order.verb].format(target=self.battle.target(order))
        return conditions

    def _subject(self) -> str:
        """For a spell, it is the target that must be in range."""
        return wording.body(self.battle.these(self.order.units) or [self.battle.target(self.order)])

    def prompt(self) -> str:
        return f"Is {self._subject()} {listed(self._conditions().values())}?"

    def answers(self) -> Mapping[str, Option]:
        unmet = {key: Option(key, f"No: not {what}") for key, what in self._conditions().items()}
        if len(unmet) == 1:
            unmet = {key: Option("no", "No") for key in unmet}
        return {self.YES: Option(self.YES, "Yes"), **unmet}

    def refusal(self, answer: str) -> str:
        return f"{self._subject()} is not {self._conditions()[answer]}"

    def drill(self, rng: Random) -> str:
        return self.YES


@dataclass
class Holder(Listed[Side | None]):
    side: None
    number: int
    name: str
    sides: tuple[str, str]

    field = "holder"

    @property
    def key(self) -> str:
        return f"objective/{self.number}"

    def prompt(self) -> str:
        return f"Who holds {self.name}?"

    def answers(self) -> Mapping[Side | None, Option]:
        first, second = Option("side1", self.sides[0]), Option("side2", self.sides[1])
        return {None: Option("nobody", "Nobody"), 0: first, 1: second}

    def drill(self, rng: Random) -> Side | None:
        return None


@dataclass
class _Which(Choice[tuple[int, ...]]):
    """Some of these units, by index; usually none."""

    side: Side | None
    units: Sequence[Unit]

    def form(self) -> Form:
        return (
            Several(
                "units",
                "Units",
                offered(self.units),
                help="Leave it empty for none.",
                selection=True,
            ),
        )

    def read(self, filled: Filled) -> tuple[int, ...]:
        return indexes(filled.words("units"), self.units)

    def write(self, answer: tuple[int, ...]) -> Values:
        return {"units": ids(answer, self.units)}

    def candidates(self) -> Sequence[tuple[int, ...]]:
        return [(), *((unit.index,) for unit in self.units)]

    def drill(self, rng: Random) -> tuple[int, ...]:
        return ()


class UnderCover(_Which):
    @property
    def key(self) -> str:
        return "cover"

    def prompt(self) -> str:
        return f"Which are in cover, if any: {listed(map(str, self.units), 'or')}?"


@dataclass
class Trapped(_Which):
    length: str

    @property
    def key(self) -> str:
        return "trapped"

    def prompt(self) -> str:
        return (
            f"Move {listed(map(str, self.units))} back {self.length}. Which have no room, if any?"
        )


Met = tuple[Edge | None, tuple[int, ...]]


@dataclass
class Arrival(Choice[Met]):
    """The edge that a charge reached, if any, and the other enemies that it touches there."""

    side: Side
    unit: Unit
    target: Unit
    foes: Sequence[Unit]

    EDGES: ClassVar[Mapping[str, Edge | None]] = {
        "front": Edge.FRONT,
        "left": Edge.LEFT,
        "right": Edge.RIGHT,
        "rear": Edge.REAR,
        "short": None,
    }

    @property
    def key(self) -> str:
        return "arrival"

    def prompt(self) -> str:
        return f"Move {self.unit}. Which edge of {self.target} does it meet?"

    def form(self) -> Form:
        edges = (
            Option(word, f"Its {edge}" if edge else "None: the charge falls short")
            for word, edge in self.EDGES.items()
        )
        others = offered([foe for foe in self.foes if foe.index != self.target.index])
        met = tuple(word for word, edge in self.EDGES.items() if edge)
        also = Several("also", "Also in contact", others, when=("edge", met))
        return (Pick("edge", "Edge", tuple(edges), "front"), *([also] if others else []))

    def read(self, filled: Filled) -> Met:
        also = filled.words("also") if "also" in filled else ()
        return self.EDGES[filled.word("edge")], indexes(also, self.foes)

    def write(self, answer: Met) -> Values:
        word = next(word for word, edge in self.EDGES.items() if edge is answer[0])
        return {"edge": word, "also": ids(answer[1], self.foes)} if answer[1] else {"edge": word}

    def candidates(self) -> Sequence[Met]:
        return [(edge, ()) for edge in self.EDGES.values()]

    def drill(self, rng: Random) -> Met:
        return Edge.FRONT, ()
