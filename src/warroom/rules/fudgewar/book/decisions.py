"""What a side decides, and what is legal. A decision holds only what that side may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import dist

from msgspec.structs import replace

from warroom.engine.board import Point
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
class SideOrder(Decision[Order]):
    setting: Setting
    side: Side
    known: State


class Deploy(SideOrder):
    """Before the first turn, a side arranges the figures that the scenario has not placed."""

    @property
    def key(self) -> str:
        return f"{self.side}/deploy"

    @cached_property
    def loose(self) -> list[Figure]:
        return deployment.deployable(self.setting, self.known, self.side)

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
        own = self.known.standing(self.side)
        return [each for each in own if not routes.immobile(self.setting, self.known, each)]

    def done(self) -> Order:
        """With the hidden squads' orders as they stand."""
        squads = hidden_squads(self.known).items()
        return Order(Verb.DONE, tuple(name for name, own in squads if not own[0].lying_low))

    def unready(self, figure: Figure) -> str:
        why = figure.side == self.side and routes.immobile(self.setting, self.known, figure)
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


@dataclass
class ChooseAction(Decision[Action]):
    """The figures whose turn it is shoot, strike or give aid."""

    setting: Setting
    side: Side | None
    known: State

    @property
    def key(self) -> str:
        return f"{self.side}/{self.known.phase}"

    @property
    def first(self) -> Figure:
        return self.known[self.known.queue[0]]

    @cached_property
    def ready(self) -> list[Figure]:
        """Those at the head of the queue that share a side and a place in the order."""
        setting, known = self.setting, self.known

        def turn(figure: Figure) -> tuple[Side | None, int]:
            return figure.side, attack_priority(setting, known, figure)

        _, together = next(groupby(map(known.__getitem__, known.queue), turn))
        return [each for each in together if targets.can_act(setting, known, each)]

    @cached_property
    def marks(self) -> list[Figure]:
        """Those who may be named as a target, whether or not anyone can reach them."""
        setting, known = self.setting, self.known
        if known.phase is not Phase.AID:
            return foes_of(setting, known, self.first)
        carers = {setting.card(each).type: each for each in self.ready}.values()
        return [patient for each in carers for patient in targets.wounded(setting, known, each)]

    def usable(self, figure: Figure, kind: ActionKind) -> list[Weapon]:
        if kind is ActionKind.LAY:
            return targets.mines(self.setting, figure) if self.known.phase is Phase.SHOOTING else []
        arms = targets.arms(self.setting, figure, self.known.phase)
        blasts = [each for each in arms if each.rings and self.setting.mapped]
        return arms if kind is ActionKind.ATTACK else blasts

    def unready(self, figure: Figure) -> str:
        """Why it is not one of those who may act now."""
        if figure.side != self.side:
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
