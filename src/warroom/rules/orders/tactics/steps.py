"""One move toward a place: round friends, and by the fords and gaps."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import degrees, dist, radians

from warroom.engine.board import INCH, Point
from warroom.ground.measured.blocks import REMEMBERED, Block, carried
from warroom.ground.measured.geometry import ahead, bearing, centre, toward
from warroom.ground.measured.paths import Pathfinder
from warroom.rules.orders.book.house import movement, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit
from warroom.rules.orders.book.terrain import Ground

SHORTEST = INCH
"""A shorter move is not worth an order."""
LEAST_WHEEL = 20
_WHEELING = 0.7
"""The share of a move that may be spent on a wheel."""
_TRIES = ((0.75, 30), (0.6, 0), (0.8, 65), (0.75, -40), (0.3, 0), (0.7, 95))
"""Where the way is barred: shares of a move, with degrees to turn aside from what bars it."""
_ALONG_A_ROUTE = (1.25, 1, 0.75, 0.5, 0.35, 0.2)


def step(
    state: State, body: Sequence[Unit], goal: Point, facing: int, setting: Setting
) -> Block | None:
    """The first unit's place after a move that takes the body's middle toward a goal."""
    ground, lead = setting.ground, body[0].block
    assert ground
    middle = lead.at if len(body) == 1 else centre([unit.block.at for unit in body])
    move = min([unit.stats.move for unit in body])
    others = placing.others(state, *body)
    if ground.impassable and ground.impassable_between(middle, goal):
        route = _route(ground, _nearest_inch(middle), _nearest_inch(goal), lead.width, lead.depth)
        if route:
            return _follow(body, middle, route, move, others, setting)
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


def _nearest_inch(at: Point) -> Point:
    return round(at[0] / INCH) * INCH, round(at[1] / INCH) * INCH


@lru_cache(64)
def _pathfinder(ground: Ground, radius: int) -> Pathfinder:
    return Pathfinder((ground.width, ground.depth), radius, ground.impassable)


@lru_cache(REMEMBERED)
def _route(ground: Ground, start: Point, goal: Point, width: int, depth: int) -> tuple[Point, ...]:
    """By ground on which the whole line can halt or, if that is much longer, by any gap."""
    radii = (width // 2 + 20, min(width, depth) // 2)
    wide, narrow = (_pathfinder(ground, radius).route(start, goal) for radius in radii)
    if wide and (narrow is None or wide.cost < narrow.cost + 4 * width):
        return wide.points[1:]
    return narrow.points[1:] if narrow else ()


def _follow(
    body: Sequence[Unit],
    middle: Point,
    route: Sequence[Point],
    move: int,
    others: Sequence[Unit],
    setting: Setting,
) -> Block | None:
    """As far along a route as one straight move goes. A brigade goes only a good way."""
    shares = _ALONG_A_ROUTE if len(body) == 1 else _ALONG_A_ROUTE[1:4]
    for place in _places_along((middle, *route), [share * move for share in shares]):
        if SHORTEST <= dist(middle, place) <= move + movement.GRACE:
            to = _formation(body, middle, place)
            if not movement.first_hindered(others, body, to, setting):
                return to[0]
    return None


def _places_along(route: Sequence[Point], lengths: Sequence[float]) -> Iterator[Point]:
    for length in lengths:
        left = length
        for start, end in pairwise(route):
            if left <= (leg := dist(start, end)):
                yield toward(start, end, left - 1)
                break
            left -= leg
        else:
            yield route[-1]
