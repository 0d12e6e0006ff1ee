"""The forms for giving an order, and for acting without one."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Values
from warroom.engine.picture import Area
from warroom.engine.previews import Gesture, Preview
from warroom.ground.measured.blocks import Block
from warroom.mechanics.pointing import Selection
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.decisions import ActAlone, Command
from warroom.rules.orders.book.house import manoeuvres, movement, shooting
from warroom.rules.orders.book.state import DONE, PASS, SPELLS, Order, Unit, Verb, moving, order_to
from warroom.rules.orders.interface import counters
from warroom.rules.orders.interface.fields import ids, indexes, offered, picked, when
from warroom.rules.orders.interface.pointing import AimingForm
from warroom.text.wording import counted, listed

BEST = "best"
_AIMED = (Verb.CHARGE, Verb.SHOOT)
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


class CommandForm(AimingForm[Command]):
    ENDINGS = (PASS, "Pass"), (DONE, "Pass for the turn")

    def prompt(self) -> str:
        more = counted(self.state.bag[self.side], "more token")
        return f"{self.setting.names[self.side]}: give an order ({more} in the bag)"

    def form(self) -> Form:
        verbs, leaders = self.decision.verbs(), self.state.leaders(self.side)
        choices = [Option(verb.value, *_ORDERS[verb]) for verb in (*verbs, Verb.PASS, Verb.DONE)]
        by = [Option(c.id, c.name, f"{counted(c.orders, 'order')} left") for c in leaders]
        best = Option(BEST, "Whoever has the best chance")
        hint = "The first unit's centre; or a friend to form up beside, or an enemy to advance on."
        everyone = [*self.state.army(1 - self.side), *self.state.army(self.side)]
        targets = everyone if Verb.WARD in verbs else self.state.army(1 - self.side)
        return (
            Pick("order", "Order", tuple(choices)),
            self.units_field([verb for verb in verbs if verb not in SPELLS]),
            *(self.place_fields(hint) if self.setting.ground else ()),
            Pick("target", "Target", offered(targets), when=when([*_AIMED, *SPELLS])),
            Pick("by", "Given by", (best, *by), BEST, when=when(verbs)),
        )

    def read(self, filled: Filled) -> Order:
        verb = Verb(filled.word("order"))
        if verb in (Verb.PASS, Verb.DONE):
            return Order(verb)
        body = [] if verb in SPELLS else self.read_body(filled)
        target = picked(filled, "target", self.state.units)
        order = self._given(replace(order_to(body), verb=verb, target=target), [filled.word("by")])
        if "to" in filled and not self.decision.cannot_command(order):
            order = self._with_place(order, body, filled)
        return self.decision.allowed(order)

    def _with_place(self, order: Order, body: list[Unit], filled: Filled) -> Order:
        if not (other := self.named_place(filled)):
            return self._going_to(order, body, self.read_place(filled, body[0]))
        friend = other.side == self.side
        way = manoeuvres.form_up if friend else manoeuvres.advance_on
        if (end := way(self.state, body, other, self.setting)) is None:
            what = "form up on" if friend else "advance on"
            raise Illegal(f"{body[0]} cannot {what} {other} in one move. Give a place.", "to")
        return moving(order, end)

    def _going_to(self, order: Order, body: list[Unit], place: Block) -> Order:
        """A move that is refused names a place on the way that can be reached."""
        order = moving(order, place)
        if why := self.decision.objection(order):
            if end := movement.farthest(self.state, body, place.at, place.facing, self.setting):
                why += f" It could go to {self.setting.measure.spot(end.at)}"
                why += "." if end.facing == body[0].block.facing else f", facing {end.facing}."
            raise Illegal(why)
        return order

    def _given(self, order: Order, among: Sequence[str]) -> Order:
        """By the first character among the counters, or else by the best commander."""
        named = self.leaders(among)
        return replace(order, by=(named[0] if named else self.decision.best_commander(order)).index)

    def who(self, order: Order) -> Values:
        return {"units": ids(order.units, self.state.units)} if order.units else {}

    def write(self, answer: Order) -> Values:
        by = {} if answer.by is None else {"by": self.state.commander(answer).id}
        return {**super().write(answer), **by}

    def actors(self) -> Selection:
        """The units that an order can reach, if only through their brigade, and the wizards."""
        state, setting = self.state, self.setting
        reached = orders.within_command(state, orders.ready(state, self.side, setting), setting)
        units = [unit.id for body, _ in reached for unit in body]
        return (*units, *(each.id for each in shooting.casters(state, self.side, setting)))

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """A character that is selected together with units gives them the order."""
        chosen = super().selection(gesture, actors)
        return chosen and (*chosen, *(each.id for each in self.leaders(gesture.units)))

    def blank(self, selection: Selection) -> Order:
        return self._given(order_to(self.own(selection)), selection)

    def cannot_act(self, counter: str) -> str:
        if not self.own([counter]) and not self.leaders([counter]):
            return "Select one of your units, or a wizard."
        why = "Select the units that are to be ordered. Characters move at the turn's end."
        return self.decision.cannot_command(self.blank((counter,))) or why

    def preview(self, gesture: Gesture) -> Preview:
        """Units that could each take an order may still be unable to take one together."""
        preview = super().preview(gesture)
        selection = self.selection(gesture, preview.actors)
        why = self.decision.cannot_command(self.blank(selection)) if selection else ""
        return Preview(preview.actors, refusal=why) if why else preview

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        if self.own(selection):
            return super().reach(selection)
        state, setting, wizard = self.state, self.setting, self.leaders(selection)[0]
        known = shooting.spells(setting)
        units = (u for each in known for u in shooting.spell_targets(state, wizard, each, setting))
        areas = (counters.command_range(wizard),) if setting.ground else ()
        return tuple(unit.id for unit in units), areas

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        if self.own(selection):
            return super().aimed(selection, gesture)
        if not (target := self.unit(gesture.on)):
            return Preview(refusal="Point at an enemy for a bolt, or at a friend for a ward.")
        spell = Verb.WARD if target.side == self.side else Verb.BOLT
        if spell not in shooting.spells(self.setting):
            return Preview(refusal=f"This scenario bans the {spell}.")
        order = replace(self.blank(selection), verb=spell, target=target.index)
        why = self.decision.objection(order)
        return Preview(refusal=why) if why else Preview(proposals=(self.described(order),))


class ActAloneForm(AimingForm[ActAlone]):
    ENDINGS = ((DONE, "Wait for orders"),)

    def prompt(self) -> str:
        close = f"with an enemy within {self.setting.told(self.setting.enemy_close)}"
        who = (
            f"{listed(self.actors(), 'or')}, {close}," if self.setting.ground else f"a unit {close}"
        )
        return f"{self.setting.names[self.side]}: {who} may act now, as its whole turn"

    def form(self) -> Form:
        labels = {Verb.CHARGE: "Charge", Verb.SHOOT: "Shoot", Verb.FALL_BACK: "Fall back"}
        own, foes = (offered(self.state.army(side)) for side in (self.side, 1 - self.side))
        return (
            self.verb_field(labels | {Verb.DONE: "The rest wait for orders"}),
            Pick("unit", "Unit", own, when=when(self.decision.verbs()), selection=True),
            Pick("target", "Target", foes, when=when(_AIMED)),
        )

    def read(self, filled: Filled) -> Order:
        if (verb := Verb(filled.word("order"))) is Verb.DONE:
            return DONE
        unit = indexes([filled.word("unit")], self.state.units)
        target = picked(filled, "target", self.state.units)
        return self.decision.allowed(Order(verb, unit, target=target))

    def who(self, order: Order) -> Values:
        return {"unit": self.state.units[order.units[0]].id}

    def actors(self) -> Selection:
        return tuple(unit.id for unit in enemy_close.alert(self.state, self.side))

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """Units act alone one at a time."""
        return super().selection(gesture, actors)[:1]

    def blank(self, selection: Selection) -> Order:
        return order_to(self.own(selection))

    def cannot_act(self, counter: str) -> str:
        if body := self.own([counter]):
            return enemy_close.cannot_act(body[0], self.setting)
        return "Select one of your units that has an enemy close."
