from pathlib import Path

import pytest

from tests.fought import fought
from warroom.files import saves
from warroom.library.store import Library


@pytest.fixture
def save(tmp_path):
    def saved(battle):
        (tmp_path / "battle.jsonl").write_bytes(saves.dump(battle.record.entries))
        return "battle.jsonl"

    return saved


def test_a_report_is_markdown_unless_its_file_or_its_format_says_otherwise(warroom, save):
    battle = save(fought("ford"))
    assert warroom("report", battle).out.startswith('---\ntitle: "The ford at Teasel Water"')
    assert warroom("report", battle, "--format", "Discord").out.startswith("----- message 1 of")
    assert warroom("report", battle, "ford.HTML").status == 0
    assert Path("ford.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert "--force" in warroom("report", battle, "ford.HTML").err


def test_a_library_battle_is_reported_under_its_present_name_in_each_edition(warroom):
    with Library() as library:
        library.add_record(fought("ford").record, "Renamed")
    assert "yet to give their fate" in warroom("report", "1").out
    for edition in (["--players"], ["--side", "river reeves"], ["--side", "2"]):
        told = warroom("report", "renamed", *edition).out
        assert "# Renamed" in told
        assert "yet to give their fate" not in told


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("report ford", "Fight it first: warroom fight ford"),
        ("report battle.jsonl --side Rivers", "is not a side"),
        ("report battle.jsonl a.pdf", "print that to PDF"),
        ("cards ford a.pdf", "print that to PDF"),
        ("survivors battle.jsonl a.ods", "End its name in .csv, .xlsx or .yaml"),
        ("survivors battle.jsonl a.csv", 'Add --side "Margrave\'s Host" or "River Reeves"'),
    ],
)
def test_a_mistake_is_met_with_its_cure(warroom, save, line, cure):
    save(fought("ford"))
    ran = warroom(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert cure in ran.err


def test_cards_go_to_a_file_named_for_the_battle(warroom):
    assert warroom("cards", "millbrook", "--only", "aid", "--only", "counters").status == 0
    page = Path("the-mill-at-harrow-brook-cards.html").read_text(encoding="utf-8")
    assert [part in page for part in ('"aid"', '"counters"', '"cards"')] == [True, True, False]


def test_survivors_make_a_scenario_that_can_be_fought(warroom, save):
    battle = fought("giants")
    assert warroom("survivors", save(battle), "next.yaml").status == 0
    troops = [
        each["stats"]["troops"] for each in warroom("check", "next.yaml", "--json").json["sides"]
    ]
    assert troops == [each.stats["troops"] for each in battle.muster()]
    assert warroom("fight", "next.yaml").status == 0


def test_a_survivor_named_like_a_formula_is_text_in_the_roster(warroom):
    sides = "[{name: '=1+1', training: Fair}, {name: Blue, training: Fair}]"
    Path("a.yaml").write_text(f"rules: fudge\nsides: {sides}\n")
    warroom("fight", "a.yaml", "--save", "a.jsonl")
    assert warroom("survivors", "a.jsonl", "left.csv", "--side", "=1+1").status == 0
    assert "\n'=1+1," in Path("left.csv").read_text(encoding="utf-8-sig")


def test_kept_survivors_lose_their_places_and_replace_no_other_army(warroom, save):
    battle = fought("millbrook")
    name = "Aldermoor, after The mill at Harrow Brook"
    with Library() as library:
        library.save_army("grid", name, {"name": "Older"})
        for _ in range(2):
            assert warroom("survivors", save(battle), "--keep", "--side", "1").status == 0
        older, kept = library.armies("grid")
    assert (older.side, kept.name) == ({"name": "Older"}, f"{name} (2)")
    assert kept.side["general"]["name"] == "Baron Corvane"
    assert "edge" not in kept.side
