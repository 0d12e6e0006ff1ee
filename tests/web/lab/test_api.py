import csv
import io
import multiprocessing
import time
from xml.etree import ElementTree

import msgspec
import pytest

from tests.web.conftest import running
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.workers import workers
from warroom.app import playtests
from warroom.play.registry import read_scenario

ENDLESS = {"example": "ford", "games": 10_000_000}


def begin(gm, **plan):
    started = gm.post("/api/playtests", json=plan)
    assert started.status_code == 201, started.text
    return f"/api/playtests/{started.json()['id']}"


def under_way(gm, url):
    deadline = time.monotonic() + 60
    while not (state := gm.get(url).json())["played"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return state


@pytest.mark.slow
def test_a_playtest_finds_what_the_terminal_would_and_opens_its_cells(gm, mirror):
    vary = [{"key": "Blue.training", "values": "Terrible, Superb"}]
    url = begin(gm, scenario=mirror, games=40, seed=3, vary=vary)
    state = gm.get(url, params={"wait": True}).json()
    here = Study(
        Playtest(40, seed=3), read_scenario(mirror), [("Blue.training", ["Terrible", "Superb"])]
    )
    with workers(0) as pool:
        here.run(pool)
    cells = msgspec.json.decode(msgspec.json.encode(here.results().cells))
    assert (state["stage"], state["played"], state["results"]["cells"]) == ("done", 80, cells)
    assert gm.get(f"{url}/findings.json").json() == state["results"]

    rows = [*csv.DictReader(io.StringIO(gm.get(f"{url}/findings.csv").content.decode("utf-8-sig")))]
    assert [row["side1"] for row in rows] == ["'=<img src=x>"] * 2
    assert [int(row["side2_wins"]) for row in rows] == [cell["wins"]["Blue"] for cell in cells]
    assert "=<img src=x>" in ElementTree.fromstring(gm.get(f"{url}/chart.svg").text)[0].text

    replay = gm.post(f"{url}/cells/1/replay").json()
    assert replay["outcome"].startswith("Victory for Blue")
    assert gm.get(f"/api/battles/{replay['id']}/gm/replay").status_code == 200
    assert gm.post(f"{url}/cells/1/replay").json()["id"] == replay["id"]
    assert gm.post(f"{url}/cells/-1/replay").status_code == 404


def test_playtests_queue_up_to_a_limit_and_stopping_keeps_what_is_done(gm):
    first, *waiting = (begin(gm, **ENDLESS) for _ in range(playtests.MOST_UNFINISHED))
    assert gm.post("/api/playtests", json=ENDLESS).status_code == 409
    assert gm.post(f"{waiting[0]}/cells/0/replay").status_code == 422
    for url in waiting:
        assert gm.get(url).json()["stage"] == "waiting"
        assert gm.post(f"{url}/stop").json()["played"] == 0
        for download in ("findings.csv", "chart.svg"):
            assert gm.get(f"{url}/{download}").status_code == 200
    early = under_way(gm, first)
    stopped = gm.post(f"{first}/stop").json()
    assert (early["stage"], stopped["stage"]) == ("running", "stopped")
    assert early["played"] <= stopped["played"] == stopped["results"]["cells"][0]["games"]
    assert not stopped["results"]["complete"]


@pytest.mark.slow
def test_findings_outlive_the_server_and_their_cells_still_open(tmp_path, mirror):
    vary = [{"key": "Blue.training", "values": "Terrible, Superb"}]
    with running(tmp_path) as site, site.client(site.services.gm_token) as gm:
        url = begin(gm, scenario=mirror, games=20, vary=vary)
        found, sheet = gm.get(f"{url}?wait=true").json(), gm.get(f"{url}/findings.csv").text
        early = under_way(gm, endless := begin(gm, **ENDLESS))
    with running(tmp_path) as site, site.client(site.services.gm_token) as gm:
        assert (gm.get(url).json(), gm.get(f"{url}/findings.csv").text) == (found, sheet)
        assert "Terrible, Superb" in gm.get(f"/lab/{found['id']}").text
        assert gm.post(f"{url}/cells/1/replay").json()["outcome"].startswith("Victory for Blue")
        cut_short = gm.get(endless).json()
        assert (cut_short["stage"], cut_short["played"] >= early["played"]) == ("stopped", True)


def test_a_running_playtest_is_written_down_against_a_crash(gm, site, monkeypatch):
    monkeypatch.setattr(playtests, "SAVE_SECONDS", 0)
    number = int(under_way(gm, begin(gm, **ENDLESS))["id"])
    after_a_crash = playtests.Lab(site.services.library, site.services.pool)
    deadline = time.monotonic() + 60
    while not after_a_crash.progress(number).played:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert after_a_crash.progress(number).stage == "stopped"
    assert after_a_crash.results(number).cells[0].games


@pytest.mark.slow
def test_a_playtest_is_renamed_copied_deleted_and_restored(gm):
    url = begin(gm, example="ford", games=10)
    results = gm.get(f"{url}?wait=true").json()["results"]
    gm.patch(url, json={"name": "First try"}).raise_for_status()
    copy = gm.post(f"{url}/copy").json()
    gm.delete(url)
    assert [each["name"] for each in gm.get("/api/playtests").json()] == ["First try (copy)"]
    assert "Restore it" in gm.get(url).json()["error"]
    gm.patch(url, json={"deleted": False})
    for each in (url, f"/api/playtests/{copy['id']}"):
        assert gm.get(each).json()["results"] == results
    assert {gm.get(f"/api/playtests/{each}").status_code for each in ("x", 0, 10**19, "²")} == {404}


@pytest.mark.slow
def test_the_workers_stop_with_the_server(tmp_path):
    others = set(multiprocessing.active_children())
    with running(tmp_path) as site, site.client(site.services.gm_token) as gm:
        under_way(gm, begin(gm, **ENDLESS))
        assert set(multiprocessing.active_children()) - others
    assert not set(multiprocessing.active_children()) - others


def test_a_player_cannot_use_the_lab(start, gm):
    token = start(links=["side1"]).bearer("side1")
    url = begin(gm, **ENDLESS)
    asked = [("GET", url), ("POST", f"{url}/stop"), ("POST", "/api/playtests"), ("GET", "/lab")]
    assert {gm.request(*each, headers=token, json=ENDLESS).status_code for each in asked} == {403}


def test_a_solo_player_does_not_see_the_bots_army_through_the_lab(start, gm):
    solo = start("two-banners", solo="side1", bots={"side2": "drill"})
    assert gm.post("/api/playtests/survey", json={"battle": solo.number}).status_code == 403
    assert gm.post("/api/playtests/survey", json={"battle": start().number}).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plan", "cure"),
    [
        ({"vary": [{"key": "Sheperds.troops", "values": "1"}]}, 'Did you mean "Shepherds"'),
        ({"vary": [{"key": "Shepherds.troops", "values": "5, 0"}]}, "Shepherds.troops=0"),
        ({"vary": [{"key": "Shepherds.troops", "values": " , "}]}, "Give the values"),
        ({"vary": [{"key": " ", "values": "1"}]}, "Name the key"),
        ({"vary": [{"key": "Shepherds.troops", "values": "1..401"}]}, "limit is 400"),
        ({"balance": {"key": "criticals"}}, "two whole numbers"),
        ({"balance": {"key": "Shepherds.troops"}, "duels": 5}, "at most one"),
        ({"duels": 100}, "no points costs"),
        ({"balance": {"key": "Shepherds.troops"}, "price": "Levy"}, "at most one"),
        ({"example": "even-field", "price": "Knigts"}, '"Knights"'),
        ({"bots": "genral"}, '"general"'),
        ({"games": 0}, "games"),
        ({"battle": 1}, "exactly one"),
        ({"example": "own-rules"}, "The players"),
    ],
)
def test_a_mistake_is_refused_before_any_game(gm, plan, cure):
    refused = gm.post("/api/playtests", json={"example": "giants"} | plan)
    assert (refused.status_code, cure in refused.json()["error"]) == (422, True), refused.text
    assert gm.get("/api/playtests").json() == []


def test_the_api_describes_a_playtests_own_cells(gm):
    described = gm.get("/api/openapi.json").json()
    assert "/api/playtests/{playtest}/cells/{cell}/replay" in described["paths"]
    assert "never_fired" in described["components"]["schemas"]["Cell"]["properties"]


def test_a_survey_of_a_campaign_is_refused_with_its_cure(gm):
    refused = gm.post("/api/playtests/survey", json={"example": "wend-valley"})
    assert refused.status_code == 422
    assert "warroom playtest" in refused.json()["error"]
