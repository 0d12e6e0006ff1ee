"""Deploying an army."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Values
from warroom.engine.previews import Gesture, Preview
from warroom.ground.measured.blocks import Block
from warroom.rules.orders.interface import counters
from warroom.rules.orders.interface import pointing
from warroom.rules.orders.interface.order_fields import Going
from warroom.rules.orders.book.house import characters, deployment, manoeuvres, movement
from warroom.rules.orders.naming import ids, indexes
from warroom.rules.orders.book.state import DONE, Order, Unit, Verb


class Deploy(Going):
    """The army is already drawn up; this moves a unit, a brigade or a character within the zone."""

    @property
    def key(self) -> str:
        return "deploy"

    def prompt(self) -> str:
        return f"{self.setting.names[self.side]}: rearrange the army within its zone, or be ready"

    def form(self) -> Form:
        return (
            self.verb_field({Verb.DONE: "Ready", Verb.MOVE: "Place"}),
            self.units_field([Verb.MOVE], *self.battle.leaders(self.side)),
            *self.place_fields("The first unit's centre, or a friend to stand beside."),
        )

    def read(self, filled: Filled) -> Order:
        if filled.word("order") == Verb.DONE:
            return DONE
        if named := indexes(filled.words("units"), self.battle.characters):
            if len(filled.words("units")) > 1:
                raise Illegal("Place a character by itself.", "units")
            return self.allowed(Order(Verb.MOVE, by=named[0], to=self.read_point(filled)))
        body = self.read_body(filled)
        self.check_destination(filled)
        if friend := self.named_place(filled):
            beside = [self._placing(body, each) for each in manoeuvres.places_beside(body, friend)]
            return self.allowed(min(beside, key=lambda order: bool(self.objection(order))))
        return self.allowed(self._placing(body, self.read_place(filled, body[0])))

    def _placing(self, body: Sequence[Unit], place: Block) -> Order:
        units = tuple(unit.index for unit in body)
        return Order(Verb.MOVE, units, to=place.at, facing=place.facing)

    def objection(self, order: Order) -> str:
        ground = self.setting.ground
        assert ground and order.to
        if order.by is not None:
            if not Block(*order.to, 0, 0, 0).inside(*ground.zone(self.side)):
                return "That is outside the deployment zone."
            character = self.battle.commander(order)
            return characters.no_footing(self.battle, character, order.to, self.setting)
        body, to = self.battle.these(order.units), movement.destination(self.battle, order)
        return deployment.objection(self.battle, body, to, ground)

    def write(self, answer: Order) -> Values:
        if answer.to is None:
            return {"order": Verb.DONE.value}
        by = () if answer.by is None else (self.battle.commander(answer).id,)
        units = by or ids(answer.units, self.battle.units)
        return {"order": Verb.MOVE.value, "units": units, **self.place_values(answer)}

    def candidates(self) -> Sequence[Order]:
        return [DONE]

    def drill(self, rng: Random) -> Order:
        return DONE

    def random(self, rng: Random) -> Order:
        assert self.setting.ground
        left, top, right, bottom = self.setting.ground.zone(self.side)
        unit = rng.choice(self.battle.army(self.side))
        at = rng.randint(left, right), rng.randint(top, bottom)
        order = self._placing([unit], unit.block.placed(at, unit.block.facing))
        return DONE if rng.random() < 0.3 or self.objection(order) else order

    def standing(self) -> Order:
        return DONE

    def preview(self, gesture: Gesture) -> Preview:
        leaders, body = self.battle.leaders(self.side), self.own(gesture.units)
        if not pointing.at_a_place(gesture):
            actors = (*[unit.id for unit in self.battle.army(self.side)], *[c.id for c in leaders])
            return Preview(actors, proposals=(self.proposal("Ready", DONE),))
        if gesture.at is None:
            return Preview(refusal="Point at a place in the deployment zone.")
        if body:
            return self._dropped(body, gesture.at, gesture.facing)
        for character in (each for each in leaders if each.id in gesture.units):
            order = Order(Verb.MOVE, by=character.index, to=gesture.at)
            if why := self.objection(order):
                return Preview(refusal=why)
            return Preview(proposals=(pointing.stepping(self, character, order, "Place"),))
        return Preview(refusal="Select one of your own units or characters.")

    def _dropped(self, body: list[Unit], at: Point, facing: int | None) -> Preview:
        lead = body[0].block
        dropped = lead.placed(at, lead.facing if facing is None else facing)
        snaps = pointing.snapped(self, body, at) if facing is None else ()
        places = {place: f"Place beside {friend}" for friend, place in snaps}
        places.setdefault(dropped, "Place")
        proposals = []
        for place, label in places.items():
            order = self._placing(body, place)
            if not self.objection(order):
                ghosts = map(counters.ghost, body, movement.destination(self.battle, order))
                proposals.append(replace(self.proposal(label, order), ghosts=tuple(ghosts)))
        why = "" if proposals else self.objection(self._placing(body, dropped))
        return Preview(proposals=tuple(proposals), refusal=why)
