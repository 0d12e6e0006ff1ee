"""Where a unit may stand, and what follows from putting it there."""

from collections.abc import Iterable, Mapping
from math import hypot

from msgspec.structs import replace

from warroom.ground.measured.blocks import Block, Edge, abutting, edge_met, overlapping
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.orders.book.state import Contact, State, Unit
from warroom.rules.orders.book.terrain import Ground

Meeting = tuple[Edge, Edge]
"""A unit's own edge, and its foe's."""


Obstacle = tuple[str, Unit | None]
"""What is in a unit's way: words to follow its name, and the other unit that they end with."""


def phrased(obstacle: Obstacle | None) -> str:
    return " ".join([str(part) for part in obstacle or () if part])


def no_room(block: Block, others: Iterable[Unit], ground: Ground) -> str:
    """Why a unit cannot stand there, to follow its name; empty if it can."""
    return phrased(in_the_place(block, others, ground))


def in_the_place(block: Block, others: Iterable[Unit], ground: Ground) -> Obstacle | None:
    """House: a unit stands on the table, clear of impassable ground and of other units."""
    if not ground.holds(block):
        return "would stand off the table", None
    if ground.impassable_under(block):
        return "would stand on impassable ground", None
    for other in others:
        if overlapping(block, other.block):
            return "would overlap", other
    return None


def around(units: Iterable[Unit], block: Block, to: Block, margin: int = 0) -> list[Unit]:
    """Those on the field that a block might come within a margin of, going straight to a place."""
    x, y = block.x + to.x, block.y + to.y
    far = hypot(block.width, block.depth) + 2 * margin + 4
    across, down = abs(block.x - to.x) + far, abs(block.y - to.y) + far
    return [
        unit
        for unit in units
        if abs(2 * (b := unit.block).x - x) <= across + (size := b.width + b.depth)
        and abs(2 * b.y - y) <= down + size
        and unit.stands
    ]


def others(state: State, *units: Unit) -> list[Unit]:
    """Every unit on the field except these."""
    left_out = {unit.index for unit in units}
    return [unit for unit in state.units if unit.stands and unit.index not in left_out]


def shift(state: State, unit: Unit, block: Block) -> State:
    """Moves a unit, and the characters that have joined it, leaving its contacts as they are."""
    state, escort = state.with_units(replace(unit, block=block)), state.escort(unit)
    for place, character in enumerate(escort, 1):  # They stand along its rear edge.
        at = block.point(block.width * (place / (len(escort) + 1) - 0.5), 2 - block.depth / 2)
        state = state.with_character(replace(character, at=at))
    return state


def put(state: State, unit: Unit, block: Block) -> State:
    """Moves a unit and measures its contacts afresh. Corner to corner is not contact."""
    met = {
        foe.index: (edge_met(block, foe.block), edge_met(foe.block, block))
        for foe in around(state.units, block, block, TOUCH)
        if foe.side != unit.side and abutting(block, foe.block)
    }
    return engage(shift(state, unit, block), unit.index, met)


def engage(state: State, index: int, met: Mapping[int, Meeting]) -> State:
    """Puts a unit in contact with these foes and no others."""
    unit = state.units[index]
    if not met and not unit.contacts:
        return state
    changed = [replace(unit, contacts=tuple(Contact(foe, met[foe][0]) for foe in met))]
    for foe in state.these({*met, *(contact.foe for contact in unit.contacts)}):
        kept = [contact for contact in foe.contacts if contact.foe != index]
        if foe.index in met:
            kept.append(Contact(index, met[foe.index][1]))
        changed.append(replace(foe, contacts=tuple(kept)))
    return state.with_units(*changed)


def meetings(state: State, unit: Unit) -> dict[int, Meeting]:
    """A unit's contacts, as `engage` takes them."""
    return {
        own.foe: (own.edge, theirs.edge)
        for own in unit.contacts
        for theirs in state.units[own.foe].contacts
        if theirs.foe == unit.index
    }
