"""Postures and plans through the API."""

import pytest

from tests.plans.armies import stated
from tests.web.test_players import Link

DICE = ["side1", "side2", "gm"]
AGAINST_A_BOT = {"dice": DICE, "bots": {"side2": "drill"}, "links": ["side1"]}


@pytest.fixture
def reds(start):
    link = Link(start(stated(), **AGAINST_A_BOT), "side1")
    link.state()
    return link


def side(link, number=0):
    link.state()
    return link.get("/plans").raise_for_status().json()[number]


def groups(link):
    return {each["name"]: (each["posture"], sorted(each["units"])) for each in side(link)["groups"]}


def given(link, path, **body):
    link.post(path, **body).raise_for_status()
    return link.state()["view"]


def test_an_army_begins_as_the_usual_groups_with_no_postures(reds):
    assert groups(reds) == {
        "centre": (None, ["3", "4"]),
        "left": (None, ["1"]),
        "right": (None, ["6"]),
        "shooters": (None, ["2"]),
        "reserve": (None, ["5"]),
    }
    assert side(reds)["objectives"] == [{"name": "the hill", "at": "H14"}]


def test_one_group_is_changed_and_taken_back_while_the_others_keep_their_postures(reds):
    given(reds, "groups", name="centre", posture="hold", at="the hill", until="turn 5")
    given(reds, "groups", name="Van", posture="screen", units=["Bows", "4"])
    centre, *_, van = side(reds)["groups"]
    assert (centre["units"], centre["task"]) == (["3"], "hold the hill until turn 5, then attack")
    assert (van["name"], sorted(van["units"])) == ("Van", ["2", "4"])
    given(reds, "groups", name="van")
    assert [name for name, (posture, _) in groups(reds).items() if posture] == ["centre"]
    assert sorted(unit for _, units in groups(reds).values() for unit in units) == [*"123456"]


def test_only_units_without_a_posture_are_asked_about(reds):
    view = given(reds, "groups", name="Most", posture="hold", units=["1", "2", "3", "4", "5"])
    for _ in range(2):
        assert [each["key"] for each in view["questions"]] == ["6/action"]
        reds.answer({"action": "hold"})
        view = reds.state()["view"]


def test_a_waiting_army_can_change_several_postures_before_it_carries_on(reds):
    assert given(reds, "postures", postures="hold")["clock"].startswith("Turn 2")
    for name in ("left", "right"):
        assert given(reds, "groups", name=name, posture="attack")["clock"].startswith("Turn 2")
        assert side(reds)["awaits_word"]
    assert given(reds, "carry-on")["clock"].startswith("Turn 3")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"name": "centr", "posture": "hold"}, 'Did you mean "centre"'),
        ({"name": "left", "posture": "atack"}, 'Did you mean "attack"'),
        ({"name": "left", "posture": "hold", "at": "Z99"}, "off the map"),
        ({"name": "left", "posture": "attack", "at": "H3"}, "Leave out the place"),
        ({"name": "left", "posture": "hold", "until": "dusk"}, "nothing to wait for"),
        ({"name": "Theirs", "posture": "withdraw", "units": ["7"]}, "not a unit of this side"),
        ({"name": "left"}, "has no posture"),
        ({"name": "centre", "posture": "hold", "side": "side2"}, "not yours to command"),
    ],
)
def test_a_posture_that_will_not_do_is_refused_with_the_reason(reds, body, words):
    before = side(reds)
    refused = reds.post("groups", **body)
    assert refused.is_client_error
    assert words in refused.json()["error"]
    assert side(reds) == before


@pytest.mark.slow
def test_the_enemy_learns_of_plans_and_postures_only_at_the_end(start):
    game = start(stated(), dice=DICE, links=["side1", "side2"])
    waiting = "side2" if game.question()["seat"] == "side1" else "side1"
    enemy = Link(game, "side1" if waiting == "side2" else "side2")
    onlookers = enemy, Link(game, "audience")

    def seen():
        return [(e.state(), e.get("/plans").json(), e.get("/log").json()) for e in onlookers]

    before = seen()
    game.post("plans", side=waiting, plan="pincer", temper="bold").raise_for_status()
    given(Link(game, waiting), "groups", name="centre", posture="withdraw")
    assert seen() == before
    assert enemy.post("plans", plan="hold").status_code == 403
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]
    plan, postures = side(enemy, waiting == "side2")["story"]
    assert "the bold plan \u2018pincer\u2019" in plan
    assert "withdraw" in postures


def test_a_player_has_groups_of_their_own_units_and_a_say_each_turn_beside_a_bot(start):
    ann = {"name": "Ann", "seat": "side1", "units": ["1", "6"]}
    bots = {"side1": "drill", "side2": "drill"}
    link = Link(start(stated(), dice=DICE, bots=bots, players={"player1": ann}), "player1")
    assert sorted(unit for _, units in groups(link).values() for unit in units) == ["1", "6"]
    assert link.post("groups", name="Mine", posture="hold", units=["3"]).is_client_error
    assert given(link, "postures", postures="hold")["clock"].startswith("Turn 2")
    assert given(link, "carry-on")["clock"].startswith("Turn 3")


def test_a_squad_joins_a_group_whole(start):
    link = Link(start("orchard", **AGAINST_A_BOT), "side1")
    squad = next(each["units"] for each in side(link)["bodies"] if each["units"][1:])
    given(link, "groups", name="Van", posture="hold", units=squad[:1])
    assert groups(link)["Van"] == ("hold", sorted(squad))


@pytest.mark.slow
@pytest.mark.parametrize("example", ["hexford", "even-field"])
def test_a_battle_is_played_to_its_end_by_postures_alone(start, example):
    link = Link(start(example, **AGAINST_A_BOT), "side1")
    link.state()
    view = given(link, "postures", postures="attack")
    while not view["outcome"]:
        view = given(link, "carry-on")
    assert side(link)["story"][0].startswith("Its last postures.")


def test_a_battle_without_a_map_has_no_plans(start):
    assert "on a map" in Link(start("ford"), "audience").get("/plans").json()["error"]
