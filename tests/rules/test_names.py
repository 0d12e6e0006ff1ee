import pytest

from warroom.mechanics.names import distinct_names, unused_name
from warroom.text.wording import NAME_LIMIT


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        (["Bows", "Horse"], ["Bows", "Horse"]),
        (["Bows", "bows", "Bows"], ["Bows", "bows 2", "Bows 3"]),
        (["Bows", "Bows", "Bows 2"], ["Bows", "Bows 3", "Bows 2"]),
        (["Bows 2", "Bows 2", "Bows-2 2"], ["Bows 2", "Bows 2 3", "Bows-2 2"]),
    ],
)
def test_namesakes_take_numbers_that_no_other_unit_has(wanted, given):
    assert distinct_names(wanted) == given


def test_a_numbered_name_still_fits_in_a_scenario():
    longest = "x" * NAME_LIMIT
    assert unused_name(longest, [longest]) == "x" * (NAME_LIMIT - 2) + " 2"
