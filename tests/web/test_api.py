import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import warroom
from warroom.analysis.process import WorkerProcess
from warroom.bots.general import General
from warroom.engine.seats import Seat
from warroom.files.examples import example, examples
from warroom.library.store import Library
from warroom.web.api import replies

EVEN = {"rules": "fudge", "sides": [{"name": n, "training": "Fair"} for n in ("Red", "Blue")]}


def morale(game):
    panels = game.state()["view"]["picture"]["panels"]
    return [panel["gauges"][0]["text"] for panel in panels]


def test_a_script_creates_and_plays_a_whole_battle_with_its_own_dice(start):
    """A Fair result costs the enemy a level: Fair, Mediocre, Poor, Terrible, broken."""
    game = start(EVEN)
    for _ in range(4):
        assert game.state()["view"]["outcome"] is None
        game.answer("0 0 + -")
        game.answer(-2)
    view = game.state()["view"]
    assert (view["outcome"]["winner"], view["outcome"]["reason"]) == ("Red", "broke")
    assert view["rounds"] == 4


def test_racing_answers_apply_once(start):
    game = start(EVEN)
    asked = game.question()["id"]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: game.post("answers", question=asked, value=0), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert game.question()["seat"] == "side2"


def test_a_refused_answer_names_its_field_and_changes_nothing(start):
    game = start(EVEN)
    asked = game.question()
    refusal = game.post("answers", question=asked["id"], value="9")
    assert (refusal.status_code, refusal.json()["field"]) == (422, "dice")
    assert "from -4 to 4" in refusal.json()["error"]
    assert game.question() == asked


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({}, "exactly one"),
        ({"example": "frod"}, 'Did you mean "ford"'),
        ({"example": "pyproject.toml"}, "is not an example"),
        ({"scenario": "rules: fudge\nsides: 3"}, "scenario:2"),
        ({"example": "ford", "sede": 1}, 'Did you mean "seed"'),
        ({"example": "ford", "control": {"bots": {"side1": "nobody"}}}, "is not a bot"),
        ({"example": "ford", "control": {"bots": {"gm": "drill"}}}, "side1 and side2"),
        ({"example": "ford", "control": {"solo": "side1"}}, "needs a bot"),
    ],
)
def test_a_battle_that_cannot_be_started_is_refused_with_the_reason(gm, body, says):
    before = len(gm.get("/api/battles").json())
    refusal = gm.post("/api/battles", json=body)
    assert refusal.status_code == 422
    assert says in refusal.json()["error"]
    assert len(gm.get("/api/battles").json()) == before


def test_every_quick_battle_on_offer_starts(gm):
    offered = [rules for rules in gm.get("/api/rules").json() if rules["qualities"]]
    assert offered
    for rules in offered:
        worst, best = rules["qualities"][0], rules["qualities"][-1].upper()
        sides = [
            {"name": "Orcs", "troops": "1,200", "quality": worst},
            {"name": "Elves", "troops": 300, "quality": best},
        ]
        started = gm.post("/api/battles", json={"quick": {"rules": rules["id"], "sides": sides}})
        assert started.json()["name"] == "Orcs against Elves"


@pytest.mark.slow
@pytest.mark.parametrize("name", {each.rules: each.name for each in examples()}.values())
def test_every_rule_set_is_shown_to_every_seat_and_can_be_called_off_and_reviewed(start, gm, name):
    game = start(name)
    game.state()
    for seat in Seat:
        gm.get(f"{game.url}/{seat}").raise_for_status()
    for act in gm.get(f"{game.api}/gm/acts").json():
        asked = {"kind": act["kind"], "key": act["key"]}
        assert f'data-act="{act["key"]}"' in gm.get(f"{game.url}/gm/tool", params=asked).text
    game.post("acts", key="end", value="draw").raise_for_status()
    assert "called by the GM" in gm.get(f"{game.url}/audience/review").text


def test_a_save_goes_out_and_comes_back_as_the_same_battle(start, gm):
    game = start()
    game.answer()
    number = gm.post("/api/uploads", content=gm.get(f"{game.api}/save").content).json()["id"]
    assert gm.get(f"/api/battles/{number}/gm").json() == game.state()


def test_an_upload_may_be_a_scenario_as_windows_saves_it(gm):
    saved = example("ford").text.replace("\n", "\r\n").encode("utf-16")
    assert gm.post("/api/uploads", content=saved).json()["name"] == "The ford at Teasel Water"


def test_a_deleted_battle_is_closed_until_it_is_restored(start, gm):
    game = start()
    game.answer()
    log = game.log()
    gm.patch(game.api, json={"deleted": True})
    assert gm.get(f"{game.api}/gm").status_code == 404
    gm.patch(game.api, json={"deleted": False, "name": "Back again"})
    assert (game.log(), game.state()["view"]["name"]) == (log, "Back again")


def test_a_bot_rolls_and_one_undo_takes_back_the_answer_with_its_reply(start):
    game = start(EVEN, bots={"side2": "drill"})
    game.answer(0)
    assert game.state()["view"]["clock"] == "Round 2"
    game.post("undo")
    assert (game.state()["view"]["clock"], game.log()) == ("Round 1", [])


def test_one_undo_takes_back_a_whole_finish(start):
    game = start("gullstone")
    before = game.log()
    game.post("finish")
    assert game.state()["view"]["outcome"]
    game.post("undo")
    assert (game.state()["view"]["outcome"], game.log()) == (None, before)


def test_running_on_stops_at_the_first_real_decision_and_is_not_a_habit(start):
    game = start("gullstone")
    game.post("run-on")
    view = game.state()["view"]
    assert view["rounds"] > 1
    assert not any(question["routine"] for question in view["questions"])
    for _ in view["questions"]:
        game.answer("wait")
    assert game.state()["view"]["rounds"] <= view["rounds"] + 1


def test_a_player_runs_on_only_their_own_side(start, gm):
    game = start(EVEN, links=["side1"])
    gm.post(f"{game.api}/side1/run-on", headers=game.bearer("side1"))
    assert game.state()["view"]["awaited"] == ["side2"]


def test_the_gm_overrules_and_rerolls(start, gm):
    game = start("salt-road")
    while not (rulings := gm.get(f"{game.api}/gm/rulings").json())["results"]:
        game.answer(2 if game.question()["kind"] == "dice" else {})
    result = rulings["results"][0]
    game.post("overrule", key=result["key"], value=result["value"] + 1).raise_for_status()
    assert any("overrules" in line for line in game.log())
    game.post("reroll").raise_for_status()
    assert "The GM has the dice thrown again." in game.log()


@pytest.mark.slow
def test_pages_and_answers_do_not_wait_for_a_thinking_bot(start, gm, monkeypatch):
    thinking, done, think = threading.Event(), threading.Event(), WorkerProcess.call

    def ponderously(*given):
        thinking.set()
        assert done.wait(60)
        return think(*given)

    monkeypatch.setattr(WorkerProcess, "call", ponderously)
    monkeypatch.setattr(General, "plan", None)  # It is never called in the server's own process.
    game = start("gullstone", bots={"side1": "captain"})
    try:
        assert "is playing" in gm.get(f"{game.url}/gm").text
        assert thinking.wait(60)
        assert gm.get(f"{game.api}/gm").json()["busy"]
        game.post("acts", key="deed", value={"side": "side2"}).raise_for_status()
    finally:
        done.set()
    assert game.state()["view"]["awaited"] == ["side2"]


def test_a_battle_open_in_the_terminal_too_stays_one_battle(site, start):
    game = start(EVEN)
    stale = game.question()["id"]
    with Library(site.services.library.folder) as elsewhere:
        battle = elsewhere.open(game.number)
        battle.answer("gm", stale, 0)
        assert game.post("answers", question=stale, value=4).status_code == 409
        game.answer(-2)
        assert morale(game) == ["Fair", "Mediocre"]
        with pytest.raises(warroom.NotOpen):
            battle.answer("gm", battle.questions()[0].id, 4)


def test_the_odds_follow_the_battle_and_a_modifier_has_a_worth(start, gm):
    game = start(EVEN)
    even = gm.get(f"{game.api}/audience/odds").json()
    assert even["wins"]["Red"] == pytest.approx(even["wins"]["Blue"])
    game.post("acts", key="modifier", value={"side": "Red", "name": "a hill", "levels": 1})
    now = gm.get(f"{game.api}/audience/odds").json()
    hill = next(each for each in gm.get(f"{game.api}/gm/worths").json() if "hill" in each["label"])
    assert hill["change"] > 0.1
    assert hill["change"] == pytest.approx(now["wins"]["Red"] - even["wins"]["Red"])


@pytest.mark.slow
def test_advice_is_a_legal_answer_and_is_not_given_for_you(start):
    game = start("two-banners")
    asked = game.question("side1")
    advice = game.post("advice", "side1", question=asked["id"]).json()
    assert game.question("side1") == asked
    game.answer(advice["value"], "side1")


def test_the_openapi_description_defines_all_that_it_refers_to(gm):
    text = gm.get("/api/openapi.json").text
    described = json.loads(text)
    names = {part.partition('"')[0] for part in text.split("#/components/schemas/")[1:]}
    assert {"State", "View", "Question", "NewBattle", "Failure"} <= names
    assert names <= described["components"]["schemas"].keys()
    assert all(path.startswith("/api/") for path in described["paths"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "value", ["\ud800", 10**40, 1e308, True, [[]], {"dice": {"a": None}}, {"\0": 1}, "9" * 5000]
)
def test_a_nonsense_answer_is_refused_without_a_crash(start, gm, value):
    for name in ("ford", "two-banners"):
        game = start(name)
        for action, body in (
            ("answers", {"question": game.question()["id"], "value": value}),
            ("answers", {"question": value}),
            ("acts", {"key": "deed", "value": value}),
            ("acts", {"key": value, "unit": value}),
            ("overrule", {"key": value, "value": value}),
        ):
            sent = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
            assert gm.post(f"{game.api}/gm/{action}", **sent).status_code in (409, 422), body


def test_no_reply_and_request_share_a_name_in_the_apis_description(gm):
    """They are described by two libraries, and the one's would replace the other's."""
    described = gm.get("/api/openapi.json").json()["components"]["schemas"]

    def outline(schemas):
        return {
            name: {*schemas[name].get("properties", ()), *schemas[name].get("enum", ())}
            for name in replies._SCHEMAS
        }

    assert replies._SCHEMAS
    assert outline(described) == outline(replies._SCHEMAS)
