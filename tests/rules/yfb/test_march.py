import pytest

from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.files.scenarios import parse
from warroom.play.registry import calculator


def plan(*legs, **march):
    found = calculator("march")
    return found.reckon(validate(found.model, {"legs": legs, **march}))


def days(*legs, **march):
    return plan(*legs, **march).figures["days"]


def goes(km, leg, **march):
    """Exactly so far in ten days."""
    return [days({"km": round(10 * km) + more, **leg}, **march) for more in (0, 1)] == [10, 11]


@pytest.mark.parametrize(
    ("pace", "mounted", "usual", "forced"),
    [
        ("fast", False, 55, 65),
        ("fast", True, 100, 120),
        ("average", False, 45, 55),
        ("average", True, 90, 110),
        ("slow", False, 35, 40),
        ("slow", True, 60, 85),
    ],
)
def test_a_days_march_by_pace(pace, mounted, usual, forced):
    assert goes(usual, {}, pace=pace, mounted=mounted)
    assert goes(forced, {"forced": True}, pace=pace, mounted=mounted)


@pytest.mark.parametrize(
    ("leg", "km"),
    [
        ({"terrain": "light foliage"}, 90),
        ({"terrain": "heavy foliage"}, 85),
        ({"terrain": "light forest"}, 85),
        ({"terrain": "heavy forest"}, 75),
        ({"terrain": "mountains"}, 75),
        ({"terrain": "swamp"}, 50),
        ({"terrain": "harsh"}, 80),
        ({"terrain": "swamp", "fords": 10}, 40),
        ({"by": "magic road"}, 200),
        ({"by": "magic road", "km_a_day": 150}, 150),
        ({"by": "sail", "wind": 13}, 96),
        ({"by": "sail", "wind": 18}, 96),
        ({"by": "sail", "wind": 19}, 120),
        ({"by": "sail", "wind": "Strong"}, 148),
        ({"by": "sail", "wind": 30, "day_and_night": True}, 296),
        ({"by": "sail", "wind": "moderate", "upstream": True}, 90),
        ({"by": "oars"}, 96),
        ({"by": "oars", "upstream": True}, 48),
    ],
)
def test_a_days_travel_for_fast_riders_by_ground_and_water(leg, km):
    assert goes(km, leg, pace="fast", mounted=True, might=1)


def test_two_forced_days_and_five_ordinary_ones_leave_a_penalty_of_a_half():
    figures = plan({"km": 110, "forced": True}, {"km": 225}).figures
    assert (figures["days"], figures["might_penalty"]) == (7, 0.5)


def test_a_forced_march_and_a_forest_take_six_days():
    found = plan({"km": 110, "forced": True}, {"km": 135, "terrain": "heavy forest"}, might=8)
    assert found.figures == {"days": 6, "km": 245, "might_penalty": 0.5, "magic_spent": 0}
    assert [row[3] for row in found.table.rows] == ["55", "110", "144", "178", "211", "245"]


def test_a_fourth_forced_day_costs_another_half_and_a_rest_clears_it():
    assert plan({"km": 165, "forced": True}).figures["might_penalty"] == 0.5
    assert plan({"km": 166, "forced": True}).figures["might_penalty"] == 1
    rested = plan({"km": 220, "forced": True}, {"rest": 1})
    assert [row[4] for row in rested.table.rows] == ["½", "½", "½", "1", ""]


def test_the_rest_of_a_day_goes_to_the_next_leg():
    found = plan({"km": 15}, {"km": 64, "by": "oars"})
    assert [row[1:3] for row in found.table.rows] == [("march, then oars", "79")]


def test_a_magic_road_costs_a_point_per_four_might_each_day_until_a_rest():
    road = {"km": 400, "by": "magic road"}
    assert plan(road, might=8).figures["magic_spent"] == 4
    assert plan(road, might="8+").figures["magic_spent"] == 6
    assert plan(road, {"rest": 1}, might=8).figures["magic_spent"] == 0


@pytest.mark.parametrize(
    ("leg", "complaint"),
    [
        ({"km": 9, "by": "sail", "wind": 12}, "13 to 30"),
        ({"km": 9, "by": "sail", "wind": 31}, "13 to 30"),
        ({"km": 9, "by": "oars", "forced": True}, "no bearing on travel by oars"),
        ({"km": 9, "rest": 1}, "a distance or a rest"),
        ({"km": 9, "by": "magic road"}, "Add `might"),
        ({"km": 100_000, "km_a_day": 1}, "limit is 3,650 days"),
    ],
)
def test_an_impossible_leg_is_refused_with_its_cure(leg, complaint):
    with pytest.raises(BadInput, match=complaint):
        plan(leg)


def test_the_example_march_can_be_a_sides_march():
    march = calculator("march").example.replace("\n", "\n      ")
    text = "rules: yfb\nsides:\n  - {name: B, might: 1}\n  - name: A\n    might: 8\n"
    text += f"    march:\n      {march}"
    assert sum(leg.km or 0 for leg in parse(text, "march").sides[1].march.legs) == 659


@pytest.mark.parametrize(
    ("leg", "daily"),
    [
        ({"km": 45, "fords": 1}, [("march, 1 ford", "35"), ("march", "10")]),
        ({"km": 45, "terrain": "Must ford a river"}, [("march, 1 ford", "35"), ("march", "10")]),
        ({"km": 70, "fords": 2}, [("march, 1 ford", "35"), ("march, 1 ford", "35")]),
        ({"km": 25, "fords": 2}, [("march, 2 fords", "25")]),
    ],
)
def test_each_ford_takes_ten_km_from_its_own_day(leg, daily):
    assert [row[1:3] for row in plan(leg).table.rows] == daily


@pytest.mark.parametrize(
    ("leg", "km"),
    [
        ({"terrain": "Swamps"}, 50),
        ({"terrain": "Heavy foliage/light forest"}, 85),
        ({"terrain": "Harsh, unaccustomed conditions (desert)"}, 80),
        ({"by": "Magic roads"}, 200),
        ({"by": "Sailing ship", "wind": "moderate wind"}, 120),
        ({"by": "Rowing boats"}, 96),
    ],
)
def test_the_labels_of_the_books_tables_are_read(leg, km):
    assert goes(km, leg, pace="Fast troops", mounted=True, might=1)


@pytest.mark.parametrize(
    ("magic", "taken", "spent"), [(0, 14, 0), (1.5, 14, 0), (5, 2 + 5, 4), (6, 3, 6)]
)
def test_an_army_goes_by_land_once_it_cannot_pay_for_the_road(magic, taken, spent):
    found = plan({"km": 600, "by": "magic road"}, might=8, magic=magic)
    assert (found.figures["days"], found.figures["magic_spent"]) == (taken, spent)
    assert ("by land" in found.summary) == (magic < 6)


def test_a_rest_pays_for_the_road_again():
    road = {"km": 200, "by": "magic road"}
    assert days(road, {"rest": 1}, road, might=8, magic=2) == 3
    assert days(road, road, might=8, magic=2) == 1 + 5
