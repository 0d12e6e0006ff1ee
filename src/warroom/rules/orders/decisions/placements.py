"""Deploying an army, and moving characters at the turn's end."""

from collections.abc import Sequence
from math import dist
from random import Random

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Form, Pick, Spot, Value, Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen
from warroom.engine.words import counted
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import toward
from warroom.rules.orders import counters
from warroom.rules.orders.command import orders
from warroom.rules.orders.decisions import pointing
from warroom.rules.orders.decisions.going import Going, when
from warroom.rules.orders.house import characters, deployment, manoeuvres, movement
from warroom.rules.orders.naming import ids, indexes, offered
from warroom.rules.orders.state import DONE, Character, Order, Unit, Verb
from warroom.rules.orders.tactics import staff, whims


def _stepping(going: Going, character: Character, order: Order, label: str) -> Proposal:
    """A character's move, with its ghost and its range from the new place."""
    at = order.to or going.battle.units[order.target or 0].block.at
    ghost = replace(counters.of_character(character, True), at=at)
    areas = (counters.path(character.at, at, ""), counters.command_range(character, at))
    return replace(going.proposal(label, order), areas=areas, ghosts=(ghost,))


class Deploy(Going):
    """The army is already drawn up; this moves a unit, a brigade or a character within the zone."""

    @property
    def key(self) -> str:
        return "deploy"

    def prompt(self) -> str:
        return f"{self.setting.names[self.side]}: rearrange the army within its zone, or be ready"

    def form(self) -> Form:
        return (
            self.verb_field({Verb.DONE: "Ready", Verb.MOVE: "Place"}, Verb.DONE),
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
            character = self.battle.characters[order.by]
            return characters.no_footing(self.battle, character, order.to, self.setting)
        body = self.battle.these(order.units)
        to = movement.formation(body, order.to, order.facing or 0)
        return deployment.objection(self.battle, body, to, ground)

    def write(self, answer: Order) -> Values:
        if answer.to is None:
            return {"order": Verb.DONE.value}
        by = () if answer.by is None else (self.battle.characters[answer.by].id,)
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
        if gesture.at is None or not gesture.units:
            actors = [unit.id for unit in self.battle.army(self.side)] + [
                each.id for each in leaders
            ]
            return Preview(tuple(actors), proposals=(self.proposal("Ready", DONE),))
        if body:
            return self._dropped(body, gesture.at, gesture.facing)
        for character in (each for each in leaders if each.id in gesture.units):
            order = Order(Verb.MOVE, by=character.index, to=gesture.at)
            if why := self.objection(order):
                return Preview(refusal=why)
            return Preview(proposals=(_stepping(self, character, order, "Place"),))
        return Preview(refusal="Select one of your own units or characters.")

    def _dropped(self, body: list[Unit], at: Point, facing: int | None) -> Preview:
        lead = body[0].block
        snaps = pointing.snapped(self, body, at) if facing is None else ()
        places = {place: f"Place beside {friend}" for friend, place in snaps}
        places.setdefault(
            plain := lead.placed(at, lead.facing if facing is None else facing), "Place"
        )
        proposals = tuple(
            replace(
                self.proposal(label, order),
                ghosts=tuple(
                    map(counters.ghost, body, movement.formation(body, place.at, place.facing))
                ),
            )
            for place, label in places.items()
            if not self.objection(order := self._placing(body, place))
        )
        why = "" if proposals else self.objection(self._placing(body, plain))
        return Preview(proposals=proposals, refusal=why)


class MoveCharacter(Going):
    @property
    def key(self) -> str:
        return "character"

    def _waiting(self) -> list[Character]:
        return [each for each in self.battle.leaders(self.side) if not each.moved]

    def prompt(self) -> str:
        name, length = self.setting.names[self.side], self.setting.told(self.setting.character_move)
        if self.setting.ground:
            return f"{name}: each character may move {length}, and join a unit"
        return f"{name}: move each character up to {length}. Does any join or leave a unit?"

    def form(self) -> Form:
        move = "Move" if self.setting.ground else "Leave its unit"
        labels = {Verb.DONE: "The rest stay", Verb.MOVE: move, Verb.JOIN: "Join a unit"}
        waiting = offered(self._waiting())
        only = waiting[0].value if len(waiting) == 1 else None
        form: list[Field] = [
            self.verb_field(labels, Verb.DONE),
            Pick("unit", "Character", waiting, only, when=when([Verb.MOVE, Verb.JOIN])),
            *([Spot("to", "To", when=when([Verb.MOVE]))] if self.setting.ground else []),
            Pick("target", "Unit", offered(self.battle.army(self.side)), when=when([Verb.JOIN])),
        ]
        return tuple(form)

    def read(self, filled: Filled) -> Order:
        if (verb := Verb(filled.word("order"))) is Verb.DONE:
            return DONE
        order = Order(verb, by=indexes([filled.word("unit")], self.battle.characters)[0])
        if verb is Verb.JOIN:
            order = replace(order, target=indexes([filled.word("target")], self.battle.units)[0])
        return self.allowed(replace(order, to=self.read_point(filled)) if "to" in filled else order)

    def objection(self, order: Order) -> str:
        character = self.battle.characters[order.by or 0]
        if order.target is not None:
            return characters.cannot_join(character, self.battle.units[order.target], self.setting)
        if order.to is None:
            return f"{character} is not with a unit." if character.joined is None else ""
        return characters.cannot_move(self.battle, character, order.to, self.setting)

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"order": answer.verb.value}
        if answer.by is not None:
            values["unit"] = self.battle.characters[answer.by].id
        return {**values, **self.place_values(answer)}

    def candidates(self) -> Sequence[Order]:
        moves = staff.moves(self.battle, self._waiting()[0], self.setting)
        return [*dict.fromkeys([self.drill(Random()), *moves, DONE])]

    def drill(self, rng: Random) -> Order:
        return staff.move(self.battle, self._waiting(), self.setting)

    def random(self, rng: Random) -> Order:
        order = whims.character_move(self.battle, rng.choice(self._waiting()), self.setting, rng)
        return DONE if self.objection(order) else order

    def standing(self) -> Order | None:
        return None if self.setting.ground else DONE

    def outlook(self, answer: Order) -> Sequence[Fact]:
        if answer.by is None or self.setting.ground is None:
            return ()
        at = answer.to or self.battle.units[answer.target or 0].block.at
        moved, army = replace(self.battle.characters[answer.by], at=at), self.battle.army(self.side)
        reached = sum(orders.in_range(moved, [unit], self.setting) for unit in army)
        return [Fact("In range", f"{reached} of {counted(len(army), 'unit')}", Seen.ALL)]

    def preview(self, gesture: Gesture) -> Preview:
        waiting, reach = self._waiting(), self.setting.character_move
        if not gesture.units:
            stay = self.proposal("The rest stay", DONE)
            return Preview(tuple(each.id for each in waiting), proposals=(stay,))
        if not (character := next((each for each in waiting if each.id in gesture.units), None)):
            return Preview(refusal="Select one of your characters that has not yet moved.")
        if (unit := self.unit(gesture.on)) is not None:
            order, label = Order(Verb.JOIN, by=character.index, target=unit.index), f"Join {unit}"
        elif gesture.at and self.setting.ground:
            far = characters.too_far(character, dist(character.at, gesture.at), self.setting)
            to = toward(character.at, gesture.at, reach - 1) if far else gesture.at
            order, label = Order(Verb.MOVE, by=character.index, to=to), "Move"
        else:
            army = self.battle.army(self.side)
            near = (u.id for u in army if not characters.cannot_join(character, u, self.setting))
            circle = Area(Marking.REACH, "", Seen.ALL, (character.at,), reach, self.side)
            return Preview(targets=tuple(near), areas=(circle,) if self.setting.ground else ())
        if why := self.objection(order):
            return Preview(refusal=why)
        return Preview(proposals=(_stepping(self, character, order, label),))
