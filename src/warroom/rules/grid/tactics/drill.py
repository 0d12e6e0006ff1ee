"""How a unit carries out its group's posture."""

from collections.abc import Callable, Mapping
from math import inf

from warroom.engine.board import Point
from warroom.engine.plans.model import Cue, Group, Plan, Posture, Temper
from warroom.engine.seats import Side
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.might import shoots
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.movement import DOUBLE_TIME
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do
from warroom.rules.grid.tactics import blows, manoeuvres, shooting
from warroom.rules.grid.tactics.survey import defensible, usual_plan, well_placed

DESCRIPTION = (
    "Drill holds its ground if that wins the battle, and otherwise advances in line and goes for "
    "the objectives. It shoots, braces against horse and gangs up on engaged enemies."
)

_MARCHING_PACE = 6
_LEAST_PACE = 2
"""A unit that is ahead of the line still moves so far, in case the line is stuck."""
_SORTIE = 3
"""How far from its post a unit that holds will go to strike."""
_TOO_CLOSE = 8
"""Shooters go no nearer than this to find a target."""

_WORTH_CHARGING = {Posture.ATTACK: 0, Posture.TAKE: -inf, Posture.HOLD: -1, Posture.FLANK: 4}
"""The least that a charge must be worth, in casualties."""
_PURSUING = (Posture.ATTACK, Posture.FLANK, Posture.TAKE)
_FOR_SHOOTERS, _FOR_THE_GENERAL = 2, 3
"""The least that a charge must be worth to shooters, and to the general's unit."""
_BY_TEMPER: Mapping[Temper | None, int] = {Temper.CAUTIOUS: -1, Temper.BOLD: 2}
"""What a temper adds to the worth of a charge."""


def usual_action(field: Battlefield, unit: Unit) -> Action:
    return planned_action(field, unit, usual_plan(field.setting, unit.side, field.state.holders))


def planned_action(field: Battlefield, unit: Unit, plan: Plan) -> Action:
    group = plan.group_of(unit.id)
    posture = posture_of(field, unit.side, group)
    if enemies := field.opponents(unit):
        leaving = posture is Posture.WITHDRAW and not unit.covered
        if leaving and (back := manoeuvres.way_out(field, unit)):
            return back
        return blows.in_melee(field, unit, enemies, _keeps_its_ground(field, unit, posture))
    if not (enemies := field.closest(unit.cell, 1 - unit.side)):
        return Action.in_place(Do.HOLD, unit)
    return _POSTURES[posture](_Turn(field, unit, plan, group, enemies))


def may_pursue(field: Battlefield, unit: Unit, plan: Plan | None) -> bool:
    plan = plan or usual_plan(field.setting, unit.side, field.state.holders)
    posture = posture_of(field, unit.side, plan.group_of(unit.id))
    return posture in _PURSUING and not _keeps_its_ground(field, unit, posture)


def obeys(field: Battlefield, unit: Unit, plan: Plan, action: Action) -> bool:
    """A unit that is to stand stays by its post, and one that is to withdraw picks no fight."""
    posture = posture_of(field, unit.side, plan.group_of(unit.id))
    if posture not in (Posture.HOLD, Posture.RESERVE):
        return posture is not Posture.WITHDRAW
    post, distance = plan.post_of(unit.id) or unit.cell, field.lattice.distance
    return distance(action.to, post) <= _SORTIE or (action.to == unit.cell and field.engaged(unit))


def _keeps_its_ground(field: Battlefield, unit: Unit, posture: Posture) -> bool:
    """It is there to hold or take, and stands by an objective, behind defences or on a height."""
    if posture not in (Posture.HOLD, Posture.TAKE):
        return False
    terrain = field.land[unit.cell]
    height = terrain.raised and posture is Posture.HOLD and not shoots(field.stats(unit))
    return height or terrain.defence > 0 or objective_by(field, unit.cell) is not None


def on_good_ground(field: Battlefield, unit: Unit) -> bool:
    return well_placed(field.land[unit.cell]) or objective_by(field, unit.cell) is not None


def objective_by(field: Battlefield, cell: Point, within: int = 1) -> Point | None:
    distance = field.lattice.distance
    return next((at for at in field.setting.objectives if distance(cell, at) <= within), None)


def posture_of(field: Battlefield, side: Side, group: Group) -> Posture:
    contact = group.until is Cue.CONTACT and _in_contact(field, side)
    losses = field.forces.steady[side] < field.forces.mustered[side]
    return group.posture_in(field.state.turn, contact, losses)


def guards_the_general(field: Battlefield, unit: Unit) -> bool:
    """Until the lines meet, in an army that has others to lead the way."""
    if not field.general_with(unit) or field.forces.steady[unit.side] <= 3:
        return False
    return not _in_contact(field, unit.side)


def _in_contact(field: Battlefield, side: Side) -> bool:
    return any(field.touches(cell, 1 - side) for cell in field.forces.crowds[side].at)


class _Turn:
    """The action of a unit that is not engaged. `enemies` are the near ones, the nearest first."""

    __slots__ = ("away", "enemies", "field", "group", "move", "plan", "shooter", "unit")

    def __init__(
        self, field: Battlefield, unit: Unit, plan: Plan, group: Group, enemies: list[Unit]
    ) -> None:
        self.field, self.unit, self.plan, self.group = field, unit, plan, group
        self.enemies, self.move = enemies, field.move(unit)
        self.shooter = shoots(field.stats(unit))
        self.away = field.lattice.distance(unit.cell, enemies[0].cell)

    def attack(self) -> Action:
        field, unit, enemies = self.field, self.unit, self.enemies
        if action := self._as_a_shooter() or self._charge(Posture.ATTACK) or self._at_the_halt():
            return action
        if self.shooter and self.away <= _TOO_CLOSE:
            return manoeuvres.on_guard(field, unit, enemies)
        ahead = manoeuvres.straight_on(field, unit, enemies)
        return march(field, unit, ahead or manoeuvres.opening(field, unit, enemies), self._pace())

    def take(self) -> Action:
        field, unit, objective = self.field, self.unit, self.group.objective
        if objective is None:
            return self.attack()
        distance = field.lattice.distance
        far = distance(unit.cell, objective)
        keepers = [each for each in field.within(objective, 1, 1 - unit.side) if each.steady]
        if not (keepers or self._ours(objective)) and self._nearest_to(objective):
            return self._stand_at(objective) if far <= 1 else self._hurry(objective)
        if action := self._as_a_shooter():
            return action
        post = objective if self.group.goal else self._post()
        if not keepers and far <= _SORTIE:
            return self._hold(post)

        def in_the_way(enemy: Unit) -> bool:
            return distance(enemy.cell, objective) <= max(far, _SORTIE) or field.engaged(enemy)

        if action := self._charge(Posture.TAKE, in_the_way) or self._at_the_halt():
            return action
        if keepers and far <= self.move + 1:
            return march(field, unit, manoeuvres.opening(field, unit, keepers), self.move)
        if distance(unit.cell, post) <= 1:
            return self._stand_at(post)
        return march(field, unit, post, self._pace())

    def hold(self) -> Action:
        return self._hold(self._post())

    def reserve(self) -> Action:
        return self._stand_at(self._post())

    def flank(self) -> Action:
        """It turns aside only for what cannot fight back well."""
        if self.field.lattice.distance(self.unit.cell, post := self._post()) <= 1:
            return self.attack()
        return self._charge(Posture.FLANK) or self._hurry(post)

    def screen(self) -> Action:
        """It goes as near as it must to shoot, and back to its post when it could be charged."""
        field, unit, nearest = self.field, self.unit, self.enemies[0]
        reach = field.stats(nearest).move + 1
        if nearest.steady and not shoots(field.stats(nearest)) and self.away <= reach:
            return self._stand_at(self._post())
        if action := self._as_a_shooter() or shooting.best_shot(field, unit):
            return action
        if self.away > reach + 1:
            return march(field, unit, nearest.cell, min(self.move, self.away - reach - 1))
        return self._stand()

    def withdraw(self) -> Action:
        there = self.field.lattice.distance(self.unit.cell, post := self._post()) <= 1
        return self._stand() if there else self._hurry(post)

    def _post(self) -> Point:
        return self.plan.post_of(self.unit.id) or self.unit.cell

    def _hold(self, post: Point) -> Action:
        """It strikes at what comes near its post or an objective, if that costs it no ground."""
        field, unit, distance = self.field, self.unit, self.field.lattice.distance

        def close(enemy: Unit) -> bool:
            if distance(enemy.cell, post) <= _SORTIE + 1:
                return enemy.steady or distance(enemy.cell, unit.cell) <= _SORTIE
            threatened = objective_by(field, enemy.cell, 2) if enemy.steady else None
            return threatened is not None and self._ours(threatened)

        if self.shooter or self.away > self.move + 2 or field.land[unit.cell].defence:
            return self._stand_at(post)
        if charge := self._charge(Posture.HOLD, close, self._as_well_placed):
            return charge
        foes = [
            each for each in self.enemies[:3] if each.steady and field.engaged(each) and close(each)
        ]
        if foes and objective_by(field, unit.cell) is None:
            action = march(field, unit, manoeuvres.opening(field, unit, foes), self.move)
            if action.do is not Do.HOLD and self._as_well_placed(action.to):
                return action
        return self._stand_at(post)

    def _as_well_placed(self, cell: Point) -> bool:
        """Nobody leaves a height. The general, or its last keeper, does not leave an objective."""
        field, unit = self.field, self.unit
        if field.land[unit.cell].raised and not field.land[cell].raised:
            return False
        kept = objective_by(field, unit.cell)
        if kept is None or field.lattice.distance(cell, kept) <= 1:
            return True
        keepers = sum(each.steady for each in field.within(kept, 1, unit.side))
        return keepers > 1 and not field.general_with(unit)

    def _stand_at(self, post: Point) -> Action:
        """It does not turn its back on a near enemy for the sake of one cell."""
        field, unit = self.field, self.unit
        gap = field.lattice.distance(unit.cell, cell := self._best_ground(post))
        if gap > (self.away <= _MARCHING_PACE + 1):
            action = self._hurry(cell)
            if action.do is not Do.HOLD:
                return action
        return self._stand()

    def _best_ground(self, post: Point) -> Point:
        """The best free cell on or next to a post. A post by an objective stays by it."""
        field, here = self.field, self.unit.cell
        land, distance, taken = field.land, field.lattice.distance, field.forces.at
        cells = [post, *field.lattice.neighbours(post)]
        if kept := objective_by(field, post):
            cells = [cell for cell in cells if distance(cell, kept) <= 1]
        free = [at for at in cells if at == here or (at not in taken and land.passable(at))]
        if not free:
            return here if distance(here, post) <= 2 else post
        return max(free, key=lambda cell: (defensible(land[cell]), cell == post, cell == here))

    def _stand(self) -> Action:
        field, unit = self.field, self.unit
        if (action := self._as_a_shooter()) and action.to == unit.cell:
            return action
        return shooting.best_shot(field, unit) or manoeuvres.on_guard(field, unit, self.enemies)

    def _as_a_shooter(self) -> Action | None:
        return shooting.as_a_shooter(self.field, self.unit, self.enemies) if self.shooter else None

    def _at_the_halt(self) -> Action | None:
        """Foot braces against horse, and throws what it has, before it marches on."""
        field, unit = self.field, self.unit
        if self.shooter:
            return None
        if not (unit.braced or unit.covered) and manoeuvres.horse_coming(field, unit, self.enemies):
            return Action.in_place(Do.BRACE, unit)
        return shooting.best_shot(field, unit)

    def _charge(
        self,
        posture: Posture,
        wanted: Callable[[Unit], bool] | None = None,
        may_end_at: Callable[[Point], bool] | None = None,
    ) -> Action | None:
        """The best charge, if it is worth enough. The general's unit does not lead the way in."""
        if self.away > self.move + 2:
            return None
        ranked = blows.ranked_charges(self.field, self.unit, wanted)
        if not (ranked := [each for each in ranked if not may_end_at or may_end_at(each[1].to)]):
            return None
        least = _WORTH_CHARGING[posture]
        if self.shooter:
            least = max(least, _FOR_SHOOTERS)
        elif guards_the_general(self.field, self.unit):
            least = max(least, _FOR_THE_GENERAL)
        worth, charge = ranked[0]
        return charge if worth + _BY_TEMPER.get(self.plan.temper, 0) >= least else None

    def _ours(self, objective: Point) -> bool:
        held = zip(self.field.setting.objectives, self.field.state.holders, strict=True)
        return all(holder == self.unit.side for at, holder in held if at == objective)

    def _nearest_to(self, place: Point) -> bool:
        steady = (each for each in self.field.closest(place, self.unit.side) if each.steady)
        return next(steady, self.unit).index == self.unit.index

    def _hurry(self, goal: Point) -> Action:
        """At double time, unless it could be caught at that."""
        doubled = self.move + DOUBLE_TIME
        safe = self.away > doubled + self.field.stats(self.enemies[0]).move + 1
        return march(self.field, self.unit, goal, doubled if safe else self.move)

    def _pace(self) -> int:
        """Until the armies meet, it keeps level with the main body, and the general behind it."""
        field, unit, nearest, move = self.field, self.unit, self.enemies[0], self.move
        if field.engaged(nearest) or nearest.fleeing:
            return move + DOUBLE_TIME * (self.away > 3 * move)
        safe = self.away > _MARCHING_PACE + field.stats(nearest).move + 1
        most = _MARCHING_PACE if safe else min(move, _MARCHING_PACE)
        if (line := self._line()) is None:
            return most
        room = line - field.setting.edges[unit.side].depth(unit.cell, field.land)
        return max(_LEAST_PACE, min(most, room - (field.general_with(unit) is not None)))

    def _line(self) -> int | None:
        """How far from its edge the main body will be by the turn's end; None if it is fighting."""
        field, main = self.field, self.plan.groups[0].units
        edge, depths = field.setting.edges[self.unit.side], []
        for number in main[:: len(main) // 3 or 1]:
            if (other := field.units[int(number) - 1]).steady and other.at:
                if field.touches(other.at, 1 - other.side):
                    return None
                pace = min(field.stats(other).move + DOUBLE_TIME, _MARCHING_PACE)
                to_come = 0 if other.acted == field.state.turn else pace
                depths.append(edge.depth(other.at, field.land) + to_come)
        return sorted(depths)[len(depths) // 2] if depths else None


_POSTURES: Mapping[Posture, Callable[[_Turn], Action]] = {
    Posture.HOLD: _Turn.hold,
    Posture.ATTACK: _Turn.attack,
    Posture.FLANK: _Turn.flank,
    Posture.SCREEN: _Turn.screen,
    Posture.RESERVE: _Turn.reserve,
    Posture.TAKE: _Turn.take,
    Posture.WITHDRAW: _Turn.withdraw,
}
