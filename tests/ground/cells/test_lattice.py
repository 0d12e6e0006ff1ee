"""Distance and arcs are held to plain geometry on the centres of the cells as they are drawn."""

from math import atan2, degrees, dist, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.engine.board import Layout
from warroom.ground.cells.lattice import Lattice

LATTICES = [Lattice(layout) for layout in Layout if not layout.measure]
cells = st.tuples(st.integers(0, 14), st.integers(0, 14))
every_lattice = pytest.mark.parametrize("lattice", LATTICES, ids=lambda each: each.layout.value)


def centre(lattice, cell):
    """Neighbouring hexes are 1 apart."""
    (column, row), name = cell, lattice.layout.value
    shifted = "odd" in name
    if "rows" in name:
        return column + (row % 2 == shifted) / 2, row * sqrt(3) / 2
    return (column * sqrt(3) / 2, row + (column % 2 == shifted) / 2) if lattice.hexes else cell


def off_facing(lattice, start, facing, end):
    (x, y), (to_x, to_y) = centre(lattice, start), centre(lattice, end)
    return abs((degrees(atan2(to_x - x, y - to_y)) - lattice.degrees(facing) + 180) % 360 - 180)


@every_lattice
@given(cell=cells)
def test_each_neighbour_lies_dead_ahead_of_its_facing(lattice, cell):
    for facing, beside in enumerate(lattice.neighbours(cell)):
        assert off_facing(lattice, cell, facing, beside) == pytest.approx(0, abs=1e-6)
        assert dist(centre(lattice, cell), centre(lattice, beside)) < 1.5
        assert lattice.distance(cell, beside) == 1
        assert lattice.facing_at(lattice.degrees(facing) + 10) == facing


@every_lattice
@given(a=cells, b=cells, c=cells)
def test_distance_is_symmetric_and_no_detour_saves_more_than_one_rounded_diagonal(lattice, a, b, c):
    assert lattice.distance(a, b) == lattice.distance(b, a)
    assert (lattice.distance(a, b) == 0) == (a == b)
    slack = not lattice.hexes
    assert lattice.distance(a, c) <= lattice.distance(a, b) + lattice.distance(b, c) + slack
    assert lattice.remoteness(a, b) == round(dist(centre(lattice, a), centre(lattice, b)) ** 2)


@every_lattice
@given(start=cells, end=cells)
def test_an_arc_is_one_step_either_side_edges_included(lattice, start, end):
    half = 60 if lattice.hexes else 45
    for facing in lattice.facings:
        within = start != end and off_facing(lattice, start, facing, end) <= half + 1e-6
        assert lattice.in_arc(start, facing, end) == within
    if start != end:
        assert off_facing(lattice, start, lattice.bearing(start, end), end) <= half / 2 + 1e-6


@every_lattice
@given(start=cells, end=cells)
def test_a_line_is_unbroken_and_the_same_from_either_end(lattice, start, end):
    lines = lattice.lines(start, end)
    assert sorted(lines) == sorted(line[::-1] for line in lattice.lines(end, start))
    for line in lines if start != end else ():
        for here, there in zip([start, *line], [*line, end], strict=True):
            assert there in lattice.neighbours(here)
