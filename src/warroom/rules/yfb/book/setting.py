"""What play never changes, and both sides know: the options, the spells and the house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from warroom.engine.seats import Seen, Side
from warroom.rules.yfb.book.house_rules import House
from warroom.rules.yfb.scenario.model import Escalade, Intelligence, Options, Scenario
from warroom.rules.yfb.scenario.spells import Spell, spellbook


@dataclass(frozen=True, slots=True)
class Setting:
    """The rules get this and never the scenario, so an imagined battle cannot read a secret."""

    options: Options
    hidden: bool
    spells: Mapping[str, Spell]
    battle_spells: Mapping[str, Spell]
    house: House | None = field(default=None, compare=False)

    @staticmethod
    def of(scenario: Scenario) -> "Setting":
        options = scenario.options
        book = spellbook(scenario.spells) if options.spells else {}
        in_battle = {name: spell for name, spell in book.items() if spell.in_battle}
        house = House(scenario) if scenario.house_rules else None
        return Setting(options, options.intelligence is Intelligence.HIDDEN, book, in_battle, house)

    @property
    def walls_hold_until(self) -> str:
        """What attackers must do to end the defenders' bonus in an escalade."""
        return "deal damage" if self.options.escalade is Escalade.LITERAL else "win a round"

    def seen(self, side: Side) -> Seen:
        """Who may see a side's numbers."""
        return Seen.own(side) if self.hidden else Seen.ALL
