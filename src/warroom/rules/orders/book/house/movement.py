"""Moving and falling back.

A body of units goes straight to its new place, wheeling as it goes. Each unit can file through a
gap as wide as it is deep, and needs room for its whole line where it halts.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, starmap
from math import cos, hypot, radians, sin

from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.ground.measured.blocks import (
    SLACK,
    Block,
    carried,
    overlapping,
    passes_within,
    room,
    travel,
    within,
)
from warroom.ground.measured.geometry import ahead, bearing, between
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.house import characters, placing
from warroom.rules.orders.book.house.placing import Obstacle
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Order, State, Unit

GRACE = 3
"""A move may be this much too long, which is the rounding of its corners."""
_SHORTER = (1, 0.85, 0.7, 0.55, 0.4, 0.25, 0.1)
_TOO_FAR, _TOO_CLOSE = ("too far", None), "too close"


def allowance(unit: Unit, to: Point, setting: Setting) -> int:
    """House: a move that starts in difficult ground, or enters it, is halved."""
    assert setting.ground
    if setting.ground.difficult_between(unit.block.at, to):
        return unit.stats.move * setting.options.difficult_move // 100
    return unit.stats.move


def formation(body: Sequence[Unit], to: Point, facing: int) -> list[Block]:
    """Ruling: a brigade moves as a body, taking its first unit to that place and facing."""
    lead = body[0].block
    there = lead.placed(to, facing)
    return [there, *[carried(unit.block, lead, there) for unit in body[1:]]]


def destination(state: State, order: Order) -> list[Block]:
    """Where each of the units would stand after a move."""
    assert order.to is not None and order.facing is not None
    return formation(state.these(order.units), order.to, order.facing)


def longest(body: Sequence[Unit], to: Sequence[Block]) -> int:
    """House: a move is as long as that of the corner that goes farthest."""
    return max([travel(unit.block, block) for unit, block in zip(body, to, strict=True)])


def nearby(units: Sequence[Unit], unit: Unit, length: float) -> list[Unit]:
    """Those that a move of that length could bring a unit up against."""
    x, y, length = unit.block.x, unit.block.y, length + (unit.block.width + unit.block.depth) / 2
    return [
        u for u in units if hypot((b := u.block).x - x, b.y - y) <= length + (b.width + b.depth) / 2
    ]


def obstacle(unit: Unit, to: Block, others: Sequence[Unit], setting: Setting) -> Obstacle | None:
    """House: a move is in reach, ends with room, and crosses no unit or impassable ground."""
    ground, block = setting.ground, unit.block
    assert ground
    start, end = (block.x, block.y), (to.x, to.y)
    if travel(block, to) > allowance(unit, end, setting) + GRACE:
        return _TOO_FAR
    if found := placing.in_the_place(to, others, ground):
        return found
    if ground.impassable_between(start, end):
        return "would cross impassable ground", None
    lane = min(to.width, to.depth) / 2 - 2 * SLACK
    for other in others:
        if passes_within(start, end, other.block, lane):
            return "would pass through", other
    return None


def hindrance(unit: Unit, to: Block, found: Obstacle | None, setting: Setting) -> str:
    """The obstacle to a move, in words to follow the unit's name."""
    if found is _TOO_FAR:
        most = allowance(unit, to.at, setting)
        wheel = " with the wheel" if to.facing != unit.block.facing else ""
        slowed = " in difficult ground" if most < unit.stats.move else ""
        needs, has = setting.told(travel(unit.block, to)), setting.told(most)
        return f"would have to go {needs}{wheel}, and can move only {has}{slowed}"
    if found and found[0] == _TOO_CLOSE:
        away = setting.told(setting.keep_away)
        return f"would halt within {away} of {found[1]}. Only a charge may do that"
    return placing.phrased(found)


def first_hindered(
    others: Sequence[Unit], body: Sequence[Unit], to: Sequence[Block], setting: Setting
) -> tuple[Unit, Block, Obstacle] | None:
    """House: only a charge ends close to an enemy. The first unit that cannot make its move."""
    for unit, block in zip(body, to, strict=True):
        near = placing.around(others, unit.block, block, setting.keep_away)
        if found := obstacle(unit, block, near, setting):
            return unit, block, found
        for foe in near:
            if foe.side != unit.side and within(block, foe.block, setting.keep_away - 1):
                return unit, block, (_TOO_CLOSE, foe)
    return None


def _too_tight(body: Sequence[Unit], to: Sequence[Block]) -> bool:
    wheels = to[0].facing != body[0].block.facing
    return wheels and any(starmap(overlapping, combinations(to, 2)))


def can_move(
    others: Sequence[Unit], body: Sequence[Unit], to: Sequence[Block], setting: Setting
) -> bool:
    """Whether there is no `objection`, among these other units. It words nothing."""
    return not (first_hindered(others, body, to, setting) or _too_tight(body, to))


def objection(state: State, body: Sequence[Unit], to: Sequence[Block], setting: Setting) -> str:
    """Why a move is refused; empty if it is not."""
    if hindered := first_hindered(placing.others(state, *body), body, to, setting):
        return f"{hindered[0]} {hindrance(*hindered, setting)}."
    return "The brigade is packed too tightly to wheel." if _too_tight(body, to) else ""


def farthest(
    state: State, body: Sequence[Unit], to: Point, facing: int, setting: Setting
) -> Block | None:
    """The first unit's place after as much of a move as the body can make, if it can make any."""
    lead = body[0].block
    wheel = (facing - lead.facing + 180) % 360 - 180

    def part(share: float) -> list[Block]:
        return formation(body, between(lead.at, to, share), lead.facing + int(wheel * share))

    most = 1.0
    blocks = part(most)
    for _ in range(3):  # The cost of a wheel is not in proportion, so the share is closed in on.
        fits = 1.0
        for unit, block in zip(body, blocks, strict=True):
            fits = min(fits, (unit.stats.move + GRACE) / (travel(unit.block, block) or 1))
        if fits >= 1:
            break
        most *= fits * (0.99 if wheel else 0.9985)
        blocks = part(most)
    others = placing.others(state, *body)
    for share in _shares(setting.options.difficult_move):
        if share != 1:
            blocks = part(most * share)
        if blocks[0] == lead:
            break
        if can_move(others, body, blocks, setting):
            return blocks[0]
    return None


@cache
def _shares(difficult_move: int) -> list[float]:
    """The parts of a move that are worth trying, the longest first."""
    return sorted({*_SHORTER, difficult_move / 100}, reverse=True)


def move(
    state: State, body: Sequence[Unit], to: Sequence[Block], setting: Setting, table: Table
) -> State:
    table.tell(facts.Moved(body, to, setting))
    for unit, block in zip(body, to, strict=True):
        state = placing.shift(state, unit, block)
    for unit, block in zip(body, to, strict=True):
        state = characters.overrun(state, unit, block, setting, table)
    return state


def evasion(unit: Unit, setting: Setting) -> int:
    """Ruling: a unit falls back half a move from a close or charging enemy."""
    return unit.stats.move * setting.options.evade_move // 100


def evaded(unit: Unit, to: Block | None, setting: Setting) -> int:
    """How far it fell back; without a map, the whole way."""
    return travel(unit.block, to) if to else evasion(unit, setting)


def retreat(
    state: State, unit: Unit, heading: int | None, length: int, setting: Setting
) -> tuple[Block, bool]:
    """Where a unit halts that falls straight back without turning, and whether it had the room."""
    ground, block = setting.ground, unit.block
    assert ground
    if heading is None:
        return block, False
    shift = length * sin(radians(heading)), -length * cos(radians(heading))
    end = block.placed(ahead(block.at, heading, length), block.facing)
    near = placing.around(placing.others(state, unit), block, end, 2 * setting.keep_away)
    margins = [(u.block, 0 if u.side == unit.side else setting.keep_away) for u in near]
    most = length * min([room(block, shift, other, by) for other, by in margins], default=1.0)
    steps = max(int(2 * most / min(block.width, block.depth)), 1)
    if ground.is_open(block, end):
        steps = 1
    for step in range(1, steps + 1):
        further = block.placed(ahead(unit.block.at, heading, most * step / steps), block.facing)
        if not ground.holds(further) or ground.impassable_under(further):
            return _if_clear(unit, block, near), False
        block = further
    halted = _if_clear(unit, block, near)
    return halted, halted is block and most >= length - GRACE


def _if_clear(unit: Unit, block: Block, near: Sequence[Unit]) -> Block:
    """Rounding can push a unit that slides along another into it."""
    return unit.block if any(overlapping(block, other.block) for other in near) else block


def way_out(state: State, unit: Unit, setting: Setting) -> Block:
    """House: a unit that falls back on its own goes directly away from the nearest enemy."""
    at = unit.block.at
    foe = min(state.army(1 - unit.side), key=lambda each: each.block.distance(at))
    heading = bearing(foe.block.nearest(at), at)
    return retreat(state, unit, heading, evasion(unit, setting), setting)[0]


def give_ground(state: State, unit: Unit, to: Block, setting: Setting, table: Table) -> State:
    return characters.overrun(placing.put(state, unit, to), unit, to, setting, table)
