"""Units and characters as counters, and the areas that are marked about them."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.picture import Area, Counter, Marking, Symbol
from warroom.engine.seats import Seen
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import ahead
from warroom.rules.orders.book.house import effects
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Status, Unit
from warroom.rules.orders.scenario.stock import Rank
from warroom.text.wording import counted

FIGURE = 280
"""The diameter of a character's counter."""
_HEAVY_SAVE, _USUAL_ATTACKS = 4, 3
_SYMBOLS = {Rank.LORD: Symbol.LEADER, Rank.HERO: Symbol.HERO, Rank.WIZARD: Symbol.MAGE}


def _symbol(unit: Unit) -> Symbol:
    """Its arm, made more exact by its figures."""
    stats, heavy = unit.base, unit.base.save <= _HEAVY_SAVE
    if unit.symbol is Symbol.HORSE and (heavy or stats.range):
        return Symbol.HORSE_ARCHERS if stats.range else Symbol.HEAVY_HORSE
    if unit.symbol is Symbol.FOOT and heavy:
        return Symbol.HEAVY_FOOT
    if unit.symbol is Symbol.FOOT and stats.attacks != _USUAL_ATTACKS:
        return Symbol.AXES if stats.attacks > _USUAL_ATTACKS else Symbol.LEVY
    return unit.symbol


def condition(unit: Unit) -> tuple[str, ...]:
    """The most pressing first."""
    if not unit.stands:
        return (unit.absence,)
    tags = {
        "in combat": unit.contacts,
        unit.status.value: unit.status is not Status.READY,
        counted(unit.hits, "hit"): unit.hits,
        "warded": unit.warded,
        f"had {counted(unit.orders, 'order')}": unit.orders and unit.status is Status.READY,
        "stupid": unit.base.stupid,
    }
    return tuple(tag for tag, holds in tags.items() if holds)


@lru_cache(maxsize=4096)
def of_unit(unit: Unit, group: str, mapped: bool, most_orders: int) -> Counter:
    block, shown = unit.block, mapped and unit.stands > 0
    return Counter(
        unit.id,
        unit.name,
        unit.side,
        Seen.ALL,
        _symbol(unit),
        at=block.at if shown else None,
        facing=block.facing if shown else None,
        strength=unit.stands,
        full=unit.full,
        tags=condition(unit),
        spent=unit.status is not Status.READY or unit.orders >= most_orders,
        group=group,
        base=(block.width, block.depth),
        stands=max(unit.stands, 1),
    )


@lru_cache(maxsize=1024)
def of_character(
    character: Character, mapped: bool, spent: bool = False, unit: str = ""
) -> Counter:
    """Its strength is the orders that it has left. `unit` is the id of the one it has joined."""
    tags = {"general": character.general, f"with {unit}": unit}
    return Counter(
        character.id,
        character.name,
        character.side,
        Seen.ALL,
        _SYMBOLS[character.rank],
        at=character.at if mapped and character.alive else None,
        strength=character.orders,
        full=character.allowance,
        tags=tuple(tag for tag, holds in tags.items() if holds)
        if character.alive
        else (character.fate,),
        spent=spent,
        base=(FIGURE, 0),
        joined=bool(unit),
    )


def ghost(unit: Unit, block: Block) -> Counter:
    return replace(of_unit(unit, "", True, 1), at=block.at, facing=block.facing, spent=False)


def path(start: Point, end: Point, label: str, marking: Marking = Marking.PATH) -> Area:
    return Area(marking, label, Seen.ALL, (start, end))


def command_range(character: Character, at: Point | None = None) -> Area:
    """It has no label, which would be drawn on the ring, far from the character."""
    points = (at or character.at,)
    return Area(Marking.COMMAND, "", Seen.ALL, points, character.range, character.side)


def reach(unit: Unit) -> Area:
    """The ground that a move without a wheel could cover."""
    block, length = unit.block, unit.stats.move
    points = (
        ahead(corner, block.facing + 90 * (quarter - 1) + step, length)
        for quarter, corner in enumerate(block.corners())
        for step in range(0, 91, 15)
    )
    return Area(Marking.REACH, "", Seen.ALL, tuple(points), side=unit.side)


def field_of_fire(unit: Unit, setting: Setting) -> Area:
    block, length = unit.block, unit.stats.range
    left, right, *_ = block.corners()
    points = (
        left,
        *(ahead(left, block.facing + step, length) for step in range(-45, 1, 15)),
        *(ahead(right, block.facing + step, length) for step in range(0, 46, 15)),
        right,
    )
    return Area(Marking.RANGE, setting.told(length), Seen.ALL, points, side=unit.side)


def threats(
    state: State, body: Sequence[Unit], setting: Setting
) -> tuple[tuple[str, ...], tuple[Area, ...]]:
    """The ids of the enemies that some units can attack, and the ground that they threaten."""
    foes = state.army(1 - body[0].side)
    if setting.ground is None:
        return tuple(foe.id for foe in foes), ()
    near = {foe.id for unit in body for _, foe in effects.attacks(state, unit, setting)}
    fire = (field_of_fire(unit, setting) for unit in body if unit.base.range)
    return tuple(foe.id for foe in foes if foe.id in near), (reach(body[0]), *fire)
