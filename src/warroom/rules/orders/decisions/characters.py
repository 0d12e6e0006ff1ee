"""Moving characters at the turn's end."""

from collections.abc import Sequence
from math import dist
from random import Random

from msgspec.structs import replace

from warroom.engine.forms import Field, Filled, Form, Pick, Spot, Value, Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen
from warroom.ground.measured.geometry import toward
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.interface import pointing
from warroom.rules.orders.interface.order_fields import Going, when
from warroom.rules.orders.book.house import characters
from warroom.rules.orders.naming import indexes, offered
from warroom.rules.orders.book.state import DONE, Character, Order, Verb
from warroom.rules.orders.tactics import character_moves, random_play
from warroom.text.wording import counted, listed


class MoveCharacter(Going):
    @property
    def key(self) -> str:
        return "character"

    def _waiting(self) -> list[Character]:
        return [each for each in self.battle.leaders(self.side) if not each.moved]

    def prompt(self) -> str:
        name, length = self.setting.names[self.side], self.setting.told(self.setting.character_move)
        if self.setting.ground:
            who = listed(each.id for each in self._waiting())
            return f"{name}: {who} may move {length}, and join a unit"
        return f"{name}: move each character up to {length}. Does any join or leave a unit?"

    def form(self) -> Form:
        move = "Move" if self.setting.ground else "Leave its unit"
        labels = {Verb.DONE: "The rest stay", Verb.MOVE: move, Verb.JOIN: "Join a unit"}
        waiting = offered(self._waiting())
        only = waiting[0].value if len(waiting) == 1 else None
        form: list[Field] = [
            self.verb_field(labels),
            Pick(
                "unit",
                "Character",
                waiting,
                only,
                when=when([Verb.MOVE, Verb.JOIN]),
                selection=True,
            ),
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
        character = self.battle.commander(order)
        if order.target is not None:
            return characters.cannot_join(character, self.battle.target(order), self.setting)
        if order.to is None:
            return f"{character} is not with a unit." if character.joined is None else ""
        return characters.cannot_move(self.battle, character, order.to, self.setting)

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"order": answer.verb.value}
        if answer.by is not None:
            values["unit"] = self.battle.commander(answer).id
        return {**values, **self.place_values(answer)}

    def candidates(self) -> Sequence[Order]:
        moves = character_moves.moves(self.battle, self._waiting()[0], self.setting)
        return [*dict.fromkeys([self.drill(Random()), *moves, DONE])]

    def drill(self, rng: Random) -> Order:
        return character_moves.move(self.battle, self._waiting(), self.setting)

    def random(self, rng: Random) -> Order:
        order = random_play.character_move(self.battle, rng.choice(self._waiting()), self.setting, rng)
        return DONE if self.objection(order) else order

    def standing(self) -> Order | None:
        return None if self.setting.ground else DONE

    def outlook(self, answer: Order) -> Sequence[Fact]:
        if answer.by is None or self.setting.ground is None:
            return ()
        at = answer.to or self.battle.target(answer).block.at
        moved, army = replace(self.battle.commander(answer), at=at), self.battle.army(self.side)
        reached = sum(orders.in_range(moved, [unit], self.setting) for unit in army)
        return [Fact("In range", f"{reached} of {counted(len(army), 'unit')}", Seen.ALL)]

    def preview(self, gesture: Gesture) -> Preview:
        waiting, reach = self._waiting(), self.setting.character_move
        if not gesture.units and not pointing.at_a_place(gesture):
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
        return Preview(proposals=(pointing.stepping(self, character, order, label),))
