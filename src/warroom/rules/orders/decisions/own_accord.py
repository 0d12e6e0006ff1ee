"""Acting without an order when an enemy is close."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from warroom.engine.forms import Filled, Form, Pick, Values
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.rules.orders.interface import outlook
from warroom.rules.orders.book.command import enemy_close
from warroom.rules.orders.interface import pointing
from warroom.rules.orders.interface.order_fields import AIMED, CANDIDATES, Going, when
from warroom.rules.orders.book.house import effects
from warroom.rules.orders.naming import indexes, offered
from warroom.rules.orders.book.state import DONE, Order, Verb
from warroom.rules.orders.tactics import drill, random_play
from warroom.text.wording import listed


class OwnAccord(Going):
    VERBS = (Verb.CHARGE, Verb.SHOOT, Verb.FALL_BACK)

    @property
    def key(self) -> str:
        return "own-accord"

    def prompt(self) -> str:
        close = self.setting.told(self.setting.enemy_close)
        name = self.setting.names[self.side]
        if self.setting.ground is None:
            return f"{name}: a unit with an enemy within {close} may act now, as its whole turn"
        who = listed((unit.id for unit in enemy_close.alert(self.battle, self.side)), "or")
        return f"{name}: {who}, with an enemy within {close}, may act now, as its whole turn"

    def form(self) -> Form:
        labels = {Verb.CHARGE: "Charge", Verb.SHOOT: "Shoot", Verb.FALL_BACK: "Fall back"}
        return (
            self.verb_field(labels | {Verb.DONE: "The rest wait for orders"}),
            Pick(
                "unit",
                "Unit",
                offered(self.battle.army(self.side)),
                when=when(self.VERBS),
                selection=True,
            ),
            Pick("target", "Target", offered(self.battle.army(1 - self.side)), when=when(AIMED)),
        )

    def read(self, filled: Filled) -> Order:
        if (verb := Verb(filled.word("order"))) is Verb.DONE:
            return DONE
        named = [filled.word(name) for name in ("unit", "target") if name in filled]
        unit, *target = indexes(named, self.battle.units)
        return self.allowed(Order(verb, (unit,), target=target[0] if target else None))

    def objection(self, order: Order) -> str:
        unalert = enemy_close.unalert(self.battle.units[order.units[0]], self.setting)
        return unalert or effects.objection(self.battle, order, self.setting)

    def write(self, answer: Order) -> Values:
        unit = {"unit": self.battle.units[answer.units[0]].id} if answer.units else {}
        return {"order": answer.verb.value, **unit, **self.place_values(answer)}

    def candidates(self) -> Sequence[Order]:
        ideas = drill.own_accords(self.battle, self.side, self.setting)
        return [*dict.fromkeys([self.drill(Random()), DONE, *islice(ideas, CANDIDATES)])]

    def drill(self, rng: Random) -> Order:
        return drill.own_accord(self.battle, self.side, self.setting)

    def random(self, rng: Random) -> Order:
        return random_play.own_accord(self.battle, self.side, self.setting, rng)

    def outlook(self, answer: Order) -> Sequence[Fact]:
        return outlook.of_order(self.battle, answer, self.setting)

    def preview(self, gesture: Gesture) -> Preview:
        if not gesture.units and not pointing.at_a_place(gesture):
            actors = tuple(unit.id for unit in enemy_close.alert(self.battle, self.side))
            return Preview(actors, proposals=(self.proposal("Wait for orders", DONE),))
        if not (body := self.own(gesture.units)):
            return Preview(refusal="Select one of your units that has an enemy close.")
        unit = next((unit for unit in body if unit.alert), body[0])
        if why := enemy_close.unalert(unit, self.setting):
            return Preview(refusal=why)
        return pointing.actions_of(self, Order(Verb.DONE, (unit.index,)), self.VERBS, gesture)
