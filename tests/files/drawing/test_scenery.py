import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from shapely import LineString, Point, Polygon, unary_union

from tests.files.drawing.test_maps import TABLE, TERRAINS, parts
from warroom.engine.board import INCH, Board, Layout, Patch
from warroom.files import drawing
from warroom.files.drawing import geometry

CELLS = [layout for layout in Layout if not layout.measure]


def drawn(*rows, layout=Layout.SQUARES):
    return drawing.draw(Board(layout, (len(rows[0]), len(rows)), TERRAINS, rows))


def pieces(svg, name):
    """The points of each piece of a path that is written with absolute points."""
    written = parts(svg, name)[0].get("d").split("M")[1:]
    return [
        [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+) ([-\d.]+)", p)] for p in written
    ]


def middle(cell, layout=Layout.SQUARES):
    at = geometry.centre(layout, cell)
    return Point(at.real, at.imag)


def test_a_river_is_one_water_across_corners_fords_and_bridges_and_runs_off_the_board():
    svg = drawn("....=...", "~...=...", ".~-~=~~.", "....=..~", "....=...")
    (river,) = pieces(svg, "shoal")
    assert Polygon(river).contains(middle((4, 2)))
    assert min(x for x, _ in river) < 0 and max(x for x, _ in river) > 8 * 40
    assert parts(svg, "bridge")[0].get("d").startswith("M180 100")


def test_a_road_along_a_bank_has_no_bridge():
    assert parts(drawn(".....", "~~~~~", "=====", "....."), "bridge")[0].get("d") == ""


@pytest.mark.parametrize("layout", CELLS)
def test_a_road_is_unbroken_from_one_edge_to_the_other(layout):
    svg = drawn("......", "===...", "..=...", "..====", "......", layout=layout)
    road = unary_union([LineString(each).buffer(1) for each in pieces_of_road(svg)])
    assert road.geom_type == "Polygon"
    assert all(road.contains(middle(cell, layout)) for cell in ((0, 1), (2, 2), (5, 3)))


def pieces_of_road(svg):
    relative = re.findall(r"M[^M]*", parts(svg, "road-top")[0].get("d"))
    for points, written in zip(pieces(svg, "road-top"), relative, strict=True):
        (x, y), (across, down) = points[:2]
        yield [(x, y), (x + across, y + down)] if "l" in written else points


@pytest.mark.parametrize("layout", CELLS)
def test_a_curved_shore_keeps_the_middle_of_every_cell_on_its_own_side(layout):
    rows = (".......", ".~~....", "..~~.~.", ".~~~...", ".......")
    waters = [Polygon(each) for each in pieces(drawn(*rows, layout=layout), "shoal")]
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            wet = any(each.contains(middle((column, row), layout)) for each in waters)
            assert wet == (mark == "~")


def test_a_hill_has_contours_and_is_darker_away_from_the_light():
    svg = drawn("....", ".^^.", "....")
    assert len(parts(svg, "contour")) == 3
    assert parts(svg, "dark-side") and parts(svg, "light-side")


def test_roads_that_cross_on_a_table_have_their_edges_under_both():
    across = ((0, INCH), (9 * INCH, INCH), (9 * INCH, 2 * INCH), (0, 2 * INCH))
    roads = Patch("=", across), Patch("=", tuple(corner[::-1] for corner in across))
    drawing_of = ElementTree.fromstring(drawing.draw(replace(TABLE, patches=roads)))
    order = [each.get("class") for each in drawing_of.iter()]
    assert [each for each in order if each in ("road-edge", "worn")] == [
        "road-edge",
        "worn",
        "worn",
    ]


def test_the_trees_on_a_table_stand_within_their_wood():
    corners = ((INCH, INCH), (9 * INCH, INCH), (INCH, 9 * INCH))
    svg = drawing.draw(replace(TABLE, patches=(Patch("T", corners),)))
    trunks = [Point(each[0]) for each in pieces(svg, "under")]
    assert len(trunks) > 30
    assert all(Polygon([(40, 40), (360, 40), (40, 360)]).covers(each) for each in trunks)
