"""Saves and backups carry a battle whole, and the end of a battle is the GM's to take back."""

import json

import pytest

from warroom.library.backups import restore
from warroom.library.store import Library


def start(gm, example, **control):
    new = {"example": example, "seed": 3, "control": control}
    return f"/api/battles/{gm.post('/api/battles', json=new).json()['id']}"


def test_an_uploaded_solo_game_keeps_its_bot_its_secrets_and_its_name(gm):
    battle = start(gm, "highmere", solo="side1", bots={"side2": "drill"})
    gm.patch(battle, json={"name": "Tuesday's siege"})
    uploaded = gm.post("/api/uploads", content=gm.get(f"{battle}/save").content).json()
    assert (uploaded["name"], uploaded["warnings"]) == ("Tuesday's siege", [])
    copy = f"/api/battles/{uploaded['id']}"
    assert gm.get(f"{copy}/side1").json()["control"]["bots"] == {"side2": "drill"}
    assert gm.get(f"{copy}/gm").status_code == 403


def test_an_uploaded_save_whose_results_do_not_follow_from_its_dice_gets_a_warning(gm):
    battle = start(gm, "ford")
    gm.post(f"{battle}/gm/finish")
    gm.get(f"{battle}/gm", params={"wait": True})
    entries = [*map(json.loads, gm.get(f"{battle}/save").text.splitlines())]
    roll = next(each for each in entries if each.get("kind") == "dice")
    roll["value"] = 4 if roll["value"] < 0 else -4
    altered = "\n".join(json.dumps(each, separators=(",", ":")) for each in entries)
    (warning,) = gm.post("/api/uploads", content=altered).json()["warnings"]
    assert "may have been altered" in warning


def test_the_button_gives_a_backup_that_can_be_restored(site, gm, tmp_path):
    number = int(start(gm, "ford").rpartition("/")[2])
    assert 'href="/api/backup"' in gm.get("/").text
    (file := tmp_path / "backup.sqlite").write_bytes(gm.get("/api/backup").content)
    restore(tmp_path / "other", file)
    with Library(tmp_path / "other") as library:
        assert library.open(number).questions()
    with site.client() as stranger:
        assert stranger.get("/api/backup").status_code == 401


@pytest.mark.parametrize("control", [{"links": ["side1", "side2"]}, {"shared": True}])
@pytest.mark.parametrize("seat", ["side1", "side2"])
def test_a_side_that_ends_the_battle_cannot_take_that_back(gm, control, seat):
    battle = start(gm, "highmere", **control)
    acts = gm.get(f"{battle}/{seat}/acts").json()
    leave = next(each["key"] for each in acts if not each["form"])
    view = gm.post(f"{battle}/{seat}/acts", json={"key": leave}).json()["view"]
    assert view["outcome"]
    assert not view["can_undo"]
    assert "Ask the GM" in gm.post(f"{battle}/{seat}/undo").json()["error"]
    assert not gm.post(f"{battle}/gm/undo").json()["view"]["outcome"]
    log = gm.get(f"{battle}/audience/log").json()
    assert "The end of the battle was taken back" in log[-1]["event"]["text"]


def test_an_uploaded_scenario_that_is_not_unicode_gets_a_warning(gm):
    text = (
        "rules: fudge\nsides:\n- {name: Légion, training: Fair}\n- {name: Jäger, training: Fair}\n"
    )
    uploaded = gm.post("/api/uploads", content=text.encode("cp1252")).json()
    assert uploaded["sides"] == ["Légion", "Jäger"]
    assert "Windows-1252" in uploaded["warnings"][0]
