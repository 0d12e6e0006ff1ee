"""Saves and backups carry a battle whole, and an end that is taken back is logged."""

import pytest

from warroom.files import saves
from warroom.library.store import SEATING_NOTE, Library

TAKEN_BACK = "The end of the battle was taken back"


@pytest.mark.parametrize("command", ["import", "play"])
def test_a_solo_game_keeps_its_bot_and_its_name_through_a_save(warroom, command):
    warroom("play", "highmere", "--bots", "you,drill")
    with Library() as library:
        library.rename(1, "Tuesday's siege")
    assert warroom("export", 1, "siege.jsonl").status == 0
    assert warroom(command, "siege.jsonl").status == 0
    with Library() as library:
        assert library.listing(2).name == "Tuesday's siege"
        seating = library.note(2, SEATING_NOTE)
    assert (seating["solo"], seating["bots"]) == ("side1", {"side2": "drill"})
    assert " knows" in warroom("odds", "siege.jsonl", "--trials", 2).out


def test_nothing_is_exported_that_could_not_be_imported(warroom, monkeypatch, tmp_path):
    warroom("play", "ford")
    size = len(warroom("export", 1).out.encode())
    monkeypatch.setattr(saves, "SAVE_LIMIT", size)
    assert warroom("export", 1, "fits.jsonl").status == warroom("import", "fits.jsonl").status == 0
    monkeypatch.setattr(saves, "SAVE_LIMIT", size - 1)
    assert "warroom backup" in warroom("export", 1, "large.jsonl").err
    assert not (tmp_path / "large.jsonl").exists()


def test_a_backup_is_made_and_put_back(warroom):
    warroom("play", "ford")
    assert warroom("backup", "all.sqlite").status == 0
    warroom("play", "giants")
    assert "--force" in warroom("backup", "all.sqlite").err
    assert "The one before is in" in warroom("restore", "all.sqlite").prose
    assert [each["id"] for each in warroom("battles", "--json").json] == [1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "logged"), [(["--bots", "you,drill"], True), ([], True), (["--gm"], False)]
)
def test_players_who_take_back_the_end_leave_a_line_in_the_log(warroom, players, logged):
    warroom("play", "highmere", "--seed", 3, *players, typing=["/finish"])
    assert warroom("battles", "--json").json[0]["outcome"]
    warroom("play", 1, typing=["/undo"])
    with Library() as library:
        battle = library.open(1)
    assert not battle.outcome
    assert any(TAKEN_BACK in each.event.text for each in battle.log("audience")) == logged


@pytest.mark.parametrize("example", ["kitchen-table", "toy-box"])
def test_no_hint_rests_on_a_guess_at_a_real_table(warroom, example):
    ran = warroom("play", example, "--auto", "--seed", 1, typing=["/hint take"])
    with Library() as library:
        battle = library.open(1)
    assert battle.rules.needs_people in ran.prose
