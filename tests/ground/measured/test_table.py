from itertools import combinations, product
from math import dist, hypot, inf
from random import Random

import pytest
from pydantic import TypeAdapter
from shapely import LineString, Point, Polygon

from warroom.engine.board import INCH, Layout, Look, Terrain
from warroom.engine.errors import BadInput
from warroom.engine.models import Word, validate
from warroom.ground.measured import geometry
from warroom.ground.measured.geometry import Shape
from warroom.ground.measured.lengths import Measure
from warroom.ground.measured.paths import Pathfinder
from warroom.ground.measured.table_map import TableMap


class Kind(Word):
    WOODS = "woods"
    POND = "pond"


KEY = {
    Kind.WOODS: Terrain("T", "Woods", Look.WOODS, "cover"),
    Kind.POND: Terrain("~", "Pond", Look.WATER, "impassable"),
}


class Map(TableMap[Kind]):
    terrains = KEY


def box(left, top, right, bottom):
    return Shape([(left, top), (right, top), (right, bottom), (left, bottom)])


HORSESHOE = [(0, 0), (900, 0), (900, 900), (600, 900), (600, 300), (300, 300), (300, 900), (0, 900)]


@pytest.mark.parametrize(
    ("typed", "length"),
    [
        (6, 1524),
        ('6"', 1524),
        ("6 Inches", 1524),
        ("6\u201d", 1524),
        ("15cm", 1500),
        ("4ft", 12192),
    ],
)
def test_a_length_is_read_however_it_is_typed(typed, length):
    assert Measure.INCHES.length(typed) == length


def test_a_bare_number_is_in_the_measure_of_the_table():
    assert Measure.CENTIMETRES.length("2,5") == 250
    assert Measure.CENTIMETRES.told(6 * INCH) == "15.2 cm"
    assert Measure.INCHES.told(6 * INCH) == '6"'


@pytest.mark.parametrize(
    ("typed", "unit"), [("cm", 100), ("Centimeters", 100), ("in", 254), ("inch", 254), ('"', 254)]
)
def test_a_measure_is_named_as_it_would_be_after_a_number(typed, unit):
    assert TypeAdapter(Measure).validate_python(typed).unit == unit


def test_a_table_becomes_a_board_and_survives_being_written_out():
    terrain = [
        {"kind": "Woods", "name": "Copse", "rectangle": ["1,2", [3, 4]]},
        {"kind": "pond", "circle": "50 50", "radius": '1"'},
    ]
    table = validate(Map, {"measure": "centimetres", "width": 120, "terrain": terrain})
    board = table.board()
    assert (board.layout, board.size) == (Layout.CENTIMETRES, (12000, 36 * INCH))
    assert board.patches[0].outline == ((100, 200), (300, 200), (300, 400), (100, 400))
    assert all(abs(dist(corner, (5000, 5000)) - INCH) < 1 for corner in board.patches[1].outline)
    assert validate(Map, table.model_dump(mode="json", exclude_none=True)) == table
    assert Map.model_json_schema()["format"] == "table-map"


@pytest.mark.parametrize(
    ("area", "message"),
    [
        ({}, "one shape"),
        ({"circle": "3,3"}, "go together"),
        ({"circle": "3,3", "radius": "wide"}, "not a length"),
        ({"rectangle": ["3,3", "3,9"]}, "no width"),
        ({"rectangle": ["60,3", "70,9"]}, "off the table"),
        ({"outline": ["0,0", "4,4", "4,0", "0,4"]}, "crosses itself"),
        ({"outline": ["0,0", "F7", "4,0"]}, "not a place"),
    ],
)
def test_a_bad_area_is_refused_with_its_reason(area, message):
    with pytest.raises(BadInput, match=message) as refusal:
        validate(Map, {"terrain": [{"kind": "woods", **area}]})
    assert refusal.value.problems[0].path[:2] == ("terrain", 0)


def test_lines_and_points_meet_a_shape_as_shapely_says():
    rng, shape, polygon = Random(1), Shape(HORSESHOE), Polygon(HORSESHOE)
    for _ in range(300):
        start, end = ((rng.randrange(-301, 1200, 2), rng.randrange(-301, 1200, 2)) for _ in "ab")
        inside = sum(leaves - enters for enters, leaves in geometry.within([shape], start, end))
        expected = polygon.intersection(LineString([start, end])).length
        assert inside * dist(start, end) == pytest.approx(expected, abs=1e-6)
        assert shape.holds(start) == polygon.contains(Point(start))
        near = LineString([start, end]).distance(Point(400, 400)) <= 150
        assert geometry.passes([start, end], (400, 400), 150) == near


def test_one_sees_into_a_wood_but_not_through_it():
    wood = [box(100, 0, 200, 100)]
    assert geometry.in_sight(wood, (0, 50), (150, 50))
    assert not geometry.in_sight(wood, (0, 50), (300, 50))


@pytest.mark.parametrize("along", [0, 100])
def test_a_woods_edge_blocks_sight_both_ways(along):
    wood = [box(0, 0, 100, 100)]
    for ends in (((-50, along), (150, along)), ((along, -50), (along, 150))):
        assert not geometry.in_sight(wood, *ends)
        assert not geometry.in_sight(wood, *reversed(ends))


def test_between_whole_inch_places_sight_is_mutual_and_an_edge_counts_as_inside():
    corners = ((1, 1), (5, 1), (5, 5), (4, 5), (3, 2), (2, 4), (1, 4))
    outline = [(x * INCH, y * INCH) for x, y in corners]
    wood, polygon, grazing = [Shape(outline)], Polygon(outline), 0
    for start, end in combinations(product(range(0, 7 * INCH, INCH), repeat=2), 2):
        assert geometry.in_sight(wood, start, end) == geometry.in_sight(wood, end, start)
        line = LineString([start, end])
        inside = sum(leaves - enters for enters, leaves in geometry.within(wood, start, end))
        assert inside * line.length == pytest.approx(polygon.intersection(line).length, abs=1e-6)
        grazing += polygon.exterior.intersection(line).length > 0
    assert grazing > 20


def test_bearings_run_clockwise_from_the_top():
    assert geometry.bearing((0, 0), (10, 0)) == 90
    assert geometry.ahead((0, 0), 180, 10) == (0, 10)
    assert geometry.turn(350, 20) == 30


def test_a_path_goes_round_a_house_with_room_for_the_base():
    pathfinder = Pathfinder((9000, 9000), 100, [box(2000, 1000, 3000, 3000)])
    route = pathfinder.route((1000, 1500), (4000, 1500))
    assert route.cost == pytest.approx(2 * hypot(900, 600) + 1200, abs=25)
    assert pathfinder.route((1000, 1500), (4000, 1500), limit=3200) is None
    assert not pathfinder.can_stand((1950, 1500))


def test_a_gap_admits_a_figure_and_not_a_tank():
    walls = [box(0, 2000, 2000, 2100), box(2400, 2000, 5000, 2100)]
    assert Pathfinder((5000, 5000), 127, walls).route((1000, 1000), (1000, 3000))
    assert Pathfinder((5000, 5000), 300, walls).route((1000, 1000), (1000, 3000)) is None


def test_slow_ground_costs_double_and_is_skirted_when_that_is_quicker():
    pathfinder = Pathfinder(
        (9000, 9000), 100, [], [box(2000, 1000, 3000, 8000), box(2500, 0, 3000, 1)]
    )
    assert pathfinder.route((1000, 4000), (4000, 4000)).cost == pytest.approx(4000)
    assert pathfinder.cut([(1000, 4000), (4000, 4000)], 2000).points[-1] == (2500, 4000)
    assert pathfinder.route((1000, 1100), (4000, 1100)).cost < 3050


def test_no_route_ever_touches_what_it_cannot_cross():
    rng = Random(2)
    corners = [(rng.randrange(8000), rng.randrange(8000)) for _ in range(14)]
    walls = [box(x, y, x + 900, y + 500) for x, y in corners]
    pathfinder, found = Pathfinder((9000, 9000), 120, walls), 0
    for _ in range(60):
        start, end = ((rng.randrange(9000), rng.randrange(9000)) for _ in "ab")
        if (
            pathfinder.can_stand(start)
            and pathfinder.can_stand(end)
            and (route := pathfinder.route(start, end))
        ):
            line, found = LineString(route.points), found + 1
            assert route.cost == pytest.approx(line.length) != inf
            assert min(line.distance(Polygon(wall.outline)) for wall in walls) >= 119
    assert found > 20


def test_a_river_is_approached_as_far_as_its_bank():
    pathfinder = Pathfinder(
        (9000, 9000), 100, [box(-500, 4000, 9500, 5000), box(1000, 1000, 2000, 2000)]
    )
    assert pathfinder.route((5000, 1000), (5000, 8000)) is None
    assert pathfinder.approach((5000, 1000), (5000, 8000))[-1] == pytest.approx(
        (5000, 3900), abs=10
    )
    assert len(pathfinder.approach((500, 1500), (2500, 1500))) == 4
