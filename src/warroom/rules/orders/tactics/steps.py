"""One move toward a place: wheeling, going round friends, or along a route."""

from collections.abc import Sequence
from math import degrees, dist, radians

from warroom.engine.board import INCH, Point
from warroom.ground.measured.blocks import Block, carried
from warroom.ground.measured.geometry import ahead, bearing, toward
from warroom.rules.orders.book.house import movement, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit
from warroom.rules.orders.book.terrain import Ground
from warroom.rules.orders.tactics import routes

SHORTEST = INCH
"""A shorter move is not worth an order."""
LEAST_WHEEL = 20
_WHEELING = 0.7
"""The share of a move that may be spent on a wheel."""
_TRIES = ((0.75, 30), (0.6, 0), (0.8, 65), (0.75, -40), (0.3, 0), (0.7, 95))
"""Where the way is barred: shares of a move, with degrees to turn aside from what bars it."""


def step(
    state: State, body: Sequence[Unit], middle: Point, goal: Point, facing: int, setting: Setting
) -> Block | None:
    """The first unit's place after a move that takes the body's middle toward a goal."""
    ground, lead = setting.ground, body[0].block
    assert ground
    move = min([unit.stats.move for unit in body])
    others = placing.others(state, *body)
    if ground.impassable and ground.impassable_between(middle, goal):
        if len(body) > 1 and ground.impassable_between(middle, toward(middle, goal, 1.5 * move)):
            return None  # Its units cross one by one.
        route = routes.route(ground, middle, goal, lead)
        if end := _follow(body, middle, route, move, others, setting):
            return end
        goal = next((at for at in route if dist(middle, at) > 3 * INCH), goal)
    wheel, length, heading = _wheel(lead, facing), dist(middle, goal), bearing(middle, goal)
    if ground.difficult_between(middle, ahead(middle, heading, min(length, move))):
        move = move * setting.options.difficult_move // 100
    if wheel:
        radius = max([dist(middle, unit.block.at) + unit.block.width / 2 for unit in body])
        most = int(degrees(_WHEELING * move / radius))
        wheel = max(-most, min(wheel, most))
        stride = min(length, move - radians(abs(wheel)) * (radius + lead.depth / 2))
        to = _formation(body, middle, ahead(middle, heading, max(stride, 0)), wheel)
        if wheel and movement.can_move(others, body, to, setting):
            return to[0]
    if (stride := min(length, move)) < SHORTEST:
        return None
    to = _formation(body, middle, ahead(middle, heading, stride))
    if not (hindered := movement.first_hindered(others, body, to, setting)):
        return to[0]
    aside = _aside(hindered[0], hindered[2][1], heading, ground)
    for share, detour in _TRIES:
        if share * stride >= SHORTEST and (not detour or length > 3 * INCH):
            to = _formation(body, middle, ahead(middle, heading + aside * detour, share * stride))
            if not movement.first_hindered(others, body, to, setting):
                return to[0]
    return None


def _wheel(lead: Block, facing: int) -> int:
    """Degrees clockwise; 0 if too few to be worth the trouble."""
    wheel = (facing - lead.facing + 180) % 360 - 180
    return wheel if abs(wheel) >= LEAST_WHEEL else 0


def _formation(body: Sequence[Unit], middle: Point, to: Point, wheel: int = 0) -> list[Block]:
    start, end = Block(*middle, 0, 0, 0), Block(*to, wheel % 360, 0, 0)
    lead = carried(body[0].block, start, end)
    return movement.formation(body, (lead.x, lead.y), lead.facing)


def _aside(unit: Unit, other: Unit | None, heading: int, ground: Ground) -> int:
    """1 to bear right and -1 to bear left: away from a unit, or else from the table's edge."""
    facing_the_way = unit.block.placed(unit.block.at, heading)
    if other:
        return -1 if facing_the_way.offset(other.block.at)[0] > 0 else 1
    return 1 if facing_the_way.offset((ground.width // 2, ground.depth // 2))[0] > 0 else -1


def _follow(
    body: Sequence[Unit],
    middle: Point,
    route: Sequence[Point],
    move: int,
    others: Sequence[Unit],
    setting: Setting,
) -> Block | None:
    """As far along a route as one straight move goes. A brigade goes only a good way."""
    assert setting.ground
    least = SHORTEST if len(body) == 1 else move / 3
    places = [at for at in route if least <= dist(middle, at) <= move][::-1]
    for place in places:
        if not setting.ground.impassable_between(middle, place):
            to = _formation(body, middle, place)
            if not movement.first_hindered(others, body, to, setting):
                return to[0]
    return None
