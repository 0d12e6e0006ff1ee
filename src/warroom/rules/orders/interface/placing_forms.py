"""The forms for deploying an army, and for moving characters at the turn's end."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Pick, Spot, Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen
from warroom.ground.measured.geometry import toward
from warroom.mechanics.pointing import Selection, legal_among
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.decisions import Deploy, MoveCharacter
from warroom.rules.orders.book.house import characters, movement
from warroom.rules.orders.book.house.manoeuvres import places_beside
from warroom.rules.orders.book.state import DONE, Character, Order, Unit, Verb, moving, order_to
from warroom.rules.orders.interface import counters
from warroom.rules.orders.interface.fields import OrderForm, ids, indexes, offered, picked, when
from warroom.text.wording import counted, listed


class DeployForm(OrderForm[Deploy]):
    ENDINGS = ((DONE, "Ready"),)

    def prompt(self) -> str:
        return f"{self.setting.names[self.side]}: rearrange the army within its zone, or be ready"

    def form(self) -> Form:
        return (
            self.verb_field({Verb.DONE: "Ready", Verb.MOVE: "Place"}),
            self.units_field([Verb.MOVE], *self.state.leaders(self.side)),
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
        legal, why = legal_among((moving(order_to(body), p) for p in places), self.decision.allowed)
        if not legal:
            raise Illegal(why)
        return legal[0]

    def who(self, order: Order) -> Values:
        by = () if order.by is None else (self.state.commander(order).id,)
        return {"units": by or ids(order.units, self.state.units)}

    def actors(self) -> Selection:
        own: list[Unit | Character] = [
            *self.state.army(self.side),
            *self.state.leaders(self.side),
        ]
        return tuple(each.id for each in own)

    def cannot_act(self, counter: str) -> str:
        return "Select one of your own units or characters."

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        if gesture.at is None:
            return Preview(refusal="Point at a place in the deployment zone.")
        if not (body := self.own(selection)):
            by = indexes(selection, self.state.characters)[0]
            return self.character_move(Order(Verb.MOVE, by=by, to=gesture.at), "Place")
        lead, blank = body[0].block, order_to(body)
        dropped = lead.placed(gesture.at, lead.facing if gesture.facing is None else gesture.facing)
        snaps = self.snapped(body, gesture.at) if gesture.facing is None else ()
        labels = {moving(blank, place): f"Place beside {friend}" for friend, place in snaps}
        labels.setdefault(moving(blank, dropped), "Place")
        proposals = []
        for order in legal_among(labels, self.decision.allowed)[0]:
            ghosts = map(counters.ghost, body, movement.destination(self.state, order))
            proposals.append(replace(self.proposal(labels[order], order), ghosts=tuple(ghosts)))
        why = "" if proposals else self.decision.objection(moving(blank, dropped))
        return Preview(proposals=tuple(proposals), refusal=why)


class MoveCharacterForm(OrderForm[MoveCharacter]):
    ENDINGS = ((DONE, "The rest stay"),)

    def prompt(self) -> str:
        name, length = self.setting.names[self.side], self.setting.told(self.setting.character_move)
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

    def actors(self) -> Selection:
        return tuple(each.id for each in self.decision.waiting())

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
