"""Giving an order for a drawn token."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Form, Option, Pick, Value, Values
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.ground.measured.blocks import Block
from warroom.rules.orders.interface import outlook
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.interface import pointing
from warroom.rules.orders.interface.order_fields import AIMED, CANDIDATES, Going, when
from warroom.rules.orders.book.house import effects, manoeuvres, movement, shooting
from warroom.rules.orders.book.house.effects import SPELLS
from warroom.rules.orders.naming import ids, indexes, offered
from warroom.rules.orders.book.state import DONE, PASS, Character, Order, Rank, Unit, Verb
from warroom.rules.orders.tactics import drill, random_play
from warroom.text.wording import counted

BEST = "best"
_ORDERS = {
    Verb.MOVE: ("Move", "To a place, beside a friend or toward an enemy"),
    Verb.CHARGE: ("Charge", "One move into contact, and the unit's last order"),
    Verb.SHOOT: ("Shoot", "One volley, and the unit's last order"),
    Verb.RALLY: ("Rally", "Clears the hits that have not yet cost a stand"),
    Verb.BOLT: ("Cast a bolt", "Shots that allow no save"),
    Verb.WARD: ("Cast a ward", "Improves a friend's save this turn"),
    Verb.OTHER: ("Another order of your own rules", ""),
    Verb.PASS: ("Pass this token", "It is lost, and the next is drawn"),
    Verb.DONE: ("Pass for the rest of the turn", "All your tokens leave the bag"),
}


class Command(Going):
    @property
    def key(self) -> str:
        return "order"

    def prompt(self) -> str:
        more = counted(self.battle.bag[self.side], "more token")
        return f"{self.setting.names[self.side]}: give an order ({more} in the bag)"

    def _verbs(self) -> list[Verb]:
        magic = any(each.rank is Rank.WIZARD for each in self.battle.leaders(self.side))
        return [verb for verb in effects.verbs(self.setting) if magic or verb not in SPELLS]

    def form(self) -> Form:
        verbs, leaders = self._verbs(), self.battle.leaders(self.side)
        choices = [Option(verb.value, *_ORDERS[verb]) for verb in (*verbs, Verb.PASS, Verb.DONE)]
        by = [
            Option(each.id, each.name, f"{counted(each.orders, 'order')} left") for each in leaders
        ]
        best = Option(BEST, "Whoever has the best chance")
        hint = "The first unit's centre; or a friend to form up beside, or an enemy to advance on."
        everyone = [*self.battle.army(1 - self.side), *self.battle.army(self.side)]
        targets = everyone if Verb.WARD in verbs else self.battle.army(1 - self.side)
        form: list[Field] = [
            Pick("order", "Order", tuple(choices)),
            self.units_field([verb for verb in verbs if verb not in SPELLS]),
            *(self.place_fields(hint) if self.setting.ground else ()),
            Pick("target", "Target", offered(targets), when=when([*AIMED, *SPELLS])),
            Pick("by", "Given by", (best, *by), BEST, when=when(verbs)),
        ]
        return tuple(form)

    def read(self, filled: Filled) -> Order:
        verb = Verb(filled.word("order"))
        if verb in (Verb.PASS, Verb.DONE):
            return Order(verb)
        body = [] if verb in SPELLS else self.read_body(filled)
        self.check_destination(filled)
        order = Order(verb, tuple(unit.index for unit in body))
        if "target" in filled:
            order = replace(order, target=indexes([filled.word("target")], self.battle.units)[0])
        named = self.character(filled.word("by"))
        order = replace(order, by=(named or self.best_commander(order)).index)
        if "to" in filled and not self.cannot_command(order):
            order = self._with_place(order, body, filled)
        return self.allowed(order)

    def _with_place(self, order: Order, body: list[Unit], filled: Filled) -> Order:
        if not (other := self.named_place(filled)):
            return self._going_to(order, body, self.read_place(filled, body[0]))
        friend = other.side == self.side
        way = manoeuvres.form_up if friend else manoeuvres.advance_on
        if (end := way(self.battle, body, other, self.setting)) is None:
            what = "form up on" if friend else "advance on"
            raise Illegal(f"{body[0]} cannot {what} {other} in one move. Give a place.", "to")
        return replace(order, to=end.at, facing=end.facing)

    def _going_to(self, order: Order, body: list[Unit], place: Block) -> Order:
        """A move that is refused names a place on the way that can be reached."""
        order = replace(order, to=place.at, facing=place.facing)
        if why := self.objection(order):
            if end := movement.farthest(self.battle, body, place.at, place.facing, self.setting):
                why += f" It could go to {self.setting.measure.spot(end.at)}"
                why += "." if end.facing == body[0].block.facing else f", facing {end.facing}."
            raise Illegal(why)
        return order

    def best_commander(self, order: Order) -> Character:
        """Who should give an order; if nobody can, the one whose reason is the most telling."""
        leaders, setting = self.battle.leaders(self.side), self.setting
        if not leaders:
            raise Illegal("Nobody is left to give orders.")
        if order.verb in SPELLS:
            return min(
                (each for each in leaders if each.rank is Rank.WIZARD),
                key=lambda c: (bool(self.objection(replace(order, by=c.index))), -c.intelligence),
            )
        body = self.battle.these(order.units)
        if able := orders.commanders(self.battle, body, setting):
            return able[0]
        return min(leaders, key=lambda each: orders.distance(each, body) - each.range)

    def cannot_command(self, order: Order) -> str:
        body, commander = self.battle.these(order.units), self.battle.commander(order)
        unfit = orders.unfit(body, self.setting) if body else ""
        return unfit or orders.unable(commander, body, self.setting)

    def objection(self, order: Order) -> str:
        return self.cannot_command(order) or effects.objection(self.battle, order, self.setting)

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"order": answer.verb.value}
        if answer.units:
            values["units"] = ids(answer.units, self.battle.units)
        values |= self.place_values(answer)
        if answer.by is not None:
            values["by"] = self.battle.commander(answer).id
        return values

    def candidates(self) -> Sequence[Order]:
        ideas = drill.orders_to_consider(self.battle, self.side, self.setting)
        return [*dict.fromkeys([*islice(ideas, CANDIDATES), PASS, DONE])]

    def drill(self, rng: Random) -> Order:
        return drill.order(self.battle, self.side, self.setting)

    def random(self, rng: Random) -> Order:
        return random_play.order(self.battle, self.side, self.setting, rng)

    def outlook(self, answer: Order) -> Sequence[Fact]:
        return outlook.of_order(self.battle, answer, self.setting)

    def preview(self, gesture: Gesture) -> Preview:
        battle, setting = self.battle, self.setting
        if not gesture.units and not pointing.at_a_place(gesture):
            leaders = [each for each in battle.leaders(self.side) if each.orders]
            actors = self._in_command()
            actors += [c.id for c in leaders if c.rank is Rank.WIZARD and shooting.spells(setting)]
            passes = self.proposal("Pass", PASS), self.proposal("Pass for the turn", DONE)
            return Preview(tuple(actors), proposals=passes)
        body = self.own(gesture.units)
        named = [c for c in battle.leaders(self.side) if c.id in gesture.units]
        if not body and not named:
            return Preview(refusal="Select one of your units, or a wizard.")
        if not body:
            return pointing.spells(self, named[0], gesture)
        if len(gesture.units) > 1:
            body = pointing.orderable(body, orders.ready(battle, self.side, setting))
        order = Order(Verb.MOVE, tuple(unit.index for unit in body))
        order = replace(order, by=(named[0] if named else self.best_commander(order)).index)
        if why := self.cannot_command(order):
            return Preview(refusal=why)
        return pointing.actions_of(self, order, self._verbs(), gesture)

    def _in_command(self) -> list[str]:
        """An order reaches a unit that is in range itself, or through its brigade."""
        ready = orders.ready(self.battle, self.side, self.setting)
        bodies = brigades(ready) if self.setting.ground else [[unit] for unit in ready]
        reached = (body for body in bodies if orders.commanders(self.battle, body, self.setting))
        return [unit.id for body in reached for unit in body]
