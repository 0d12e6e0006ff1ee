"""Brigades: friendly units in base contact, which take an order together."""

from collections.abc import Sequence

from warroom.engine.seats import Side
from warroom.ground.measured.blocks import chains
from warroom.rules.orders.book.state import State, Unit


def brigades(units: Sequence[Unit]) -> list[list[Unit]]:
    """Source (Multiple Unit Orders): friendly units in base contact are a brigade.

    A unit that stands alone is given as a brigade of one.
    """
    if len(units) < 2:
        return [[unit] for unit in units]
    return [[units[place] for place in chain] for chain in chains([u.block for u in units])]


def in_one_piece(units: Sequence[Unit]) -> bool:
    """Ruling: any connected part of a brigade may be ordered by itself."""
    return len(brigades(units)) == 1


def least_intelligent(units: Sequence[Unit]) -> Unit:
    """Source (Multiple Unit Orders): a brigade tests on the lowest Intelligence among its units."""
    return units[0] if len(units) == 1 else min(units, key=lambda unit: unit.stats.intelligence)


def standing_brigades(state: State, side: Side) -> list[list[Unit]]:
    """Ruling: a unit in combat takes no orders, so it belongs to no brigade and links no chain."""
    return [each for each in brigades([u for u in state.army(side) if u.free]) if len(each) > 1]
