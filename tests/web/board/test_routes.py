from xml.etree import ElementTree

import pytest

from tests.web.board.fields import IN_LISTED_ORDER, MINIATURES, SKIRMISH, SQUARES

READS = ("terrain", "counters", "profile?unit=1", "map.svg")


@pytest.fixture
def battle(game):
    return game(SQUARES, throws=IN_LISTED_ORDER)


@pytest.fixture
def ask(site):
    def ask(battle, seat, path, json=None, token=None):
        with site.client(battle.token(seat) if token is None else token) as client:
            url = f"{battle.api(seat)}/board/{path}"
            return client.request("POST" if json else "GET", url, json=json)

    return ask


@pytest.mark.parametrize("path", [*READS, "preview"])
def test_the_board_is_served_only_for_the_seats_own_token(battle, ask, path):
    body = {"question": battle.question().id} if path == "preview" else None
    assert ask(battle, "side1", path, body).status_code == 200
    assert ask(battle, "side1", path, body, token="").status_code == 401
    assert ask(battle, "side1", path, body, token=battle.token("side2")).status_code == 403


def test_a_proposals_values_answer_the_question(battle, ask):
    gesture = {"question": battle.question().id, "units": ["1"], "at": [5, 6]}
    first = ask(battle, "side1", "preview", gesture).json()["proposals"][0]
    assert (first["lead"]["at"], battle.spot("Pikes")) == ([5, 6], "F10")
    battle.answer(first["values"])
    assert battle.spot("Pikes") == "F7"


def test_a_proposal_says_what_its_kind_of_answer_does(battle, ask):
    question = battle.question()
    helps = {each.label: each.help for each in question.form[0].options}
    proposals = ask(battle, "side1", "preview", {"question": question.id, "units": ["1"]}).json()
    brace = next(each for each in proposals["proposals"] if each["label"] == "Brace")
    assert brace["help"] == helps["Brace"] != ""


def test_only_the_side_that_is_asked_gets_the_question_and_its_previews(battle, ask):
    question = battle.question().id
    assert ask(battle, "side1", "counters").json()["question"]["id"] == question
    for seat in ("side2", "audience"):
        assert ask(battle, seat, "counters").json()["question"] is None
        assert ask(battle, seat, "preview", {"question": question}).status_code == 409


def test_only_the_gm_may_move_a_counter_and_only_its_side_may_order_it(battle, ask):
    seats = ("gm", "side1", "side2", "audience")
    profiles = [ask(battle, seat, "profile?unit=1").json() for seat in seats]
    assert [each["movable"] for each in profiles] == [True, False, False, False]
    assert [bool(each["standing"]) for each in profiles] == [True, True, False, False]


def test_each_beat_since_the_last_look_is_a_step(battle, ask):
    since = ask(battle, "side2", "counters").json()["moment"]
    battle.answer({"action": "move", "to": "F7"})
    battle.answer({"action": "shoot", "target": "I2"})
    moved, shot = ask(battle, "side2", f"counters?since={since}").json()["steps"]
    assert [(each["name"], each["at"]) for each in moved["counters"]] == [("Pikes", [5, 6])]
    assert shot["strikes"] == [[battle.counter("Bows").id, battle.counter("Mob").id]]
    assert ask(battle, "side2", f"counters?since={since + 9}").json()["steps"] == []


def test_a_hidden_squad_is_in_nothing_that_its_enemy_is_sent(game, ask):
    battle = game(SKIRMISH, throws=(4, -4))
    battle.answer("first")
    lurker = battle.counter("Lurker")
    gesture = {"question": battle.question().id, "units": ["A1"], "at": lurker.at, "on": lurker.id}
    assert "Lurker" not in ask(battle, "side1", "preview", gesture).text
    for path in ("counters?since=0", "counters?moment=0", "map.svg"):
        assert "Lurker" in ask(battle, "side2", path).text
        assert "Lurker" not in ask(battle, "side1", path).text + ask(battle, "audience", path).text
    unseen, unknown = (ask(battle, "side1", f"profile?unit={each}") for each in (lurker.id, "Z9"))
    assert (unseen.status_code, unseen.text) == (409, unknown.text)


@pytest.mark.parametrize("scenario", [SQUARES, SKIRMISH], ids=["cells", "table"])
@pytest.mark.parametrize(
    "gesture",
    [{"at": [-3, 10**6]}, {"units": ["nobody"], "at": [1, 1]}, {"at": [1, 1], "on": "nobody"}],
)
def test_pointing_at_what_is_not_there_changes_nothing(game, ask, scenario, gesture):
    battle = game(scenario, throws=IN_LISTED_ORDER if scenario is SQUARES else (4, -4))
    if scenario is SKIRMISH:
        battle.answer("first")
    question = battle.question().id
    held = {"units": ["1" if scenario is SQUARES else "A1"]}
    assert ask(battle, "gm", "preview", {"question": question} | held | gesture).status_code == 200
    assert battle.question().id == question


def test_a_missing_map_or_moment_is_refused_in_words(game, battle, ask):
    assert "without a map" in ask(game(MINIATURES), "gm", "terrain").json()["error"]
    assert "no moment 99" in ask(battle, "gm", "counters?moment=99").json()["error"]


def test_the_saved_map_is_a_whole_svg_file(battle, ask):
    svg = ElementTree.fromstring(ask(battle, "side1", "map.svg?theme=print").text)
    assert len(svg.findall(".//*[@data-id]")) == 6
    assert svg.find("{http://www.w3.org/2000/svg}style").text


def test_the_routes_are_described(gm):
    paths = gm.get("/api/openapi.json").json()["paths"]
    described = {path.rpartition("/")[2] for path in paths if "/board/" in path}
    assert described == {
        "terrain",
        "counters",
        "labels",
        "preview",
        "profile",
        "map.svg",
        "backdrop",
    }
