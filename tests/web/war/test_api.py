"""A campaign through the API: its seats, marches, odds, battles and replay."""

import re

import pytest

from tests.campaign.wars import THREE_CROWNS, army, stated
from tests.web.test_access import every_route

BRANNOC = {"name": "Brannoc", "skills": {"sword": "Good"}}
ROAD = ["."] * 14
FAR = [army("Far", "A14")]
MEETING = stated(
    ROAD,
    FAR,
    [army("Horde", "A3", 940)],
    [army("Host", "A1", 2000, orders={"march": "A3"}, characters=[BRANNOC])],
)
"""Orrel, the third faction, marches on Sarn. Valmark is far away."""
EVERYBODY = ["side1", "side2", "side3"]


def get(game, seat, path, **query):
    return game.gm.get(f"{game.api}/{seat}/{path}", params=query, headers=game.bearer(seat))


def meet(game):
    """Plays on to the battle, and gives the id of its question."""
    while not (asked := game.question())["key"].startswith("battle/"):
        game.answer("fight" if "contact" in asked["key"] else "")
    return asked["id"]


def opened(game, **keys):
    question = meet(game)
    return question, game.post("war/battles", question=question, **keys).json()["battle"]


def finish(game, number):
    game.gm.post(f"/api/battles/{number}/gm/finish").raise_for_status()
    assert game.gm.get(f"/api/battles/{number}/gm?wait=true").json()["view"]["outcome"]


def test_a_march_is_foretold_as_it_then_happens(start):
    game = start(stated(ROAD, [army("Host", "A1", food=10)], FAR), links=["side1"])
    march = get(game, "side1", "war/marches", army="1.1", to="a9").json()[0]
    assert march["hexes"] == [[0, row] for row in range(9)]
    # Eight hexes of 15 km at 40 km a day, eating a day's food each night.
    assert (march["title"], march["arrives"], march["food"]) == ("March", 3, 7)
    game.post("acts", "side1", key="order", unit="1.1", value=march["value"]).raise_for_status()
    for seat in ("side1", "gm"):
        game.post("war/carry-on", seat, day=1).raise_for_status()
    assert game.state()["view"]["clock"] == "Day 4"
    assert "Host reached A9." in game.log()
    assert game.post("war/carry-on", "side1", day=1).status_code == 409


def test_a_march_says_when_the_food_runs_out_and_why_it_cannot_be(start):
    game = start(stated([*"........~..."], [army("Host", "A1", food=1)], [army("Far", "A12")]))
    marches = f"{game.api}/gm/war/marches?army=1.1&to="
    assert game.gm.get(marches + "A8").json()[0]["hungry_from"] == 2
    assert "no way by land" in game.gm.get(marches + "A11").json()["error"]
    assert "off the map" in game.gm.get(marches + "Z99").json()["error"]


def test_one_day_asks_again_the_next_morning(start):
    game = start(stated(ROAD, [army("Host", "A1")], FAR))
    game.post("war/carry-on", run=False).raise_for_status()
    assert game.state()["view"]["clock"] == "Day 2"


def shown(game, seat):
    pages = [f"{game.url}/{seat}{each}" for each in ("/parts", "/war/forces", "/war/replay/0")]
    texts = [game.gm.get(each, headers=game.bearer(seat)).text for each in pages]
    asked = ("war/marches", "war/odds", "war/map.svg", "war/battles")
    texts += [get(game, seat, each, army="1.1", to="A9").text for each in asked]
    return [each.replace(f"/battles/{game.number}/", "") for each in texts]


@pytest.mark.parametrize("seat", ["side1", "audience"])
def test_moving_an_unseen_army_changes_nothing_that_a_seat_is_shown(start, seat):
    here, there = (
        start(stated(ROAD, [army("Host", "A1")], [army("Horde", at)]), links=["side1"])
        for at in ("A9", "A13")
    )
    assert shown(here, seat) == shown(there, seat)


def test_a_faction_plans_for_no_army_but_its_own_and_replays_no_other_map(start):
    game = start(MEETING, links=EVERYBODY)
    assert get(game, "side3", "war/marches", army="3.1", to="A5").status_code == 200
    assert get(game, "side1", "war/marches", army="3.1", to="A5").status_code == 409
    replay = f"{game.url}/side1/war/replay/0?seen_by=side3"
    assert game.gm.get(replay, headers=game.bearer("side1")).status_code == 403


@pytest.mark.slow
def test_the_odds_of_a_battle_rest_on_the_sighting(start):
    def chance(quality):
        horde = army("Horde", "A2", 940, quality=quality)
        game = start(stated(ROAD, [army("Host", "A1", 1500)], [horde]), links=["side1"])
        odds = get(game, "side1", "war/odds", army="1.1", to="A2").json()
        return odds["wins"]["Valmark"]

    assert chance("Terrible") == pytest.approx(chance("Superb"), abs=0.06)
    assert chance("Fair") > 0.5


def test_only_those_in_a_battle_know_of_it(start):
    game = start(MEETING, links=EVERYBODY)
    question = meet(game)
    known = {seat: len(get(game, seat, "war/battles").json()) for seat in (*EVERYBODY, "audience")}
    assert known == {"side1": 0, "side2": 1, "side3": 1, "audience": 0}
    refused = game.gm.post(
        f"{game.api}/side3/war/bots", json={"question": question}, headers=game.bearer("side3")
    )
    assert refused.status_code == 403


def test_links_follow_into_a_battle_and_back_and_are_revoked_together(start):
    ann = {"name": "Ann", "seat": "side3", "characters": ["brannoc"]}
    game = start(MEETING, links=EVERYBODY, players={"player1": ann})
    question, number = opened(game, rules="yfb", ground="woods")
    for seat, there in (("side3", "side2"), ("player1", "player1")):
        with game.site.client() as browser:
            browser.follow_redirects = True
            assert "Join the battle" in browser.get(game.invitation(seat)["link"]).text
            page = browser.get(f"{game.url}/{seat}/war/join", params={"question": question})
            assert page.url.path == f"/battles/{number}/{there}"
            assert f'href="/battles/{game.number}/{seat}" data-way-back' in page.text
            game.gm.post(f"{game.api}/seats/{seat}/revoke").raise_for_status()
            assert browser.get(page.url).status_code == 403


def test_a_result_is_applied_once_and_a_deleted_battle_is_opened_again(start):
    game = start(MEETING)
    question, first = opened(game)
    assert game.post("war/result", question=question).status_code == 409
    game.gm.patch(f"/api/battles/{first}", json={"deleted": True})
    assert "Fight the battle" in game.gm.get(f"{game.url}/gm").text
    finish(game, opened(game)[1])
    assert [game.post("war/result", question=question).status_code for _ in "12"] == [200, 409]


def test_a_solo_player_is_not_told_of_a_battle_between_bots(start):
    game = start(MEETING, links=EVERYBODY)
    meet(game)
    game.post("pause")
    live = game.site.services.live_battle(game.number)
    with live.reading():  # The bots would fight it at once, so they are seated by hand.
        live.control = type(live.control)(bots={"side2": "drill", "side3": "drill"}, solo="side1")
    assert game.gm.get(f"{game.api}/side1").json()["view"]["questions"] == []
    assert "Battle at" not in game.gm.get(f"{game.url}/side1").text


@pytest.mark.slow
def test_a_finished_war_is_replayed_day_by_day_from_every_seat(start):
    game = start(THREE_CROWNS | {"days": 4}, bots=dict.fromkeys(EVERYBODY, "drill"))
    assert game.state()["view"]["outcome"]
    days = [game.gm.get(f"{game.url}/gm/war/replay/{day}?seen_by=side3") for day in range(6)]
    assert [each.status_code for each in days] == [200] * 5 + [409]
    assert "The evening of day 4" in days[4].text


def test_the_home_page_offers_the_examples_and_lists_a_war(start, gm):
    start(THREE_CROWNS)
    home, cards = gm.get("/").text, gm.get("/api/campaigns").json()
    assert "A campaign: Valmark, Sarn and Orrel" in home
    assert len(cards) == 3
    for card in cards:
        assert f'data-campaign="{card["name"]}"' in home
        assert gm.get(f"/examples/{card['name']}/region.svg").status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["gm", "side3"])
def test_every_page_of_a_battle_shows_a_war_or_refuses_it_in_words(site, start, seat):
    game = start(MEETING | {"days": 3}, links=EVERYBODY)
    meet(game)
    paths = [path for how, path in every_route(site) if how == "GET" and "{battle}" in path]
    assert len(paths) > 40
    broken = []
    for path in paths:
        path = path.replace("{battle}", str(game.number)).replace("{seat}", seat)
        with site.client(site.services.gm_token) as gm:
            if gm.get(re.sub(r"{.*?}", "1", path)).status_code >= 500:
                broken.append(path)
    assert not broken
