"""What a side decides, and what is legal. A decision holds only what that side may know."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import dist
from typing import Self, TypeVar

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.choices import Ending, Owns
from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar.book import deployment
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.figures import foes_of
from warroom.rules.fudgewar.book.leadership import attack_priority
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.cards import Weapon

READY = Order(Verb.DONE)

T = TypeVar("T")


@dataclass
class Advantage(Decision[bool]):
    """Whether the winner of the initiative moves first."""

    setting: Setting
    side: Side

    @property
    def key(self) -> str:
        return f"{self.side}/advantage"

    def legal(self) -> Sequence[bool]:
        return False, True


@dataclass
class FiguresDecision(Decision[T]):
    """It is answered with some of a side's figures."""

    setting: Setting
    side: Side | None
    known: State
    owns: Owns | None = None

    def limited_to(self, owns: Owns) -> Self:
        return dataclasses.replace(self, owns=owns)

    def commands(self, figure: Figure) -> bool:
        return figure.side == self.side and (not self.owns or self.owns(figure.id))

    def own(self) -> Sequence[Figure]:
        """The standing figures that the chooser commands."""
        standing = self.known.standing(self.side)
        return [*filter(self.commands, standing)] if self.owns else standing


class SideOrder(FiguresDecision[Order]):
    side: Side

    def ends_turn(self, answer: Order) -> bool:
        return answer.verb is Verb.DONE


class Deploy(SideOrder):
    """Before the first turn, a side arranges the figures that the scenario has not placed."""

    @property
    def key(self) -> str:
        return f"{self.side}/deploy"

    @cached_property
    def loose(self) -> list[Figure]:
        return [*filter(self.commands, deployment.deployable(self.setting, self.known, self.side))]

    def actors(self) -> Sequence[str]:
        return [each.id for each in self.loose]

    def fault(self, to: Point) -> str:
        zone, spot = self.setting.zone(self.side), self.setting.measure.spot
        if zone.holds(to):
            return ""
        corners = f"{spot((zone.left, zone.top))} and {spot((zone.right, zone.bottom))}"
        return f"That is outside your deployment zone, which lies between {corners}."


class SideMoves(SideOrder):
    """It always ends by saying so, or the wait would show that a hidden squad could still move."""

    secret = True

    @property
    def key(self) -> str:
        return f"{self.side}/move"

    @cached_property
    def mobile(self) -> list[Figure]:
        return [each for each in self.own() if not routes.immobile(self.setting, self.known, each)]

    def actors(self) -> Sequence[str]:
        """With those that cannot move, as everyone who commands any ends by saying so."""
        return [each.id for each in self.own()]

    def ambushes(self) -> dict[str, list[Figure]]:
        """The hidden squads that the chooser commands."""
        squads = hidden_squads(self.known).items()
        return {name: own for name, own in squads if not self.owns or self.owns(own[0].id)}

    def joint_ending(self, endings: Sequence[Ending[Order]]) -> Order:
        return Order(Verb.DONE, tuple({name: 0 for _, done in endings for name in done.units}))

    def done(self) -> Order:
        """With the hidden squads' orders as they stand."""
        squads = self.ambushes().items()
        return Order(Verb.DONE, tuple(name for name, own in squads if not own[0].lying_low))

    def unready(self, figure: Figure) -> str:
        why = self.commands(figure) and routes.immobile(self.setting, self.known, figure)
        return f"{figure} {why or 'is not yours to move'}."


class Move(SideMoves):
    """On a map: one order at a time, until the side is done."""

    def fault(self, order: Order, remedy: str = "") -> str:
        """Why an order cannot be given; empty if it can. `remedy` follows if it falls short."""
        setting, first = self.setting, self.known[order.units[0]]
        if order.target:
            target = self.known[order.target]
            if target.id in order.units or target.id == first.inside:
                return f"{target} is with them already. Name another figure."
            if (order.verb is Verb.JOIN) != (target.side == self.side):
                return "Charge an enemy, and join a friend."
        if order.verb is not Verb.MOVE:
            return ""
        assert order.to
        pathfinder, told = setting.ground.pathfinder(first.radius), setting.told
        if not pathfinder.on_table(order.to):
            return f"{first} would overhang the table there."
        if not pathfinder.can_stand(order.to):
            return f"{first} cannot stand on impassable ground."
        if dist(routes.plan(setting, self.known, order)[0].path[-1], order.to) <= TOUCH:
            return ""
        route = pathfinder.route(self.known.outside(first).at, order.to)
        if route is None:
            return f"{first} has no way to get there."
        if route.cost > (left := routes.move_left(setting, first)):
            fault = f"That move costs {told(route.cost)}, and {first} has {told(left)} left."
        else:
            turning = ", or it has too little move left to turn" * setting.is_carrier(first)
            fault = f"Another base is in the way of {first}{turning}."
        return fault + remedy


class MoveByHand(SideMoves):
    """Beside real miniatures, only what the rules must know of a side's movement."""

    def done(self) -> Order:
        return READY

    def fault(self, order: Order) -> str:
        movers = [self.known[each] for each in order.units]
        for figure in movers:
            if bool(figure.inside) != (order.verb is Verb.LEAVE):
                where = "inside something already" if figure.inside else "not inside anything"
                return f"{figure} is {where}."
        if not order.target:
            return ""
        if any(map(self.setting.is_carrier, movers)):
            return "A vehicle cannot be carried."
        carrier = self.known[order.target]
        room = self.setting.card(carrier).capacity - len(self.known.riders(carrier))
        return f"{carrier} has room for {room} more." if len(movers) > room else ""


class ChooseAction(FiguresDecision[Action]):
    """The figures whose turn it is shoot, strike or give aid."""

    @property
    def key(self) -> str:
        return f"{self.side}/{self.known.phase}"

    @property
    def first(self) -> Figure:
        return self.ready[0] if self.owns else self.known[self.known.queue[0]]

    @cached_property
    def ready(self) -> list[Figure]:
        """Those at the head of the queue that share a side and a place in the order."""
        setting, known = self.setting, self.known

        def turn(figure: Figure) -> tuple[Side | None, int]:
            return figure.side, attack_priority(setting, known, figure)

        _, together = next(groupby(map(known.__getitem__, known.queue), turn))
        own = filter(self.commands, together) if self.owns else together
        return [each for each in own if targets.can_act(setting, known, each)]

    def actors(self) -> Sequence[str]:
        return [each.id for each in self.ready]

    @cached_property
    def marks(self) -> Sequence[Figure]:
        """Those who may be named as a target, whether or not anyone can reach them."""
        setting, known = self.setting, self.known
        if known.phase is not Phase.AID:
            return foes_of(setting, known, self.first)
        carers = {setting.card(each).type: each for each in self.ready}.values()
        return [patient for each in carers for patient in targets.wounded(setting, known, each)]

    def usable(self, figure: Figure, kind: ActionKind) -> Sequence[Weapon]:
        if kind is ActionKind.LAY:
            return targets.mines(self.setting, figure) if self.known.phase is Phase.SHOOTING else []
        arms = targets.arms(self.setting, figure, self.known.phase)
        blasts = [each for each in arms if each.rings and self.setting.mapped]
        return arms if kind is ActionKind.ATTACK else blasts

    def unready(self, figure: Figure) -> str:
        """Why it is not one of those who may act now."""
        if not self.commands(figure):
            return f"{figure} is not yours."
        if why := targets.hindrance(self.setting, self.known, figure):
            return f"{figure} {why}."
        if not targets.can_act(self.setting, self.known, figure):
            return f"{figure} has nobody within reach and sight."
        later = figure.id in self.known.queue
        return f"{figure} {'acts later in' if later else 'has had its turn in'} this phase."

    def narrowed(self, action: Action) -> Action:
        """The action for those of its figures that can do it. It is refused if none can."""
        faults = {each: self.fault(self.known[each], action) for each in action.units}
        able = tuple(each for each, fault in faults.items() if not fault)
        if not able:
            raise Illegal(faults[action.units[0]], "at" if action.at else "target")
        single = action.kind not in (ActionKind.ATTACK, ActionKind.HOLD)
        return replace(action, units=able[:1] if single else able)

    def fault(self, figure: Figure, action: Action) -> str:
        setting, known = self.setting, self.known
        if action.kind is ActionKind.HOLD:
            return ""
        target = known[action.target] if action.target else None
        if action.kind is ActionKind.TEND:
            reached = target in targets.patients(setting, known, figure)
            return "" if reached else f"{figure} must touch a wounded friend of a kind it can tend."
        weapons = [w for w in self.usable(figure, action.kind) if action.weapon in ("", w.name)]
        if not weapons:
            return f"{figure} has no {action.weapon or 'weapon for that'} to use."
        if action.kind is ActionKind.LAY or not setting.mapped:
            return ""
        weapons.sort(key=lambda each: -each.range)
        aim = target or action.at or figure.at
        sights = [targets.sighting(setting, known, figure, each, aim) for each in weapons]
        if not all(isinstance(each, str) for each in sights):
            return ""
        fault = f"For {figure}, {target or 'that place'} is {sights[0]}"
        if sights[0] == "out of range":
            fault += f": its {weapons[0].name} reaches {setting.told(2 * weapons[0].range)}"
        return f"{fault}."
