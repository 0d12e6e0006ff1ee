"""A side's orders for a day of a siege. Yesterday's stand until they are changed."""

from warroom.engine.errors import Illegal
from warroom.rules.yfb.book.decisions import ArmyDecision
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Orders
from warroom.rules.yfb.scenario.points import POINT
from warroom.text.wording import with_plus


class GiveOrders(ArmyDecision[Orders]):
    topic, secret = "orders", True

    @property
    def besieging(self) -> bool:
        return self.side != self.known.besieged.garrison

    def checked(self, orders: Orders) -> Orders:
        """Raises `Illegal` for orders that the army cannot carry out."""
        army, spell = self.army, self.setting.spells.get(orders.spell)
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
        wanted = orders.volley_magic + (orders.breachers and orders.breach_magic)
        field = "volley_magic" if orders.volley_magic else "breach_magic"
        self.check_cost(POINT * (wanted + (spell.cost if spell else 0)), "All this", field)
        if orders.attack and food.helpless(army):
            raise Illegal("The army is too weak with hunger to attack. Feed it first.", "today")
        if orders.attack and not free:
            raise Illegal("Everyone is foraging. Keep some Might back for the assault.", "foragers")
        return self.fitted(orders)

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

    def carried(self) -> Orders:
        return self.fitted(self.army.encamped.orders.standing)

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

    def routine(self) -> Orders | None:
        return None if self.crisis() else self.carried()
