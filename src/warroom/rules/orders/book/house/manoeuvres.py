"""Moves that are named by their purpose rather than by a place."""

from collections.abc import Iterator, Sequence
from math import dist

from warroom.engine.board import INCH, Point
from warroom.ground.measured.blocks import Block, Edge, carried, formed_up, travel
from warroom.ground.measured.geometry import ahead, bearing, centre, turn
from warroom.rules.orders.book.house import movement, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit

_DETOURS = (0, 35, -35, 70, -70, 100, -100)
_WORTH_A_WHEEL = 25


def places_beside(body: Sequence[Unit], friend: Unit) -> Iterator[Block]:
    """The first unit's places at which either end of the body stands against a friend."""
    lead = body[0].block
    ends = sorted((unit.block for unit in body), key=lambda block: lead.offset(block.at)[0])
    for edge, end in ((Edge.RIGHT, ends[0]), (Edge.LEFT, ends[-1]), (Edge.REAR, lead)):
        yield carried(lead, end, formed_up(end, friend.block, edge))


def form_up(state: State, body: Sequence[Unit], friend: Unit, setting: Setting) -> Block | None:
    """On the nearer flank of a friend, or else behind it."""
    right, left, rear = places_beside(body, friend)
    others = placing.others(state, *body)
    for place in (*sorted((right, left), key=lambda each: travel(body[0].block, each)), rear):
        blocks = movement.formation(body, place.at, place.facing)
        if friend not in body and movement.can_move(others, body, blocks, setting):
            return place
    return None


def advance_on(state: State, body: Sequence[Unit], foe: Unit, setting: Setting) -> Block | None:
    return advance(state, body, foe.block.at, setting, short=2 * INCH + setting.keep_away)


def advance(
    state: State, body: Sequence[Unit], goal: Point, setting: Setting, short: int = 0
) -> Block | None:
    """As far toward a place as one move goes, wheeling to face it and going round what is between.

    It aims to halt `short` of the place.
    """
    lead, middle = body[0].block, centre([unit.block.at for unit in body])
    heading, length = bearing(middle, goal), max(dist(middle, goal) - short, 0)
    facing = (
        heading if turn(lead.facing, heading) > _WORTH_A_WHEEL * len(body) ** 0.5 else lead.facing
    )
    stride = min(length, *[unit.stats.move for unit in body])
    pivot = lead.placed(middle, lead.facing)
    best, gained = None, INCH / 2
    for detour in _DETOURS:
        for way in dict.fromkeys((facing, lead.facing)):
            to = carried(lead, pivot, lead.placed(ahead(middle, heading + detour, stride), way))
            if not (end := movement.farthest(state, body, to.at, way, setting)):
                continue
            gone = dist(middle, carried(pivot, lead, end).at)
            turned = turn(lead.facing, heading) - turn(end.facing, heading)
            worth = gone * (1 - abs(detour) / 130) + turned * INCH / 15
            if worth > gained:
                best, gained = end, worth
            if gained > stride * 0.45:
                return best
    return best
