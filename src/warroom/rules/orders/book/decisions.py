"""The four decisions that a side answers with an `Order`, and which orders each allows."""

import dataclasses
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from warroom.engine.choices import Owns
from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.house import characters, deployment, effects, movement, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import PASS, SPELLS, Character, Order, State, Unit, Verb, owned
from warroom.rules.orders.scenario.stock import Rank


@dataclass
class OrderDecision(Decision[Order]):
    side: Side
    state: State
    setting: Setting
    owns: Owns | None = None

    def limited_to(self, owns: Owns) -> Self:
        return dataclasses.replace(self, owns=owns)

    def ends_turn(self, answer: Order) -> bool:
        return answer.verb is Verb.DONE

    def own_units(self) -> Sequence[Unit]:
        return owned(self.state.army(self.side), self.owns)

    def own_characters(self) -> Sequence[Character]:
        return owned(self.state.leaders(self.side), self.owns)

    @abstractmethod
    def objection(self, order: Order) -> str:
        """Why the rules forbid an order; empty if they allow it."""

    def allowed(self, order: Order) -> Order:
        if why := self.objection(order):
            raise Illegal(why)
        return order


class Deploy(OrderDecision):
    """House: a side moves a unit, a brigade or a character within its zone, or is ready."""

    key = "deploy"

    def actors(self) -> Sequence[str]:
        return [each.id for each in self.own_units()] + [c.id for c in self.own_characters()]

    def objection(self, order: Order) -> str:
        state, ground = self.state, self.setting.ground
        assert ground and order.to
        if order.by is None:
            to = movement.destination(state, order)
            return deployment.objection(state, state.these(order.units), to, ground)
        if not Block(*order.to, 0, 0, 0).inside(*ground.zone(self.side)):
            return "That is outside the deployment zone."
        return characters.no_footing(state, state.commander(order), order.to, self.setting)


class ActAlone(OrderDecision):
    """Ruling: a unit with an enemy close may charge, shoot or fall back with no order."""

    key = "own-accord"

    def alert(self) -> Sequence[Unit]:
        return owned(enemy_close.alert(self.state, self.side), self.owns)

    def actors(self) -> Sequence[str]:
        return [unit.id for unit in self.alert()]

    def verbs(self) -> list[Verb]:
        return [Verb.CHARGE, Verb.SHOOT, Verb.FALL_BACK]

    def objection(self, order: Order) -> str:
        unable = enemy_close.cannot_act(self.state.units[order.units[0]], self.setting)
        return unable or effects.objection(self.state, order, self.setting)


class Command(OrderDecision):
    """Source (Issuing Orders): a character gives an order to a unit or a brigade."""

    key = "order"

    def ready(self) -> Sequence[Unit]:
        return owned(orders.ready(self.state, self.side, self.setting), self.owns)

    def actors(self) -> Sequence[str]:
        """The units that an order can reach, if only through their brigade, and the wizards."""
        reached = orders.within_command(self.state, self.ready(), self.setting)
        wizards = owned(shooting.casters(self.state, self.side, self.setting), self.owns)
        return [*(unit.id for body, _ in reached for unit in body), *(each.id for each in wizards)]

    def passing(self) -> Order:
        return PASS

    def verbs(self) -> list[Verb]:
        """House: move, charge, shoot and rally, and a wizard's spells."""
        magic = any(each.rank is Rank.WIZARD for each in self.own_characters())
        spells = shooting.spells(self.setting) if magic else []
        rest = [Verb.RALLY, *spells] if self.setting.options.fighting else [Verb.OTHER]
        return [Verb.MOVE, Verb.CHARGE, Verb.SHOOT, *rest]

    def best_commander(self, order: Order) -> Character:
        """Who gives an order that names nobody; if nobody can, the one who comes nearest to it."""
        leaders, body = self.state.leaders(self.side), self.state.these(order.units)
        if not leaders:
            raise Illegal("Nobody is left to give orders.")
        if order.verb in SPELLS:
            return min(
                (each for each in self.own_characters() if each.rank is Rank.WIZARD),
                key=lambda c: (
                    bool(self.objection(replace(order, by=c.index))),
                    -c.intelligence_now,
                ),
            )
        if able := orders.commanders(self.state, body, self.setting):
            return able[0]
        return min(leaders, key=lambda each: orders.distance(each, body) - each.range)

    def cannot_command(self, order: Order) -> str:
        body, commander = self.state.these(order.units), self.state.commander(order)
        if order.verb in SPELLS and self.owns and not self.owns(commander.id):
            return f"{commander} is not yours to command."
        unfit = orders.cannot_take_order(body, self.setting) if body else ""
        return unfit or orders.cannot_give_order(commander, body, self.setting)

    def objection(self, order: Order) -> str:
        return self.cannot_command(order) or effects.objection(self.state, order, self.setting)


class MoveCharacter(OrderDecision):
    """House: at the turn's end each character may move once, or join a unit."""

    key = "character"

    def waiting(self) -> list[Character]:
        return [each for each in self.own_characters() if not each.moved]

    def actors(self) -> Sequence[str]:
        return [each.id for each in self.waiting()]

    def objection(self, order: Order) -> str:
        character = self.state.commander(order)
        if order.target is not None:
            return characters.cannot_join(character, self.state.target(order), self.setting)
        if order.to is None:
            return f"{character} is not with a unit." if character.joined is None else ""
        return characters.cannot_move(self.state, character, order.to, self.setting)
