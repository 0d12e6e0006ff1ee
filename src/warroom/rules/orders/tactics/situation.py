"""One side's position under its plan, worked out no further than one decision needs."""

from itertools import repeat
from math import dist

from warroom.engine.board import Point
from warroom.engine.plans.model import Plan, Posture
from warroom.engine.seats import Side
from warroom.rules.orders.book.house import victory
from warroom.rules.orders.book.setting import Objective, Setting
from warroom.rules.orders.book.state import State, Status, Unit


def is_shooter(unit: Unit) -> bool:
    """It does more good by shooting than by fighting."""
    base = unit.base
    return base.range > 0 and base.attacks <= 2 * base.shots


class Situation:
    __slots__ = ("_line", "foes", "plan", "setting", "side", "spots", "state")

    def __init__(self, state: State, side: Side, setting: Setting, plan: Plan) -> None:
        self.state, self.side, self.setting, self.plan = state, side, setting, plan
        self.foes = [unit for unit in state.units if unit.side != side and unit.stands]
        self.spots = [(foe.block.x, foe.block.y) for foe in self.foes]
        self._line: list[Unit] | None = None

    @property
    def line(self) -> list[Unit]:
        """The side's units that fight hand to hand."""
        if self._line is None:
            self._line = [unit for unit in self.state.army(self.side) if not is_shooter(unit)]
        return self._line

    def posture(self, unit: Unit) -> Posture:
        group = self.plan.group_of(unit.id)
        if not (group.until or group.by_turn):
            return group.posture
        contact = losses = False
        for each in self.state.units if group.until else ():
            if each.side == self.side:
                contact = contact or bool(each.contacts) or each.status is Status.CHARGED
                losses = losses or not (each.stands or each.left)
        return group.posture_in(self.state.turn, contact, losses)

    def sent_round(self, unit: Unit) -> bool:
        """Its plan was to go round a flank, so it keeps no place in the line."""
        return self.plan.group_of(unit.id).posture is Posture.FLANK

    def depth(self, at: Point) -> int:
        """More is nearer to the enemy's edge."""
        return at[1] if self.side else -at[1]

    def distances(self, at: Point) -> list[float]:
        """To the centre of each of `foes`."""
        return [*map(dist, repeat(at), self.spots)]

    def from_the_enemy(self, at: Point) -> float:
        return min(map(dist, repeat(at), self.spots))

    def nearest_foe(self, at: Point) -> Unit:
        away = self.distances(at)
        return self.foes[away.index(min(away))]

    def turns_left(self) -> int:
        """After this one."""
        return self.setting.options.turns - self.state.turn

    def at_objective(self, unit: Unit) -> Objective | None:
        for each in self.setting.objectives:
            if unit.block.reaches(each.at, self.setting.objective_range):
                return each
        return None

    def alone_at(self, unit: Unit) -> Objective | None:
        """The objective that the side would give up if this unit left it."""
        if (objective := self.at_objective(unit)) is None:
            return None
        near = victory.near_to(self.state, objective, self.setting)
        return objective if [each.side for each in near].count(self.side) == 1 else None
