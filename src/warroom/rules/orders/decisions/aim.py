"""Which of its foes a unit in combat strikes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from warroom.engine.choices import Listed
from warroom.engine.forms import Option
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen, Side
from warroom.rules.orders.book.house import casualties
from warroom.rules.orders.scenario.units import Save
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Unit


@dataclass
class Aim(Listed[int]):
    side: Side
    battle: Battle
    setting: Setting
    unit: Unit

    field = "target"

    @property
    def key(self) -> str:
        return f"{self.unit.id}/aim"

    def prompt(self) -> str:
        return f"Whom does {self.unit} strike?"

    def candidates(self) -> Sequence[int]:
        """The softest first, leaving to the last any that the blows so far have finished."""

        def hardness(foe: Unit) -> tuple[bool, float]:
            left = foe.hits_left - self.battle.struck(foe)
            return left <= 0, left / (foe.stats.save - 1)

        foes = [self.battle.units[contact.foe] for contact in self.unit.contacts]
        return [foe.index for foe in sorted(foes, key=hardness)]

    def answers(self) -> Mapping[int, Option]:
        return {foe.index: Option(foe.id, str(foe)) for foe in self.battle.these(self.candidates())}

    def outlook(self, answer: int) -> Sequence[Fact]:
        foe = self.battle.units[answer]
        left = max(foe.hits_left - self.battle.struck(foe), 0)
        save = Save.of(casualties.save_of(foe, self.setting))
        return Fact("Hits left", str(left), Seen.ALL), Fact("Save", save.value, Seen.ALL)

    def drill(self, rng: Random) -> int:
        return self.candidates()[0]

    def standing(self) -> int:
        return self.candidates()[0]

    def preview(self, gesture: Gesture) -> Preview:
        every = self.proposals()
        aimed = tuple(each for each in every if each.values["target"] == gesture.on)
        targets = tuple(option.value for option in self.answers().values())
        return Preview((self.unit.id,), targets, proposals=aimed or every)
