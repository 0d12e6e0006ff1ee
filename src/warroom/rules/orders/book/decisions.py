"""The four decisions that a side answers with an `Order`, and which orders each allows."""

from abc import abstractmethod
from dataclasses import dataclass

from msgspec.structs import replace

from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.house import characters, deployment, effects, movement, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import SPELLS, Character, Order, State, Verb
from warroom.rules.orders.scenario.stock import Rank


@dataclass
class OrderDecision(Decision[Order]):
    side: Side
    state: State
    setting: Setting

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

    def verbs(self) -> list[Verb]:
        return [Verb.CHARGE, Verb.SHOOT, Verb.FALL_BACK]

    def objection(self, order: Order) -> str:
        unable = enemy_close.cannot_act(self.state.units[order.units[0]], self.setting)
        return unable or effects.objection(self.state, order, self.setting)


class Command(OrderDecision):
    """Source (Issuing Orders): a character gives an order to a unit or a brigade."""

    key = "order"

    def verbs(self) -> list[Verb]:
        """House: move, charge, shoot and rally, and a wizard's spells."""
        magic = any(each.rank is Rank.WIZARD for each in self.state.leaders(self.side))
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
                (each for each in leaders if each.rank is Rank.WIZARD),
                key=lambda c: (bool(self.objection(replace(order, by=c.index))), -c.intelligence),
            )
        if able := orders.commanders(self.state, body, self.setting):
            return able[0]
        return min(leaders, key=lambda each: orders.distance(each, body) - each.range)

    def cannot_command(self, order: Order) -> str:
        body, commander = self.state.these(order.units), self.state.commander(order)
        unfit = orders.cannot_take_order(body, self.setting) if body else ""
        return unfit or orders.cannot_give_order(commander, body, self.setting)

    def objection(self, order: Order) -> str:
        return self.cannot_command(order) or effects.objection(self.state, order, self.setting)


class MoveCharacter(OrderDecision):
    """House: at the turn's end each character may move once, or join a unit."""

    key = "character"

    def waiting(self) -> list[Character]:
        return [each for each in self.state.leaders(self.side) if not each.moved]

    def objection(self, order: Order) -> str:
        character = self.state.commander(order)
        if order.target is not None:
            return characters.cannot_join(character, self.state.target(order), self.setting)
        if order.to is None:
            return f"{character} is not with a unit." if character.joined is None else ""
        return characters.cannot_move(self.state, character, order.to, self.setting)
