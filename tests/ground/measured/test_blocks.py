"""Shapely is the oracle for the arithmetic of rectangles."""

from math import pi
from random import Random

import pytest
from shapely import LineString, Point, Polygon, affinity, box

from warroom.ground.measured import blocks
from warroom.ground.measured.blocks import HAIR, SLACK, Block, Edge
from warroom.ground.measured.geometry import TOUCH, Shape

LINE = Block(0, 0, 0, 1200, 200)


def polygon(block):
    upright = box(-block.width / 2, -block.depth / 2, block.width / 2, block.depth / 2)
    return affinity.translate(affinity.rotate(upright, block.facing), block.x, block.y)


def any_block(rng, spread=1000):
    facing = rng.choice([0, 90, 180, rng.randrange(360), rng.randrange(360)])
    x, y = rng.randint(-spread, spread), rng.randint(-spread, spread)
    return Block(x, y, facing, rng.randint(100, 1500), rng.randint(100, 600))


def pairs(count=400):
    rng = Random(7)
    return [(any_block(rng), any_block(rng), rng) for _ in range(count)]


def test_the_gap_between_blocks_is_the_distance_between_their_rectangles():
    for a, b, _ in pairs():
        true = polygon(a).distance(polygon(b))
        assert blocks.gap(a, b) == pytest.approx(true, abs=1.5)
        assert blocks.within(a, b, 300) == (blocks.gap(a, b) <= 300)
        assert a.distance(b.at) == pytest.approx(polygon(a).distance(Point(b.at)), abs=0.51)


def test_blocks_overlap_when_they_share_more_than_a_rounding_error():
    for a, b, _ in pairs():
        if polygon(a).buffer(-SLACK).intersects(polygon(b).buffer(-SLACK)):
            assert blocks.overlapping(a, b)
        elif not polygon(a).intersects(polygon(b)):
            assert not blocks.overlapping(a, b)


def test_a_line_passes_within_a_length_as_its_distance_says():
    for a, b, rng in pairs(1500):
        end, length = any_block(rng, 1500).at, rng.randint(10, 300)
        true = LineString([b.at, end]).distance(polygon(a))
        if abs(true - length) > 1:
            assert blocks.passes_within(b.at, end, a, length) == (true < length)


def test_a_block_has_room_until_it_first_meets_another():
    stopped = 0
    for a, b, rng in pairs():
        if blocks.gap(a, b) < 5:
            continue
        shift = rng.uniform(-2500, 2500), rng.uniform(-2500, 2500)
        share = blocks.room(a, shift, b)
        there = affinity.translate(polygon(a), shift[0] * share, shift[1] * share)
        assert polygon(a).union(there).convex_hull.intersection(polygon(b)).area < 1
        if share < 1:
            stopped += 1
            assert there.distance(polygon(b)) < 0.01
    assert stopped > 20


def test_a_block_may_slide_along_its_neighbour_but_not_into_it():
    neighbour = blocks.formed_up(LINE, LINE, Edge.RIGHT)
    assert blocks.room(LINE, (0, 1000), neighbour, margin=127) == 1
    assert blocks.room(LINE, (1000, 0), neighbour, margin=127) < 0.01


def test_a_block_stands_on_terrain_that_it_overlaps():
    corners = [(-300, -200), (400, -500), (100, 0), (500, 400), (-200, 300)]
    for a, _, _ in pairs():
        if polygon(a).buffer(-2 * SLACK).intersects(Polygon(corners)):
            assert a.stands_on(Shape(corners))
        elif not polygon(a).intersects(Polygon(corners)):
            assert not a.stands_on(Shape(corners))
    assert LINE.stands_on(Shape([(0, 0), (20, 0), (20, 20)]))
    assert LINE.stands_on(Shape([(-9000, -9000), (9000, -9000), (0, 9000)]))


def test_a_block_is_inside_an_area_when_all_its_corners_are():
    for a, _, _ in pairs():
        assert a.inside(-1200, -900, 1300, 1000) == box(-1200, -900, 1300, 1000).covers(polygon(a))


def test_contact_has_a_tolerance_and_corner_to_corner_is_not_abutting():
    assert blocks.touching(LINE, LINE.placed((1200 + TOUCH, 0), 0))
    assert not blocks.touching(LINE, LINE.placed((1201 + TOUCH, 0), 0))
    cornerwise = LINE.placed((1200, -200), 180)
    assert blocks.touching(LINE, cornerwise)
    assert not blocks.abutting(LINE, cornerwise)
    assert blocks.abutting(LINE, LINE.placed((1000, -200), 180))


def test_chains_are_the_groups_that_contact_links():
    row = [LINE.placed((x, 0), 0) for x in (2400, 6000, 0, 1200, 7200, 9999)]
    assert blocks.chains(row) == [[0, 2, 3], [1, 4], [5]]


@pytest.mark.parametrize("degrees", [30, 90, -45, -90])
def test_a_wheel_is_paid_for_by_the_outer_corner(degrees):
    centre = affinity.rotate(Point(0, 0), degrees, origin=(600 if degrees > 0 else -600, -100))
    wheeled = LINE.placed((round(centre.x), round(centre.y)), degrees)
    arc = (1200**2 + 200**2) ** 0.5 * abs(degrees) * pi / 180
    assert blocks.travel(LINE, wheeled) == pytest.approx(arc, abs=2)


def test_a_straight_move_costs_its_length():
    assert blocks.travel(LINE, LINE.placed((300, -400), 0)) == 500


@pytest.mark.parametrize("edge", Edge)
def test_a_block_squares_up_flat_against_any_edge(edge):
    for a, b, _ in pairs(30):
        squared = blocks.squared_up(a, b, edge, along=20)
        assert polygon(squared).distance(polygon(b)) == pytest.approx(HAIR, abs=1)
        assert blocks.edge_met(b, squared) is edge
        assert blocks.edge_met(squared, b) is Edge.FRONT


def test_a_body_keeps_its_shape_as_it_is_carried():
    for a, b, rng in pairs(50):
        to = a.placed((rng.randint(0, 9000), rng.randint(0, 9000)), rng.randrange(360))
        assert blocks.gap(to, blocks.carried(b, a, to)) == pytest.approx(blocks.gap(a, b), abs=3)


def test_the_quarters_meet_at_forty_five_degrees_from_the_corners():
    assert LINE.quarter((1590, -1100)) is Edge.FRONT
    assert LINE.quarter((1610, -1100)) is Edge.RIGHT
    assert LINE.quarter((-700, 0)) is Edge.LEFT
    assert LINE.quarter((0, 101)) is Edge.REAR


def test_a_brigades_outline_is_the_convex_hull_of_its_bases():
    for first, second, _ in pairs(50):
        hull = polygon(first).union(polygon(second)).convex_hull
        drawn = Polygon(blocks.outline([first, second], 0))
        assert drawn.is_valid
        assert drawn.hausdorff_distance(hull) <= 2
