"""From an order to each figure's path, using only what its side knows."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, copysign, dist
from operator import itemgetter

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.ground.measured.base_index import BaseIndex
from warroom.ground.measured.geometry import TOUCH, ahead, bearing, between, entering, toward, turn
from warroom.ground.measured.paths import Pathfinder
from warroom.rules.fudgewar.book.figures import enemies_near, nearest, nearest_foe, touching
from warroom.rules.fudgewar.book.movement.placing import COMPANY, bases, halted, room_near
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.book.tasks import Step
from warroom.rules.fudgewar.scenario.terrain import NO_COVER

SPREAD = 3 * INCH
"""A squad that advances closes up to within this of its first figure."""
DETOUR = 12 * INCH
"""A search for ways only this much longer than the straight line is quick, so it comes first."""
SHORTEST_MOVE = INCH // 4


def move_left(setting: Setting, figure: Figure) -> int:
    left = setting.full_move(figure) - figure.moved
    return left if left >= SHORTEST_MOVE or not figure.moved else 0


def immobile(setting: Setting, state: State, figure: Figure) -> str:
    """House: why a figure cannot be moved; empty if it can."""
    if figure.fate:
        return "is not in the fight"
    if state.running(figure):
        return "is fleeing"
    if not move_left(setting, figure):
        return "has used its move" if figure.moved else "cannot move"
    return "has no driver" if setting.driverless(state, figure) else ""


def has_room(setting: Setting, state: State, carrier: Figure) -> bool:
    return len(state.riders(carrier)) < setting.card(carrier).capacity


def plan(setting: Setting, state: State, order: Order) -> list[Step]:
    """House: each figure goes as far as it can towards its own part of the order."""
    movers = [state[each] for each in order.units]
    taken = bases(state, set(order.units))
    origin = state.outside(movers[0]).at
    closes_up = order.verb is not Verb.MOVE and len(movers) <= COMPANY
    seeks_cover, advances = order.verb is Verb.COVER, order.verb is Verb.ADVANCE
    joins = order.verb is Verb.JOIN
    threat = nearest_foe(setting, state, movers[0], order.to) if seeks_cover and order.to else None
    steps: list[Step] = []
    for figure in movers:
        pathfinder = setting.ground.pathfinder(figure.radius)
        if order.target:
            target = _share_out(state, figure, state[order.target], steps)
            goal = _contact(pathfinder, state.outside(figure), target, taken)
        else:
            assert order.to
            anchor = steps[0].path[-1] if steps and advances else order.to
            goal = _in_formation(state.outside(figure).at, origin, anchor, closes_up)
            if seeks_cover:
                goal = _post(setting, state, figure, order.to, threat, taken) or goal
            goal = room_near(pathfinder, goal, taken)
        step = _stride(setting, state, figure, goal, taken, order.facing)
        if joins and _boards(setting, state, figure, step, target, steps):
            step = replace(step, enters=target.id)
        else:
            taken.add(step.path[-1], figure.radius)
        steps.append(step)
    return steps


def _in_formation(at: Point, origin: Point, anchor: Point, closes_up: bool) -> Point:
    if closes_up and dist(origin, at) > SPREAD:
        at = toward(origin, at, SPREAD)
    return anchor[0] + at[0] - origin[0], anchor[1] + at[1] - origin[1]


def _share_out(state: State, figure: Figure, target: Figure, steps: Sequence[Step]) -> Figure:
    """House: the first charger takes the figure named, and the others the nearest of its squad."""
    if not steps or target.side == figure.side:
        return target
    squad = [each for each in state.squad(target.squad) if each.exposed]
    return nearest(squad, state.outside(figure).at)


def _contact(pathfinder: Pathfinder, figure: Figure, target: Figure, taken: BaseIndex) -> Point:
    """The nearest free place that touches the target."""
    reach, toward_us = target.radius + pathfinder.radius + TOUCH // 2, bearing(target.at, figure.at)
    for angle in (0, 35, -35, 65, -65, 90, -90, 130, -130, 180):
        spot = ahead(target.at, toward_us + angle, reach)
        if taken.has_room(spot, pathfinder.radius) and pathfinder.can_stand(spot):
            return spot
    return room_near(pathfinder, ahead(target.at, toward_us, reach), taken)


def _boards(
    setting: Setting,
    state: State,
    figure: Figure,
    step: Step,
    carrier: Figure,
    steps: Sequence[Step],
) -> bool:
    aboard = len(state.riders(carrier)) + sum(each.enters is not None for each in steps)
    arrives = touching(replace(figure, at=step.path[-1]), carrier)
    return arrives and aboard < setting.card(carrier).capacity and not setting.is_carrier(figure)


def _post(
    setting: Setting,
    state: State,
    figure: Figure,
    near: Point,
    threat: Figure | None,
    taken: BaseIndex,
) -> Point | None:
    """The free place closest to `near` that has cover from the threat."""
    ground, start, left = setting.ground, state.outside(figure).at, move_left(setting, figure)
    posts = [
        (off + 2 * (far if (far := dist(post, start)) > left else left), post)
        for off, post in ground.posts_near(near, 2 * SPREAD)
    ]
    for _, post in sorted(posts, key=itemgetter(0)):
        covered = threat is None or ground.cover(threat.at, post) is not NO_COVER
        if covered and taken.has_room(post, figure.radius):
            return post
    return None


def _stride(
    setting: Setting,
    state: State,
    figure: Figure,
    goal: Point,
    taken: BaseIndex,
    facing: int | None,
) -> Step:
    """House: a figure passes through friends, stops at an enemy, and never ends on another base."""
    pathfinder = setting.ground.pathfinder(figure.radius)
    left, start = move_left(setting, figure), figure.at
    if figure.inside:
        carrier = state[figure.inside]
        door = ahead(carrier.at, bearing(carrier.at, goal), carrier.radius + figure.radius + 2)
        start = room_near(pathfinder, door, taken)
    route = pathfinder.route(start, goal, dist(start, goal) + DETOUR)
    way = route.points if route else pathfinder.approach(start, goal)
    points = halted(pathfinder, _up_to_a_foe(state, figure, way), taken)
    step = _paid(setting, pathfinder, figure, points, left, facing)
    if step.path[-1] != points[-1] and not taken.has_room(step.path[-1], figure.radius):
        points = halted(pathfinder, step.path, taken)
        step = replace(_paid(setting, pathfinder, figure, points, left, facing), path=points)
    return step


def _up_to_a_foe(state: State, figure: Figure, points: Sequence[Point]) -> Sequence[Point]:
    for index, (start, end) in enumerate(pairwise(points), 1):
        length, down = dist(start, end) + figure.radius, start[1]
        reach = ceil(length)
        shares = [
            share
            for foe in enemies_near(state, figure.side, start, length)
            if abs(foe.at[1] - down) <= reach + foe.radius
            and dist(start, foe.at) <= length + foe.radius
            and (share := entering(start, end, foe.at, foe.radius + figure.radius - 3)) is not None
        ]
        if shares:
            return (*points[:index], between(start, end, max(min(shares) - 8 / length, 0)))
    return points


def _paid(
    setting: Setting,
    pathfinder: Pathfinder,
    figure: Figure,
    points: Sequence[Point],
    left: int,
    facing: int | None,
) -> Step:
    """House: a figure goes as far as its move allows. A vehicle pays an inch per 45 degrees."""
    if not setting.card(figure).is_vehicle:
        route = pathfinder.cut(points, left)
        return Step(figure.id, route.points, round(route.cost), figure.facing)
    path, heading, spent = [points[0]], figure.facing, 0.0
    per_degree = setting.turning / 45

    def swing(to: int) -> bool:
        nonlocal heading, spent
        angle = turn(heading, to)
        paid = min(angle, int((left - spent) / per_degree)) if per_degree else angle
        heading = (heading + int(copysign(paid, 180 - (to - heading) % 360))) % 360
        spent += paid * per_degree
        return paid == angle

    for start, end in pairwise(points):
        if dist(start, end) > TOUCH and not swing(bearing(start, end)):
            break
        leg = pathfinder.cut((start, end), left - spent)
        path.append(leg.points[-1])
        spent += leg.cost
        if path[-1] != end:
            break
    if facing is not None:
        swing(facing)
    return Step(figure.id, tuple(path), round(spent), heading)
