"""Brigades: friendly units in base contact, which take an order together."""

from collections.abc import Sequence

from warroom.ground.measured.blocks import chains
from warroom.rules.orders.book.state import Unit


def brigades(units: Sequence[Unit]) -> list[list[Unit]]:
    """Any chain of friendly units in base contact is a brigade. A unit alone is given as one."""
    return [[units[place] for place in chain] for chain in chains([u.block for u in units])]


def in_one_piece(units: Sequence[Unit]) -> bool:
    """Any connected part of a brigade may be ordered by itself."""
    return len(brigades(units)) == 1


def dullest(units: Sequence[Unit]) -> Unit:
    """A brigade tests on the lowest Intelligence among its units."""
    return min(units, key=lambda unit: unit.stats.intelligence)
