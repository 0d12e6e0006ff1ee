"""How a searching bot ranks a unit's actions without dice.

An action is worth what it deals now, plus the best that the unit could do next, less the best that
each enemy could do next. The planned action has a head start, and each cell away from it costs.
Late in the battle, so does each cell from a disputed objective. The figures are those of `stakes`.
"""

from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.plans.model import Plan, Posture
from warroom.rules.grid.book import combat, movement
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import HALF_ACTION
from warroom.rules.grid.book.unit_action import Action, Do, begin_action, exchange_of
from warroom.rules.grid.tactics import alternatives, stakes, urgency
from warroom.rules.grid.tactics.drill import posture_of
from warroom.rules.grid.tactics.urgency import Goal


class _Weights(NamedTuple):
    """What a next action counts for beside one that is taken now. A melee tends to go on."""

    blow: float
    charge: float
    shot: float


_OURS, _THEIRS = _Weights(1.2, 0.4, 0.8), _Weights(1.5, 0.5, 0.7)
_PLANNED, _A_CELL_ASTRAY = 3, 1.5
_A_CELL_NEARER, _BY_THE_GOAL = 6, 25
"""In the last turn, where the objective decides the battle."""
_ADVANCING = Posture.ATTACK, Posture.TAKE
_FIGHTING = *_ADVANCING, Posture.HOLD
_NEAREST = 8
"""In a large battle, a unit minds only so many of the enemy."""


def ranked(field: Battlefield, unit: Unit, plan: Plan, planned: Action) -> list[Action]:
    """The best first. A unit that is to keep out of the fight does as planned till caught."""
    posture = posture_of(field, unit.side, plan.group_of(unit.id))
    if posture not in _FIGHTING and not field.engaged(unit):
        return [planned]
    goal = urgency.goal(field, unit, to_take=posture in _ADVANCING)
    weighing = _Weighing(field, unit, planned, goal)
    if not (weighing.enemies or goal) and planned.target is None:
        return [planned]
    actions = [planned, *alternatives.instead_of(field, unit, planned)]
    if goal:
        actions += alternatives.towards(field, unit, goal.at)
    return sorted(dict.fromkeys(actions), key=weighing.worth, reverse=True)


def _reach(field: Battlefield, unit: Unit) -> int:
    """The cells within which its next action could hurt an enemy."""
    weapon = field.stats(unit).ranged
    return 1 if field.engaged(unit) else max(field.move(unit) + 1, weapon.cells if weapon else 0)


def _next_gain(field: Battlefield, unit: Unit, enemy: Unit, weights: _Weights) -> float:
    """The most that a unit's next action could gain from one enemy, if neither moves till then."""
    lattice, weapon = field.lattice, field.stats(unit).ranged
    if (away := lattice.distance(unit.cell, enemy.cell)) == 1:
        return 0 if unit.covered else weights.blow * stakes.of_best_blow(field, unit, enemy)
    if field.engaged(unit):
        return 0
    best, turn = 0.0, lattice.turn(unit.facing, lattice.bearing(unit.cell, enemy.cell))
    if weapon and away <= weapon.cells and turn <= 2 and field.sees(unit.cell, enemy.cell):
        shot = weights.shot * stakes.of_exchange(field, combat.volley(field, unit, enemy))
        best = shot / 2 if weapon.reload > HALF_ACTION else shot
    could_charge = away <= field.move(unit) + 1 and turn <= 1 and not unit.covered
    if could_charge and (end := movement.shortest_charge(field, unit, enemy, {})):
        arrived = replace(unit, at=end, wall=False, braced=False, double_time=False)
        charge = stakes.of_exchange(field, combat.melee(field, arrived, enemy, Do.CHARGE))
        best = max(best, weights.charge * charge)
    return best


class _Weighing:
    def __init__(self, field: Battlefield, unit: Unit, planned: Action, goal: Goal | None) -> None:
        self.field, self.unit, self.planned, self.goal = field, unit, planned, goal
        distance = field.lattice.distance
        march, reach = distance(unit.cell, planned.to), _reach(field, unit)
        self.enemies = [
            each
            for each in self._nearest(unit)
            if distance(each.cell, unit.cell) <= max(_reach(field, each), reach) + march
        ]
        self._elsewhere = [(e, self._gain_elsewhere(e)) for e in self.enemies if e.steady]

    def _nearest(self, unit: Unit) -> list[Unit]:
        """Of its enemies."""
        field, remoteness = self.field, self.field.lattice.remoteness
        enemies = [each for each in field.units if each.at and each.side != unit.side]
        return sorted(enemies, key=lambda each: remoteness(unit.cell, each.cell))[:_NEAREST]

    def _gain_elsewhere(self, enemy: Unit) -> float:
        """What it could gain from the unit's friends."""
        field = self.field
        friends = field.opponents(enemy) or self._nearest(enemy)
        others = (each for each in friends if each.index != self.unit.index)
        return max([0, *(_next_gain(field, enemy, each, _THEIRS) for each in others)])

    def worth(self, action: Action) -> float:
        field, distance = self.field, self.field.lattice.distance
        after = Battlefield(field.setting, field.state)
        unit = begin_action(after, self.unit, action)
        if exchange := exchange_of(after, unit, action):
            now = stakes.of_exchange(after, exchange)
        elif action.do is Do.SKIRMISH:
            now, unit = stakes.of_skirmishing(field, self.unit), after.change(unit, at=action.to)
        else:
            now = 0
        threats = []
        for enemy, elsewhere in self._elsewhere:
            pinned = distance(enemy.cell, unit.cell) == 1 and not field.engaged(enemy)
            threats.append(max(0 if pinned else elsewhere, _next_gain(after, enemy, unit, _THEIRS)))
        rested = replace(unit, braced=False, double_time=False)
        later = max([0, *(_next_gain(after, rested, each, _OURS) for each in self.enemies)])
        astray = _A_CELL_ASTRAY * distance(action.to, self.planned.to)
        by_plan = _PLANNED if action == self.planned else -astray
        if goal := self.goal:
            away = distance(action.to, goal.at)
            by_plan += goal.urgency * (_BY_THE_GOAL if away <= 1 else -_A_CELL_NEARER * away)
        return now + later / (2 if unit.unloaded else 1) - fsum(threats) + by_plan
