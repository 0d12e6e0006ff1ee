"""The first stored campaigns, characters, armies, house rules, events, plans and solo games.

Each was stopped in play, and `expected.json` has what the GM was shown then. The library holds them
all, with a war's finished battle, a set of house rules and a comparison. It is never regenerated.
"""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

import warroom
from tests.conformance.driving import read_without_rules, step
from tests.released.conftest import client, serving
from warroom.app.wars import awaited_battles
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.files import saves, scenarios
from warroom.library.database import FILE_NAME
from warroom.library.store import Library

SAMPLE = Path(__file__).parent / "wars-1"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))


def unpacked(name):
    return gzip.decompress((SAMPLE / f"{name}.gz").read_bytes())


def resumed(name):
    return warroom.Battle.resume(saves.parse(unpacked(f"{name}.jsonl"), name).entries)


def play_on(battle, beats=None):
    battle.play_on(
        dict.fromkeys([*battle.sides, Seat.GM], opponents.DRILL), beats=beats, for_players=True
    )


@pytest.fixture
def folder(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(unpacked(FILE_NAME))
    return tmp_path


@pytest.mark.parametrize(("name", "was"), EXPECTED["battles"].items(), ids=[*EXPECTED["battles"]])
def test_a_save_is_read_whole_and_played_on(name, was):
    battle = resumed(name)
    log, moments = read_without_rules(battle.record)
    assert (len(log), log[-1].event.text) == (was["lines"], was["last_line"])
    assert len(moments) == was["moments"]
    assert battle.view().clock == was["clock"]
    assert [question.key for question in battle.questions()] == was["open"]
    if battle.opposed:
        rng = Random(1)
        for _ in range(30):
            step(battle, rng)
    else:
        play_on(battle, beats=8)
    assert len(battle.log()) > was["lines"]


def test_a_character_is_still_a_captive():
    cards = resumed("lantern-bridge").view().picture.characters
    assert [each.name for each in cards if each.health == "captured"] == ["Isolt"]


def test_the_secret_relief_still_comes_and_the_house_rules_still_count():
    battle = resumed("sarn")
    assert "Relief column" not in repr(battle.view("Valmark"))
    assert "Old hands" in [each.name for each in battle.scenario.house_rules]
    play_on(battle)
    assert battle.muster()[0].account.joined > 0


def test_postures_a_temper_and_a_bots_own_plan_are_kept():
    battle = resumed("cannae")
    (centre,) = battle.command("gm", "side1").postures.groups
    assert centre.posture == "hold"
    assert battle.command("gm", "side2").temper == "bold"
    assert battle.command("gm", "side2").chosen


@pytest.mark.parametrize("name", ["kitchen-table", "toy-box"])
def test_the_opponent_beside_miniatures_keeps_its_side(name):
    assert resumed(name).opposed == "side2"


def test_every_scenario_still_starts():
    texts = json.loads(unpacked("scenarios.json"))
    assert len(texts) == 6
    for name, text in texts.items():
        assert warroom.Battle(scenarios.parse(text, name)).questions()


def test_a_war_in_the_library_takes_back_the_battle_that_it_waited_for(folder):
    with Library(folder) as library:
        for name, was in EXPECTED["battles"].items():
            assert library.open(library.find(name).id).view().clock == was["clock"]
        war = library.open(number := library.find("three-crowns").id)
        (awaited,), before = awaited_battles(war), len(war.position().state.fought)
        war.answer("gm", awaited.question.id, awaited.result(library, number))
        play_on(war, beats=1)
        assert war.position().state.fought[before].rules == "yfb"


def test_the_library_keeps_its_set_of_house_rules_and_its_comparison(folder):
    with Library(folder) as library:
        (kept,) = library.house_rules.listed()
        (rule,) = library.house_rules.read(kept.id)[1]["house_rules"]
        assert (kept.title, rule["name"], rule["add"]) == ("Club rules", "Fury", {"attack": 2})
    was = EXPECTED["comparison"]
    with serving(folder) as link, client(link) as gm:
        cells = gm.get(f"/api/playtests/{was['id']}").json()["results"]["cells"]
        assert [each["wins"] for each in cells] == was["wins"]
        assert "Grit" in gm.get(f"/lab/{was['id']}").raise_for_status().text
