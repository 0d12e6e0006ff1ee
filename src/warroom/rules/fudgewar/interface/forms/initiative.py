"""What the winner of the initiative is asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from warroom.engine.choices import Listed
from warroom.engine.forms import Option
from warroom.engine.seats import Side


@dataclass
class Advantage(Listed[bool]):
    """Whether the winner of the initiative moves first."""

    side: Side
    name: str

    field = "move"

    @property
    def key(self) -> str:
        return f"{self.side}/advantage"

    def prompt(self) -> str:
        return f"{self.name}: you have the advantage. Move first or second?"

    def answers(self) -> Mapping[bool, Option]:
        second = Option("second", "Move second", "You see where the enemy goes before you move.")
        return {False: second, True: Option("first", "Move first")}

    def drill(self, rng: Random) -> bool:
        return False
