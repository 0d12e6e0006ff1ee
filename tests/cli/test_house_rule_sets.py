"""A group's set of house rules, kept in the library and used by its name or from its file."""

from pathlib import Path

import pytest

CLUB = """\
name: Tuesday club
house_rules:
  - {name: Boar spears, for: Foresters, when: against cavalry, add: {damage: 2}}
  - {name: Steady, add: {command: 1}}
"""


@pytest.fixture
def club(warroom):
    Path("club.yaml").write_text(CLUB, encoding="utf-8")
    assert warroom("sets", "--add", "club.yaml").status == 0


def in_force(ran):
    return [(each["name"], each["source"]) for each in ran.json["house_rules"]]


def test_a_set_is_added_to_any_scenario_by_its_name_or_its_file(warroom, club):
    by_name = warroom("check", "millbrook", "--house-rules", "tuesday club", "--json")
    assert in_force(by_name) == [("Boar spears", "Tuesday club"), ("Steady", "Tuesday club")]
    both = ("--house-rules", "club.yaml", "--house-rules", "field rules")
    found = in_force(warroom("check", "millbrook", *both, "--json"))
    assert {("Steady", "club.yaml"), ("Height", "field rules")} <= {*found}


def test_a_scenarios_file_may_name_a_kept_set_and_a_backup_holds_it(warroom, club, tmp_path):
    warroom("new", "millbrook", "ours.yaml")
    with Path("ours.yaml").open("a", encoding="utf-8") as file:
        file.write("\nhouse_rules: [Tuesday club]\n")
    warroom("backup", "copy.sqlite")
    assert warroom("sets", "Tuesday club", "--delete", "--json").json == []
    assert "is not a set of house rules" in warroom("check", "ours.yaml").err
    elsewhere = ("--data", tmp_path / "elsewhere")
    warroom("restore", "copy.sqlite", *elsewhere)
    assert len(in_force(warroom("check", "ours.yaml", "--json", *elsewhere))) == 2


def test_a_printed_set_can_be_kept_again_under_another_name(warroom, club):
    Path("again.yaml").write_text(warroom("sets", "Tuesday club").out, encoding="utf-8")
    listed = warroom("sets", "Friday club", "--add", "again.yaml", "--json").json
    assert listed == [{"name": f"{day} club", "about": "2 rules"} for day in ("Friday", "Tuesday")]


def test_a_mistyped_set_gets_a_suggestion(warroom, club):
    for typed, meant in (("Tusday club", "Tuesday club"), ("feild rules", "field rules")):
        ran = warroom("fight", "millbrook", "--house-rules", typed)
        assert (ran.status, f'Did you mean "{meant}"?' in " ".join(ran.err.split())) == (2, True)


def test_a_file_with_a_slip_is_refused_at_its_line_and_nothing_is_kept(warroom):
    Path("club.yaml").write_text(CLUB.replace("command", "comand"), encoding="utf-8")
    told = " ".join(warroom("sets", "--add", "club.yaml").err.split())
    assert "club.yaml" in told
    assert "4" in told
    assert 'Did you mean "command"?' in told
    assert warroom("sets", "--json").json == []
