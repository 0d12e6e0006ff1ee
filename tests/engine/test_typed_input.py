from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.engine.board import Layout
from warroom.engine.dice import dice
from warroom.engine.errors import BadInput
from warroom.engine.ladder import FOUR_DF, read_level
from warroom.engine.models import validate
from warroom.ground.cells.generating import Recipe
from warroom.play.questions import Hits
from warroom.text.parsing import half_points, whole_number
from warroom.text.wording import percent, with_plus

typing = st.text('0123456789dDfF%+-., x½"()incmGoodA\u0663\u00b2', max_size=14) | st.text(
    max_size=9
)


@pytest.mark.parametrize("typed", ["12000", "12,000", "12 000", "12.000", "12\u202f000", 12000.0])
def test_twelve_thousand_is_read_however_it_is_grouped(typed):
    assert whole_number(typed) == 12000


@pytest.mark.parametrize("typed", [20, "20", "20%", "20\u202f%", "20 Per Cent", "20 percent"])
def test_a_percentage_may_say_that_it_is_one(typed):
    assert validate(Recipe, {"woods": typed}).woods == 20


@pytest.mark.parametrize("given", [{"woods": "0.2"}, {"woods": "%"}, {"width": "20%"}])
def test_a_fraction_is_no_percentage_and_a_percentage_is_no_count(given):
    with pytest.raises(BadInput, match="not a whole number"):
        validate(Recipe, given)


@pytest.mark.parametrize("typed", ["7+", "7.5", "7,5", "7½", 7.5])
def test_a_plus_is_half_a_point(typed):
    assert with_plus(half_points(typed)) == "7+"


@pytest.mark.parametrize(
    ("typed", "level"), [("good", 1), ("+1", 1), ("Legendary +2", 6), (-3, -3)]
)
def test_a_level_is_a_word_or_a_number(typed, level):
    assert read_level(typed) == level


def test_dice_count_their_ways():
    assert [*dice("2d6+1").ways.items()][:3] == [(3, 1), (4, 2), (5, 3)]
    assert [*FOUR_DF.ways.values()] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_the_most_dice_allowed_count_their_ways():
    ways = dice("100d100").ways
    assert (ways[100], ways[101], ways[102], sum(ways.values())) == (1, 100, 5050, 100**100)


def test_a_roll_may_be_spaced_but_not_within_a_number():
    assert str(dice(" 2 d6 + 1")) == "2d6+1"
    with pytest.raises(ValueError, match="not a roll"):
        dice("d6 1")


def test_two_noughts_on_percentile_dice_are_a_hundred():
    assert FOUR_DF.read("d100 00") == (+4, ())


@pytest.mark.parametrize(
    ("thrown", "typed", "read"),
    [
        ("d10+1", "0", (11, (10,))),
        ("d10", 0, (10, (10,))),
        ("2d10", "0 7", (17, (10, 7))),
        ("d10+d6", [0, 3], (13, (10, 3))),
        ("3d10", "507", (22, (5, 10, 7))),
        ("2d6", "35", (8, (3, 5))),
        ("2d6", "12", (12, ())),
        ("9d6", "426513426", (33, (4, 2, 6, 5, 1, 3, 4, 2, 6))),
        ("6d6", "426 513", (21, (4, 2, 6, 5, 1, 3))),
        ("20d6", "1" * 20, (20, (1,) * 20)),
    ],
)
def test_real_dice_are_read_as_they_lie(thrown, typed, read):
    assert dice(thrown).read(typed) == read


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        *(("40 7", 47), ("4 7", 47), ("40+7", 47), ("7 40", 47), ([40, 7], 47), ("47", 47)),
        *(("00 7", 7), ("7 00", 7), ("07", 7), ("7 0", 70), ("10 0", 10), ("100", 100)),
        *(("00 0", 100), ("0 0", 100), ("0 00", 100), ("000", 100)),
    ],
)
def test_two_percentile_dice_are_tens_and_units(typed, total):
    assert dice("d100").read(typed)[0] == total


def test_two_percentile_dice_stand_in_for_fudge_dice():
    assert FOUR_DF.read("d100 90 5") == (+3, ())


@pytest.mark.parametrize(
    ("thrown", "typed"),
    [
        *(("d6", "0"), ("2d10", "0"), ("2d6", "37"), ("3d6", "4265"), ("3d10", "10 2")),
        *(("2d12", "35"), ("d100", "45 7"), ("d100", "7 10"), ("2d6", "-35"), ("4dF", "1111")),
    ],
)
def test_what_the_dice_cannot_show_is_refused(thrown, typed):
    with pytest.raises(ValueError, match=r"cannot be thrown|has no"):
        dice(thrown).read(typed)


def test_a_handful_of_dice_may_be_run_together_or_counted():
    nine = Hits(9, dice("d6"), range(4, 7))
    assert nine.read("426513426") == nine.read(426513426) == (5, (4, 2, 6, 5, 1, 3, 4, 2, 6))
    assert nine.read("4") == (4, ())
    assert Hits(2, dice("d10"), range(8, 11)).read("0 3") == (1, (10, 3))
    with pytest.raises(ValueError, match="Give 9 faces"):
        nine.read("42651342")


def test_more_than_a_hundred_dice_are_refused():
    with pytest.raises(ValueError, match="1 to 100 dice"):
        dice("60d6+41d4")


def test_cells_are_named_as_in_a_spreadsheet():
    names = [Layout.SQUARES.spot(cell) for cell in ((5, 6), (25, 0), (26, 0), (499, 499))]
    assert names == ["F7", "Z1", "AA1", "SF500"]


@pytest.mark.slow
@given(st.sampled_from(Layout), st.integers(0, 499), st.integers(0, 499), st.integers(1, 190))
def test_a_place_reads_back_exactly(layout, across, down, stretch):
    point = (across * stretch, down * stretch) if layout.measure else (across, down)
    assert layout.point(layout.spot(point)) == point


@pytest.mark.slow
@given(typing)
def test_anything_typed_gives_a_value_or_a_refusal(typed):
    readers = whole_number, half_points, read_level, FOUR_DF.read, dice("2d6").read
    for read in (*readers, Layout.SQUARES.point, Layout.INCHES.point):
        with suppress(ValueError):
            assert read(typed) is not None
    with suppress(ValueError):
        assert dice(typed).lowest <= dice(typed).total(Random(0)) <= dice(typed).highest


def test_only_what_is_certain_reads_as_nought_or_a_hundred_percent():
    shown = [percent(chance) for chance in (0, 0.001, 0.005, 5 / 12, 0.996, 1 - 1e-15)]
    assert shown == ["0%", "under 1%", "under 1%", "42%", "over 99%", "100%"]
