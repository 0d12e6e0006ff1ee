import pytest

from warroom.analysis.playtests.key_wording import setting


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("Dale Muster.Shepherds.troops", 11250, "Shepherds (Dale Muster): 11,250 troops"),
        ("Red.St. Orrin's Guard.stands", 1, "St. Orrin's Guard (Red): 1 stand"),
        ("Red.leader.tactics", "Good", "Red: leader tactics Good"),
        ("Red.morale_bonus", -1, "Red: morale bonus -1"),
        ("options.criticals", True, "criticals yes"),
    ],
)
def test_a_varied_value_is_told_with_whose_it_is(key, value, words):
    assert setting(key, value) == words
