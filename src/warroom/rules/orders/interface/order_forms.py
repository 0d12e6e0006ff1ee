"""The forms of the book's four `decisions`, each of which is answered with an `Order`."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import toward
from warroom.mechanics.pointing import Selection, legal_among
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.decisions import ActAlone, Command, Deploy, MoveCharacter
from warroom.rules.orders.book.house import characters, manoeuvres, movement, shooting
from warroom.rules.orders.book.house.manoeuvres import places_beside
from warroom.rules.orders.book.state import DONE, PASS, SPELLS, Order, Unit, Verb
from warroom.rules.orders.interface import counters
from warroom.rules.orders.interface.fields import OrderForm, ids, indexes, offered, picked, when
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
        order = self._given(replace(Order.of(body), verb=verb, target=target), [filled.word("by")])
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
        return order.ending_at(end)

    def _going_to(self, order: Order, body: list[Unit], place: Block) -> Order:
        """A move that is refused names a place on the way that can be reached."""
        order = order.ending_at(place)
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

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """A character that is selected together with units gives them the order."""
        chosen = super().selection(gesture, actors)
        return chosen and (*chosen, *(each.id for each in self.leaders(gesture.units)))

    def blank(self, selection: Selection) -> Order:
        return self._given(Order.of(self.own(selection)), selection)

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
        if not self.actors():
            return f"{self.setting.names[self.side]}: the other players' units wait for orders"
        close = f"with an enemy within {self.setting.told(self.setting.enemy_close)}"
        who = (
            f"{listed(self.actors(), 'or')}, {close}," if self.setting.ground else f"a unit {close}"
        )
        return f"{self.setting.names[self.side]}: {who} may act now, as its whole turn"

    def form(self) -> Form:
        labels = {Verb.CHARGE: "Charge", Verb.SHOOT: "Shoot", Verb.FALL_BACK: "Fall back"}
        own, foes = offered(self.decision.own_units()), offered(self.state.army(1 - self.side))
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

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """Units act alone one at a time."""
        return super().selection(gesture, actors)[:1]

    def blank(self, selection: Selection) -> Order:
        return Order.of(self.own(selection))

    def cannot_act(self, counter: str) -> str:
        if body := self.own([counter]):
            return enemy_close.cannot_act(body[0], self.setting)
        return "Select one of your units that has an enemy close."


class DeployForm(OrderForm[Deploy]):
    ENDINGS = ((DONE, "Ready"),)

    def prompt(self) -> str:
        return f"{self.setting.names[self.side]}: rearrange the army within its zone, or be ready"

    def form(self) -> Form:
        return (
            self.verb_field({Verb.DONE: "Ready", Verb.MOVE: "Place"}),
            self.units_field([Verb.MOVE], *self.decision.own_characters()),
            *self.place_fields("The first unit's centre, or a friend to stand beside."),
        )

    def read(self, filled: Filled) -> Order:
        if filled.word("order") == Verb.DONE:
            return DONE
        if named := indexes(filled.words("units"), self.state.characters):
            if len(filled.words("units")) > 1:
                raise Illegal("Place a character by itself.", "units")
            return self.decision.allowed(Order(Verb.MOVE, by=named[0], to=self.read_point(filled)))
        body, friend = self.read_body(filled), self.named_place(filled)
        places = places_beside(body, friend) if friend else [self.read_place(filled, body[0])]
        legal, why = legal_among(
            (Order.of(body).ending_at(p) for p in places), self.decision.allowed
        )
        if not legal:
            raise Illegal(why)
        return legal[0]

    def who(self, order: Order) -> Values:
        by = () if order.by is None else (self.state.commander(order).id,)
        return {"units": by or ids(order.units, self.state.units)}

    def cannot_act(self, counter: str) -> str:
        return "Select one of your own units or characters."

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        if gesture.at is None:
            return Preview(refusal="Point at a place in the deployment zone.")
        if not (body := self.own(selection)):
            by = indexes(selection, self.state.characters)[0]
            return self.character_move(Order(Verb.MOVE, by=by, to=gesture.at), "Place")
        lead, blank = body[0].block, Order.of(body)
        dropped = lead.placed(gesture.at, lead.facing if gesture.facing is None else gesture.facing)
        snaps = self.snapped(body, gesture.at) if gesture.facing is None else ()
        labels = {blank.ending_at(place): f"Place beside {friend}" for friend, place in snaps}
        labels.setdefault(blank.ending_at(dropped), "Place")
        proposals = []
        for order in legal_among(labels, self.decision.allowed)[0]:
            ghosts = map(counters.ghost, body, movement.destination(self.state, order))
            proposals.append(replace(self.proposal(labels[order], order), ghosts=tuple(ghosts)))
        why = "" if proposals else self.decision.objection(blank.ending_at(dropped))
        return Preview(proposals=tuple(proposals), refusal=why)


class MoveCharacterForm(OrderForm[MoveCharacter]):
    ENDINGS = ((DONE, "The rest stay"),)

    def prompt(self) -> str:
        name, length = self.setting.names[self.side], self.setting.told(self.setting.character_move)
        if not self.actors():
            return f"{name}: the other players' characters stay where they are"
        if self.setting.ground:
            return f"{name}: {listed(self.actors())} may move {length}, and join a unit"
        return f"{name}: move each character up to {length}. Does any join or leave a unit?"

    def form(self) -> Form:
        move = "Move" if self.setting.ground else "Leave its unit"
        waiting, moves = offered(self.decision.waiting()), when([Verb.MOVE, Verb.JOIN])
        only = waiting[0].value if len(waiting) == 1 else None
        return (
            self.verb_field(
                {Verb.DONE: "The rest stay", Verb.MOVE: move, Verb.JOIN: "Join a unit"}
            ),
            Pick("unit", "Character", waiting, only, when=moves, selection=True),
            *([Spot("to", "To", when=when([Verb.MOVE]))] if self.setting.ground else []),
            Pick("target", "Unit", offered(self.state.army(self.side)), when=when([Verb.JOIN])),
        )

    def read(self, filled: Filled) -> Order:
        if (verb := Verb(filled.word("order"))) is Verb.DONE:
            return DONE
        by = picked(filled, "unit", self.state.characters)
        target = picked(filled, "target", self.state.units)
        to = self.read_point(filled) if "to" in filled else None
        return self.decision.allowed(Order(verb, (), by, target, to))

    def who(self, order: Order) -> Values:
        return {"unit": self.state.commander(order).id}

    def outlook(self, answer: Order) -> Sequence[Fact]:
        if answer.by is None or self.setting.ground is None:
            return ()
        at = answer.to or self.state.target(answer).block.at
        moved, army = replace(self.state.commander(answer), at=at), self.state.army(self.side)
        reached = sum(orders.in_range(moved, [unit], self.setting) for unit in army)
        return [Fact("In range", f"{reached} of {counted(len(army), 'unit')}", Seen.ALL)]

    def cannot_act(self, counter: str) -> str:
        return "Select one of your characters that has not yet moved."

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        who, setting, army = self.leaders(selection)[0], self.setting, self.state.army(self.side)
        near = (unit.id for unit in army if not characters.cannot_join(who, unit, setting))
        circle = Area(Marking.REACH, "", Seen.ALL, (who.at,), setting.character_move, self.side)
        return tuple(near), (circle,) if setting.ground else ()

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        who = self.leaders(selection)[0]
        if unit := self.unit(gesture.on):
            return self.character_move(Order(Verb.JOIN, (), who.index, unit.index), f"Join {unit}")
        if not (gesture.at and self.setting.ground):
            return Preview(refusal="Point at a unit to join.")
        far = characters.too_far(who, dist(who.at, gesture.at), self.setting)
        to = toward(who.at, gesture.at, self.setting.character_move - 1) if far else gesture.at
        return self.character_move(Order(Verb.MOVE, by=who.index, to=to), "Move")
