"""Nothing in a roster is lost, doubled or changed in silence."""

import pytest

import warroom
from tests.files.rosters.cases import CASES, assert_right
from warroom.files import scenarios


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_a_roster_that_is_checked_alone_is_read_rightly_or_refused(name, tmp_path):
    case, units, notes, problems = CASES[name], [], [], []
    (file := tmp_path / "army").write_bytes(case.data)
    try:
        side = scenarios.mirror(file, case.rules, notes.append).sides[0]
        units = [unit.model_dump(mode="json", exclude_unset=True) for unit in side.units]
    except warroom.BadInput as error:
        problems = [*map(str, error.problems)]
    assert_right(case, units, notes, problems)


@pytest.mark.parametrize(
    ("rules", "roster"),
    [
        ("grid", "Name,Type,At,Facing\nPikes,spearmen,BZ70,north"),
        ("orders", 'Name,Type,At (cm)\nPikes,levy,"30,12"'),
        ("fudgewar", 'Name,At\nScout,"30,12"'),
    ],
)
def test_a_roster_with_places_can_face_itself(rules, roster, tmp_path):
    (file := tmp_path / "army.csv").write_text(roster)
    with pytest.warns(match="Ignored the units' places"):
        scenario = scenarios.mirror(file, rules)
    assert [side.units[0].at for side in scenario.sides] == [None, None]
