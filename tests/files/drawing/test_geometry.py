from itertools import product
from random import Random

import pytest
from shapely import Point, Polygon

from warroom.engine.board import Layout
from warroom.files.drawing import geometry

CELLS = [layout for layout in Layout if not layout.measure]


def plain(places):
    return [(place.real, place.imag) for place in places]


@pytest.mark.parametrize("layout", CELLS)
@pytest.mark.parametrize("seed", range(5))
def test_an_outline_encloses_its_cells_and_no_others(layout, seed):
    rng, board = Random(seed), [*product(range(9), range(7))]
    chosen = {cell for cell in board if rng.random() < 0.55}
    loops = [Polygon(plain(loop)) for loop in geometry.outlines(layout, sorted(chosen))]
    for cell in board:
        middle = Point(plain([geometry.centre(layout, cell)]))
        assert sum(loop.contains(middle) for loop in loops) % 2 == (cell in chosen)


@pytest.mark.parametrize("layout", CELLS)
def test_cells_fill_the_board_without_overlapping(layout):
    whole = [*product(range(5), range(4))]
    (edge,) = geometry.outlines(layout, whole)
    one = Polygon(plain(geometry.corners(layout))).area
    corner = geometry.extent(layout, (5, 4))
    assert Polygon(plain(edge)).area == pytest.approx(20 * one)
    assert Polygon(plain(edge)).bounds == (0, 0, corner.real, corner.imag)


@pytest.mark.parametrize(
    ("layout", "second", "shift"),
    [
        (Layout.HEXES_ODD_ROWS, (0, 1), 21 + 36j),
        (Layout.HEXES_EVEN_ROWS, (0, 1), -21 + 36j),
        (Layout.HEXES_ODD_COLUMNS, (1, 0), 36 + 21j),
        (Layout.HEXES_EVEN_COLUMNS, (1, 0), 36 - 21j),
    ],
)
def test_the_lines_that_a_layout_names_are_shifted_by_half_a_hex(layout, second, shift):
    assert geometry.centre(layout, second) - geometry.centre(layout, (0, 0)) == shift


def test_a_block_of_squares_is_written_as_one_rectangle():
    loops = geometry.outlines(Layout.SQUARES, product(range(1, 4), range(2)))
    assert geometry.cells_path(loops) == "M40 0h120v80h-120z"
