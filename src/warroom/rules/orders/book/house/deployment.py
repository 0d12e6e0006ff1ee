"""Set-up: each army stands in a zone along its own edge of the table."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.blocks import HAIR, Block
from warroom.ground.measured.geometry import centre
from warroom.rules.orders.book.house import placing
from warroom.rules.orders.book.state import Character, State, Unit
from warroom.rules.orders.book.terrain import Ground

FACINGS = (0, 180)
BRIGADE_SIZE = 4
INTERVAL = INCH
"""The gap left between brigades, and between lines."""


def entry_of(unit: Unit) -> Path:
    """Where the scenario states a unit."""
    return "sides", unit.side, "units", int(unit.id[1:]) - 1


def objection(state: State, body: Sequence[Unit], to: Sequence[Block], ground: Ground) -> str:
    """Why these units cannot deploy there; empty if they can."""
    rest = placing.others(state, *body)
    for unit, block in zip(body, to, strict=True):
        if not block.inside(*ground.zone(unit.side)):
            return f"{unit} would stand outside the deployment zone."
        if why := placing.no_room(block, rest, ground):
            return f"{unit} {why}."
    return ""


def draw_up(state: State, loose: Sequence[Unit], ground: Ground) -> State:
    """House: units deploy in lines from left to right, with neighbours of a kind in brigades."""
    standing, drawn = placing.others(state, *loose), []
    for side in SIDES:
        for unit, block in _lines([unit for unit in loose if unit.side == side], side, ground):
            if (found := nearest_room(block, side, standing, ground)) is None:
                advice = "Widen the table, lower `armies_apart`, or place units with `at`."
                message = f"There is no room for {unit} in the deployment zone. {advice}"
                raise BadInput([Problem(message, entry_of(unit))])
            drawn.append(replace(unit, block=found))
            standing.append(drawn[-1])
    return state.with_units(*drawn)


def nearest_room(block: Block, side: Side, units: Sequence[Unit], ground: Ground) -> Block | None:
    """The free place in a side's zone that is nearest to this one."""
    zone = left, top, right, bottom = ground.zone(side)
    if block.inside(*zone) and not placing.no_room(block, units, ground):
        return block
    step = max(INCH // 2, ground.width // 150)
    grid = [(x, y) for x in range(left, right, step) for y in range(top, bottom, step)]
    for at in sorted(grid, key=lambda at: dist(at, block.at)):
        moved = block.placed(at, block.facing)
        if moved.inside(*zone) and not placing.no_room(moved, units, ground):
            return moved
    return None


def _brigades(units: Sequence[Unit], widest: int) -> Iterator[list[Unit]]:
    for _, kind in groupby(units, lambda u: (u.base.move, bool(u.base.range), u.base.stupid)):
        brigade: list[Unit] = []
        for unit in kind:
            if brigade and (len(brigade) == BRIGADE_SIZE or _frontage([*brigade, unit]) > widest):
                yield brigade
                brigade = []
            brigade.append(unit)
        yield brigade


def _frontage(brigade: Sequence[Unit]) -> int:
    return sum(unit.block.width + HAIR for unit in brigade) + INTERVAL


def _lines(units: Sequence[Unit], side: Side, ground: Ground) -> Iterator[tuple[Unit, Block]]:
    lines: list[list[list[Unit]]] = []
    for brigade in _brigades(units, ground.width):
        if not lines or sum(map(_frontage, [*lines[-1], brigade])) > ground.width:
            lines.append([])
        lines[-1].append(brigade)
    _, top, _, bottom = ground.zone(side)
    front, back = Block(ground.width // 2, bottom if side else top, FACINGS[side], 0, 0), 1
    for line in lines:
        left = (INTERVAL - sum(map(_frontage, line))) // 2
        for brigade in line:
            for unit in brigade:
                block = unit.block
                at = front.point(left + block.width // 2, -back - block.depth // 2)
                yield unit, block.placed(at, FACINGS[side])
                left += block.width + HAIR
            left += INTERVAL
        back += max(unit.block.depth for brigade in line for unit in brigade) + INTERVAL


def post(state: State, idle: Sequence[Character], ground: Ground) -> State:
    """House: characters start behind their army, with the general nearest its middle."""
    for side in SIDES:
        army = sorted(state.army(side), key=lambda unit: unit.block.x, reverse=bool(side))
        own = [each for each in idle if each.side == side and each.joined is None]
        wings = [each for each in own if not each.general]
        half = len(wings) // 2
        own = [*wings[:half], *(each for each in own if each.general), *wings[half:]]
        for place, character in enumerate(own):
            first = place * len(army) // len(own)
            share = army[first : max((place + 1) * len(army) // len(own), first + 1)]
            at = behind(share, 2 * INCH + (len(own) > len(army)) * place * INCH, ground)
            state = state.with_character(replace(character, at=at))
    return state


def behind(units: Sequence[Unit], length: int, ground: Ground) -> Point:
    """A place to the rear of some units, or at the first of them if that ground is impassable."""
    at = ground.nearest(centre([u.block.point(0, -length - u.block.depth / 2) for u in units]))
    return units[0].block.at if ground.impassable_between(at, at) else at
