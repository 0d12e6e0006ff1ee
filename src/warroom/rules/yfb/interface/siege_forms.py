"""How a day's orders in a siege are asked of a person."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from warroom.engine.forms import Field, Filled, Form, Halves, Number, Option, Pick, Value, Values
from warroom.engine.picture import Fact
from warroom.rules.yfb.book import magic
from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import Orders
from warroom.rules.yfb.interface.forms import ArmyForm
from warroom.rules.yfb.interface.siege_wording import food_lasts
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.rules.yfb.scenario.spells import NO_SPELL
from warroom.text.wording import with_plus

_HOLD = Option("hold", "Hold")
_IN_HALVES = "short", "foragers", "breachers"
_IN_POINTS = "forage_gamble", "breach_magic", "volley_magic", "volley_gamble"


class OrdersForm(ArmyForm[GiveOrders, Orders]):
    def prompt(self) -> str:
        day = self.known.besieged.day + 1
        return f"{self.army.name}: orders for day {day}. {self.decision.crisis()}".rstrip(". ")

    def _attack(self) -> Option:
        if not self.decision.besieging:
            return Option("sortie", "Sortie", "Fight in the open. A win lifts the siege.")
        if (siege := self.known.besieged).wall:
            until = f"until you {self.setting.walls_hold_until}"
            odds = f"Unless the walls fall today, the defenders add {siege.cpd} {until}."
            odds += " The odds of a battle in the open do not apply."
            return Option("assault", "Assault", odds)
        return Option("assault", "Assault", "Through the breach: 5 less damage in the first round.")

    def form(self) -> Form:
        return tuple(self._fields())

    def _fields(self) -> Iterator[Field]:
        army, now, besieging = self.army, self.decision.carried(), self.decision.besieging

        def might(name: str, label: str, about: str) -> Halves:
            most = army.might / POINT
            return Halves(name, label, 0, most, getattr(now, name) / POINT, help=about)

        def points(name: str, label: str, halves: int, about: str = self.magic_in_hand) -> Number:
            return Number(name, label, 0, halves // POINT, getattr(now, name), help=about)

        lost_if = "Each point adds a half, and is lost if they"
        yield Pick("today", "Today", (_HOLD, self._attack()), _HOLD.value)
        about = f"Full rations are {amount(army.might, 'food')}. Each point short costs a half"
        yield might("short", "Food held back", f"{about} of effective Might, adding up daily.")
        if besieging:
            about = "Each point above the difficulty finds 3 food. They do nothing else today."
            yield might("foragers", "Might foraging", about)
            if self.known.besieged.wall:
                about = "They lose whatever half the garrison's Might exceeds theirs by."
                yield might("breachers", "Might at the walls", about)
                yield points("breach_magic", "Magic against the walls", army.magic)
            about = f"{lost_if} find nothing."
            yield points("forage_gamble", "Foragers gambled", army.might, about)
        if army.missile:
            yield points("volley_magic", "Magic behind the volleys", army.magic)
            about = f"{lost_if} do no harm."
            yield points("volley_gamble", "Missile troops gambled", army.missile, about)
        elif army.magic >= POINT:
            about = f"Each point stops a point of the day's missile damage. {self.magic_in_hand}"
            yield points("volley_magic", "Magic against missiles", army.magic, about)
        if magic.castable(self.known, army.side, self.setting):
            yield self.spell_field()

    def read(self, filled: Filled) -> Orders:
        spell = self.read_spell(filled) if "spell" in filled else None
        orders = replace(
            Orders(filled.word("today") != _HOLD.value, spell=spell.name if spell else ""),
            **{name: filled.halves(name) for name in _IN_HALVES if name in filled},
            **{name: filled.number(name) for name in _IN_POINTS if name in filled},
        )
        return self.decision.checked(orders)

    def write(self, answer: Orders) -> Values:
        values: dict[str, Value] = asdict(answer)
        values |= {name: getattr(answer, name) / POINT for name in _IN_HALVES}
        values["today"] = (self._attack() if answer.attack else _HOLD).value
        values["spell"] = answer.spell or NO_SPELL
        return {field.name: values[field.name] for field in self._fields()}

    def outlook(self, answer: Orders) -> tuple[Fact, ...]:
        army = self.army.with_camp(orders=answer)
        told = f"{with_plus(food.hunger(food.fed(army)))}, against Morale {with_plus(morale(army))}"
        return self.fact("Food", food_lasts(army)), self.fact("Hunger tonight", told)
