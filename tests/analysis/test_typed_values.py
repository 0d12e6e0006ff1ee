import pytest

from warroom import WarroomError
from warroom.analysis.playtests.variation import read_axis


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("3,500, 4,500", [3500, 4500]),
        ("500, 1,500, 2500", [500, 1500, 2500]),
        ("12,500, 15,500,", [12500, 15500]),
        ("1,000, 1,250,000", [1000, 1_250_000]),
        ("10,000", [10_000]),
        ("1,000..3,000:1,000", [1000, 2000, 3000]),
        ("3000,4000,5000", [3000, 4000, 5000]),
        ("100,200,300", [100, 200, 300]),
        ("300,100,200", [300, 100, 200]),
        ("50,100", [50, 100]),
        ("50,100, 150", [50, 100, 150]),
        ("0,100", [0, 100]),
        ("1,10,100,1000", [1, 10, 100, 1000]),
        ("5,100,200", [5, 100, 200]),
        ("3, 500", [3, 500]),
        ("1,2, 3", [1, 2, 3]),
    ],
)
def test_a_comma_parts_values_unless_it_plainly_groups_thousands(typed, values):
    assert read_axis(f"troops={typed}") == ("troops", values)


@pytest.mark.parametrize(
    "typed", ["3,500", "3,500,4,500", "500,1,500", "12,500,15,500", "1,000,2,000", "1,500..4,500"]
)
def test_commas_that_could_mean_either_are_refused_with_the_cure(typed):
    with pytest.raises(WarroomError, match="Put a space after each comma"):
        read_axis(f"troops={typed}")
