"""A side's orders for a day of a siege. Yesterday's stand until they are changed."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import asdict, replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Form, Halves, Number, Option, Pick, Value, Values
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.rules.yfb.book import magic
from warroom.rules.yfb.book.decisions import Decision
from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Orders
from warroom.rules.yfb.interface import siege_wording
from warroom.rules.yfb.scenario.points import POINT, amount
from warroom.rules.yfb.scenario.spells import NO_SPELL
from warroom.rules.yfb.tactics import siege_drill
from warroom.text.wording import with_plus

_HOLD = Option("hold", "Hold")
_SORTIE = Option("sortie", "Sortie", "Fight in the open. A win lifts the siege.")
_IN_HALVES = "short", "foragers", "breachers"
_IN_POINTS = "forage_gamble", "breach_magic", "volley_magic", "volley_gamble"


class GiveOrders(Decision[Orders]):
    __slots__ = ()
    topic = "orders"
    secret = True

    @property
    def besieging(self) -> bool:
        return self.side != self.known.besieged.garrison

    @property
    def attack(self) -> Option:
        siege = self.known.besieged
        if not self.besieging:
            return _SORTIE
        if siege.wall:
            until = f"until you {self.setting.walls_hold_until}"
            odds = f"Unless the walls fall today, the defenders add {siege.cpd} {until}."
            return Option("assault", "Assault", odds)
        return Option("assault", "Assault", "Through the breach: 5 less damage in the first round.")

    def fitted(self, orders: Orders) -> Orders:
        """The orders cut down to what the army can do today."""
        army, siege = self.army, self.known.besieged
        might, missile, spell = army.might, army.missile, self.setting.spells.get(orders.spell)
        pool = army.magic // POINT - (spell.cost if spell else 0)
        foragers = breachers = 0
        if self.side != siege.garrison:
            foragers = min(orders.foragers, might)
            breachers = siege.wall and min(orders.breachers, might - foragers)
        breach_magic = breachers and min(orders.breach_magic, pool)
        return Orders(
            orders.attack and not food.helpless(army) and foragers < might,
            orders.short and min(orders.short, might),
            foragers,
            foragers and min(orders.forage_gamble, foragers // POINT),
            breachers,
            breach_magic,
            min(orders.volley_magic, pool - breach_magic),
            missile and min(orders.volley_gamble, missile // POINT),
            orders.spell,
        )

    @property
    def walls_stand(self) -> bool:
        return self.known.besieged.wall > 0

    def carried(self) -> Orders:
        """An attack or a spell is for one day only."""
        return self.fitted(replace(self.army.encamped.orders, attack=False, spell=""))

    def crisis(self) -> str:
        """Why the standing orders should not simply run on, as far as this side can tell."""
        army = self.army
        if reasons := f"{self.known.besieged.news} {army.encamped.alarm}".strip():
            return reasons
        tomorrow = food.fed(army)
        starves = food.helpless(tomorrow) and not food.helpless(army)
        if starves or (food.deserters(tomorrow) and not army.encamped.deserted):
            return "Another day on these rations will cost you troops."
        return ""

    def standing(self) -> Orders | None:
        return None if self.crisis() else self.carried()

    def prompt(self) -> str:
        day = self.known.besieged.day + 1
        return f"{self.army.name}: orders for day {day}. {self.crisis()}".rstrip(". ")

    def form(self) -> Form:
        return tuple(self._fields())

    def _fields(self) -> Iterator[Field]:
        army, now = self.army, self.carried()
        might, pool, half = army.might / POINT, army.magic // POINT, "Each point adds a half"
        yield Pick("today", "Today", (_HOLD, self.attack), _HOLD.value)
        about = f"Full rations are {amount(army.might, 'food')}. Each point short costs a half"
        about += " of effective Might, adding up daily."
        yield Halves("short", "Food held back", 0, might, now.short / POINT, help=about)
        if self.besieging:
            about = "Each point above the difficulty finds 3 food. They do nothing else today."
            yield Halves("foragers", "Might foraging", 0, might, now.foragers / POINT, help=about)
        if self.besieging and self.walls_stand:
            about = "They lose whatever half the garrison's Might exceeds theirs by."
            yield Halves(
                "breachers", "Might at the walls", 0, might, now.breachers / POINT, help=about
            )
            label = "Magic against the walls"
            yield Number("breach_magic", label, 0, pool, now.breach_magic, help=self.purse())
        if self.besieging:
            about = f"{half}, and is lost if they find nothing."
            most = army.might // POINT
            yield Number(
                "forage_gamble", "Foragers gambled", 0, most, now.forage_gamble, help=about
            )
        if army.missile:
            label, most = "Magic behind the volleys", army.missile // POINT
            yield Number("volley_magic", label, 0, pool, now.volley_magic, help=self.purse())
            about = f"{half}, and is lost if they do no harm."
            label = "Missile troops gambled"
            yield Number("volley_gamble", label, 0, most, now.volley_gamble, help=about)
        elif pool:
            about = f"Each point stops a point of the day's missile damage. {self.purse()}"
            label = "Magic against missiles"
            yield Number("volley_magic", label, 0, pool, now.volley_magic, help=about)
        if magic.castable(self.known, self.side, self.setting):
            yield self.spell_field()

    def read(self, filled: Filled) -> Orders:
        spell = self.read_spell(filled) if "spell" in filled else None
        orders = replace(
            Orders(filled.word("today") != _HOLD.value, spell=spell.name if spell else ""),
            **{name: filled.halves(name) for name in _IN_HALVES if name in filled},
            **{name: filled.number(name) for name in _IN_POINTS if name in filled},
        )
        self._check(orders, spell.cost if spell else 0)
        return self.fitted(orders)

    def _check(self, orders: Orders, spell_cost: int) -> None:
        army = self.army
        if orders.breachers > (free := army.might - orders.foragers):
            allowed = f"from 0 to {with_plus(free)}" if free else "0"
            message = f"Foragers do nothing else, so Might at the walls must be {allowed}."
            raise Illegal(message, "breachers")
        if orders.foragers and orders.forage_gamble > (most := orders.foragers // POINT):
            message = f"Only foragers can be gambled on foraging: from 0 to {most}."
            raise Illegal(message, "forage_gamble")
        if orders.breach_magic > self.carried().breach_magic and not orders.breachers:
            message = "Magic needs Might at the walls to work with. Send some, or spend 0."
            raise Illegal(message, "breach_magic")
        wanted = spell_cost + orders.volley_magic + (orders.breach_magic if orders.breachers else 0)
        self.afford(
            POINT * wanted, "All this", "volley_magic" if orders.volley_magic else "breach_magic"
        )
        if orders.attack and food.helpless(army):
            raise Illegal("The army is too weak with hunger to attack. Feed it first.", "today")
        if orders.attack and not free:
            raise Illegal("Everyone is foraging. Keep some Might back for the assault.", "foragers")

    def write(self, answer: Orders) -> Values:
        values: dict[str, Value] = asdict(answer)
        values |= {name: getattr(answer, name) / POINT for name in _IN_HALVES}
        values["today"] = (self.attack if answer.attack else _HOLD).value
        values["spell"] = answer.spell or NO_SPELL
        return {field.name: values[field.name] for field in self._fields()}

    def candidates(self) -> Sequence[Orders]:
        army, plan = self.army, self.drill(Random(0))
        everyone = replace(plan, attack=True, short=0, foragers=0, spell="")
        variants = (
            plan,
            self.carried(),
            replace(plan, attack=False),
            *(replace(plan, short=short) for short in (0, army.might // 2, army.might)),
            replace(plan, foragers=army.might),
            replace(plan, foragers=0, breachers=army.might),
            replace(plan, foragers=0, breachers=army.might, breach_magic=army.magic),
            replace(plan, breach_magic=0, volley_magic=army.magic),
            *(replace(plan, spell=spell.name) for spell in self.affordable()),
            everyone,
        )
        return [*dict.fromkeys(map(self.fitted, variants))]

    def random(self, rng: Random) -> Orders:
        """Each number is left at 0 half the time, or few sieges would see a second day."""
        army, luck = self.army, rng.random
        might, points, pool = army.might + 1, army.might // POINT + 1, army.magic // POINT + 1
        spells = self.affordable() if luck() < 0.2 else ()
        orders = Orders(
            attack=luck() < 0.1,
            short=int(luck() * might) if luck() < 0.5 else 0,
            foragers=int(luck() * might) if luck() < 0.5 else 0,
            forage_gamble=int(luck() * points) if luck() < 0.5 else 0,
            breachers=int(luck() * might) if luck() < 0.5 else 0,
            breach_magic=int(luck() * pool) if luck() < 0.5 else 0,
            volley_magic=int(luck() * pool) if luck() < 0.5 else 0,
            volley_gamble=int(luck() * points) if luck() < 0.5 else 0,
            spell=rng.choice(spells).name if spells else "",
        )
        return self.fitted(orders)

    def drill(self, rng: Random) -> Orders:
        plan = siege_drill.besieger if self.besieging else siege_drill.garrison
        return self.fitted(plan(self.known, self.side, self.setting, self.affordable(), rng))

    def outlook(self, answer: Orders) -> Sequence[Fact]:
        army, seen = self.army.with_camp(orders=answer), Seen.own(self.side)
        penalty = with_plus(food.hunger(food.fed(army)))
        return (
            Fact("Food", siege_wording.food_lasts(army), seen),
            Fact("Hunger tonight", f"{penalty}, against Morale {with_plus(morale(army))}", seen),
        )
