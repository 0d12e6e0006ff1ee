"""What a charged unit does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from warroom.engine.choices import Listed
from warroom.engine.forms import Option
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen, Side
from warroom.ground.measured.blocks import Block, travel
from warroom.rules.orders.interface import counters
from warroom.rules.orders import prospects
from warroom.rules.orders.book.command.enemy_close import Reaction
from warroom.rules.orders.book.house import casualties, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Charge, Unit

_LABELS = {
    Reaction.HOLD: "Hold",
    Reaction.SHOOT: "Stand and shoot",
    Reaction.FALL_BACK: "Fall back",
}


@dataclass
class React(Listed[Reaction]):
    side: Side
    battle: Battle
    setting: Setting
    unit: Unit
    charger: Unit
    charge: Charge
    open_to: Sequence[Reaction]
    away: Block | None
    """Where falling back would take it, on a map."""
    escapes: Callable[[], bool]

    field = "reaction"

    @property
    def key(self) -> str:
        return f"{self.unit.id}/react"

    def prompt(self) -> str:
        return f"{self.charger} is charging {self.unit}. How does it react?"

    def answers(self) -> Mapping[Reaction, Option]:
        return {each: Option(each.value, _LABELS[each]) for each in self.open_to}

    def candidates(self) -> Sequence[Reaction]:
        return self.open_to

    def drill(self, rng: Random) -> Reaction:
        """It gets out of the way of a charge that would crush it, if it can."""
        unit, charger, setting = self.unit, self.charger, self.setting
        attacks = charger.stands * (charger.stats.attacks + setting.options.charge_attacks)
        taken = casualties.against(unit, attacks, False, setting).expected
        dealt = casualties.against(charger, unit.stands * unit.stats.attacks, False, setting)
        if taken > 2 * dealt.expected and self.escapes():
            return Reaction.FALL_BACK
        return Reaction.SHOOT if Reaction.SHOOT in self.open_to else Reaction.HOLD

    def outlook(self, answer: Reaction) -> Sequence[Fact]:
        if answer is Reaction.HOLD and self.setting.options.fighting:
            return prospects.of_charge(self.battle, self.charge, self.side, self.setting)
        if answer is Reaction.SHOOT and self.setting.options.fighting:
            cover = prospects.covered(self.charger, self.setting)
            volley = shooting.volley([self.unit], self.charger, cover, self.setting)
            return prospects.of_attack(volley, self.charger)
        if answer is Reaction.FALL_BACK and self.away:
            length = self.setting.told(travel(self.unit.block, self.away))
            result = "out of reach" if self.escapes() else "and is still caught"
            return [Fact("Falls back", f"{length}, {result}", Seen.ALL)]
        return ()

    def preview(self, gesture: Gesture) -> Preview:
        *others, falling = self.proposals()
        if self.away:
            falling = replace(falling, ghosts=(counters.ghost(self.unit, self.away),))
        path = counters.path(self.charger.block.at, self.unit.block.at, "")
        return Preview((self.unit.id,), areas=(path,), proposals=(*others, falling))
