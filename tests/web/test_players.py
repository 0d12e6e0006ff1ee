"""A player's own seat: its link, what it may do, and how play waits for it."""

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.web.conftest import Game
from warroom.play.registry import read_scenario
from warroom.web import sequels

BOTS = {"side1": "drill", "side2": "drill"}


def hero(name):
    return {"name": name, "skills": {"sword": "Great"}, "toughness": "Superb"}


def party(*names):
    red = {"name": "Red", "training": "Fair", "leader": "Fair", "characters": [*map(hero, names)]}
    blue = {"name": "Blue", "training": "Fair", "leader": "Fair", "characters": [hero("Karsk")]}
    return {"rules": "fudge", "name": "The party", "sides": [red, blue]}


def player(name, *characters, seat="side1", **more):
    return {"name": name, "seat": seat, "characters": characters, **more}


TWO = {"player1": player("Ann", "brannoc"), "player2": player("Bob", "isolt")}


class Link:
    """The API as the holder of one link meets it."""

    def __init__(self, game, seat):
        self.game, self.api, self.headers = game, f"{game.api}/{seat}", game.bearer(seat)

    def get(self, path=""):
        return self.game.gm.get(self.api + path, headers=self.headers)

    def post(self, path, **body):
        return self.game.gm.post(f"{self.api}/{path}", json=body, headers=self.headers)

    def state(self):
        return self.get("?wait=true").raise_for_status().json()

    def acts(self):
        return {each["key"]: each for each in self.get("/acts").json()}

    def answer(self, value=None):
        question = self.state()["view"]["questions"][0]["id"]
        return self.post("answers", question=question, value=value)


def reseat(game, **changes):
    control = game.gm.get(f"{game.api}/seats").json()["control"]
    return game.gm.put(f"{game.api}/seats", json=control | changes)


def units_of(game, side=0):
    return [c["id"] for c in game.state()["view"]["picture"]["counters"] if c["side"] == side]


def test_a_player_sees_their_sides_view_and_opens_no_other_seat(start, gm):
    enemy = {"player3": player("Cy", "karsk", seat="side2")}
    game = start(party("Brannoc", "Isolt"), players=TWO | enemy)
    ann = Link(game, "player1")
    assert ann.state()["view"]["picture"] == game.state("side1")["view"]["picture"]
    assert ann.get("/log").json() == gm.get(f"{game.api}/side1/log").json()
    assert [*ann.state()["control"]["players"]] == ["player1", "player2"]
    assert game.state("audience")["control"]["players"] == {}
    for seat in ("gm", "side1", "side2", "player2", "player9"):
        assert gm.get(f"{game.api}/{seat}", headers=ann.headers).status_code == 403


def test_a_player_attempts_only_their_own_exploits_and_gives_no_order_of_the_side(start):
    game = start(party("Brannoc", "Isolt", "Wren"), players=TWO, links=["side1"])
    ann, commander = Link(game, "player1"), Link(game, "side1")
    assert [*ann.acts()] == ["exploit-brannoc"]
    assert {"exploit-wren", "withdraw-side1"} <= commander.acts().keys()
    for who, key in ((ann, "exploit-isolt"), (ann, "withdraw-side1"), (commander, "exploit-isolt")):
        assert who.post("acts", key=key).status_code == 409
    assert ann.post("answers", question=game.question()["id"]).status_code == 409
    assert ann.post("finish").status_code == 403
    assert ann.post("acts", key="exploit-brannoc").status_code == 200
    assert any(line.startswith("Brannoc tries to") for line in game.log())


def test_bots_wait_in_each_round_until_every_player_has_had_their_chance(start):
    game = start(party("Brannoc", "Isolt"), players=TWO, bots=BOTS)
    ann, bob = Link(game, "player1"), Link(game, "player2")
    state = game.state()
    assert (state["held"], state["paused"], state["view"]["rounds"]) == (True, False, 0)
    assert state["awaited_players"] == ["player1", "player2"]
    ann.post("acts", key="exploit-brannoc", value={"risk": "careful"}).raise_for_status()
    assert (game.state()["awaited_players"], game.state()["view"]["rounds"]) == (["player2"], 0)
    ann.post("run-on").raise_for_status()
    assert game.state()["view"]["rounds"] == 0
    bob.post("ready").raise_for_status()
    state = game.state()
    assert (state["awaited_players"], state["view"]["rounds"]) == (["player1", "player2"], 1)
    game.post("ready").raise_for_status()
    assert game.state()["view"]["rounds"] == 2
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]


def test_running_on_waits_for_the_players_too_and_says_so(start):
    game = start(party("Brannoc", "Isolt"), players=TWO)
    assert not game.state()["held"]
    game.post("run-on").raise_for_status()
    assert (game.state()["held"], game.state()["view"]["rounds"]) == (True, 0)
    game.post("ready").raise_for_status()
    assert (game.state()["held"], game.state()["view"]["rounds"]) == (True, 1)


def test_a_characters_fate_waits_for_their_player_to_roll(start):
    foe = {"player3": player("Cy", "karsk", seat="side2")}
    game = start(party("Brannoc"), players={"player1": TWO["player1"]} | foe, bots=BOTS)
    while (state := game.state())["held"]:
        game.post("ready").raise_for_status()
    (question,) = state["view"]["questions"]
    assert question["key"].endswith("/fate")
    game.post("run-on").raise_for_status()
    assert game.question() == question
    other = Link(game, "player3" if question["player"] == "player1" else "player1")
    assert other.post("answers", question=question["id"]).status_code == 409
    Link(game, question["player"]).answer("++++").raise_for_status()
    assert game.state()["view"]["outcome"]


def test_a_revoked_or_removed_player_is_shut_out_at_once(start, gm, site):
    game = start(party("Brannoc", "Isolt"), players=TWO)
    endings = {
        "player1": lambda: gm.post(f"{game.api}/seats/player1/revoke"),
        "player2": lambda: reseat(game, players={"player1": TWO["player1"]}),
    }
    for seat, end in endings.items():
        link, token = Link(game, seat), game.invitation(seat)["token"]
        address = f"{site.url.replace('http', 'ws')}{link.api}/live?token={token}"
        with connect(address, proxy=None) as socket:
            end().raise_for_status()
            with pytest.raises(ConnectionClosed) as closed:
                [socket.recv(10) for _ in range(5)]
        assert closed.value.rcvd.code == 4403
        assert link.get().status_code == 403
    reseat(game, players=TWO).raise_for_status()
    assert link.get().status_code == 403
    assert Link(game, "player2").get().status_code == 200


@pytest.mark.parametrize(
    ("players", "said"),
    [
        ({"player1": player("Ann", "branoc")}, "brannoc"),
        ({"player1": player("Ann", "karsk")}, "Red has no character"),
        ({"player1": player("Ann", seat="gm")}, "needs a side"),
        ({"player1": player("Ann", seat="side3")}, "needs a side"),
        ({"player1": player("", "brannoc")}, "name"),
        ({"side2": player("Ann", "brannoc")}, "not a player's id"),
        ({"player1": player("Ann", units=["1"])}, "only on a map"),
        (TWO | {"player2": player("Bob", "brannoc")}, "both Ann and Bob"),
    ],
)
def test_a_seat_that_cannot_be_given_is_refused_with_the_reason(start, players, said):
    game = start(party("Brannoc", "Isolt"))
    assert said in reseat(game, players=players).json()["error"]
    assert game.state()["control"]["players"] == {}


def test_players_keep_their_seats_where_their_characters_go_on(start, site):
    game = start(party("Brannoc", "Isolt"), players=TWO, bots=BOTS)
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]
    address = sequels.start(site.services, read_scenario(party("Isolt")), game.number)
    later = Game(site, game.gm, int(address.rpartition("/")[2]))
    assert (later.state()["held"], later.state()["view"]["rounds"]) == (True, 0)
    assert [*later.state()["control"]["players"]] == ["player2"]
    for seat, goes_on in (("player1", False), ("player2", True)):
        page = game.gm.get(f"{game.url}/{seat}", headers=game.bearer(seat)).text
        assert (later.invitation("player2")["token"] in page) == goes_on


def shared_side(start, example, **control):
    """Ann has the first side's first two counters, and its commander the rest."""
    game = start(example, links=["side1"], **control)
    units = units_of(game)
    reseat(game, players={"player1": player("Ann", units=units[:2])}).raise_for_status()
    return game, Link(game, "player1"), Link(game, "side1"), units


def play_to(game, key):
    while (asked := game.question()["key"]) != key:
        idle = {"move": "done", "shooting": "hold"}
        game.answer(idle.get(asked.partition("/")[2]))


def test_standing_orders_are_for_ones_own_units(start):
    game, ann, commander, units = shared_side(start, "millbrook")
    for who, own, theirs in ((ann, units[:2], units[2]), (commander, units[2:], units[0])):
        assert [each["value"] for each in who.acts()["orders-side1"]["form"][1]["options"]] == own
        value = {"order": "shoot", "units": [theirs]}
        assert who.post("acts", key="orders-side1", value=value).is_client_error
    ann.post("acts", key="orders-side1", value={"order": "shoot"}).raise_for_status()
    assert any(line.startswith("Standing order for 2 units") for line in game.log())
    control = game.state()["control"]
    assert (control["players"]["player1"]["routine"], control["routine"]) == (True, [])


def test_a_player_moves_first_ends_only_their_own_turn_and_undoes_only_their_own_step(start):
    game, ann, commander, units = shared_side(start, "orchard")
    play_to(game, "0/move")
    assert commander.state()["view"]["questions"] == []
    assert 'Yet to move: A 6" and B1 6".' in game.question()["prompt"]
    ann.answer({"action": "hold", "units": units[:1]}).raise_for_status()
    assert commander.post("undo").status_code == 409
    assert ann.post("undo").status_code == 200
    ann.answer({"action": "done"}).raise_for_status()
    assert ann.state()["view"]["questions"] == []
    assert commander.answer({"action": "hold", "units": units[:1]}).is_client_error
    commander.answer({"action": "hold", "units": units[2:3]}).raise_for_status()
    assert ann.post("undo").status_code == 409
    commander.answer({"action": "done"}).raise_for_status()
    assert game.question()["key"] != "0/move"


def test_a_players_order_to_an_ambush_stands_when_the_commander_ends_the_movement(start):
    game = start("relay", links=["side1", "side2"])
    counters = game.state()["view"]["picture"]["counters"]
    hidden = [c for c in counters if c["seen_by"] != "all" and c["symbol"] != "mine"]
    side = hidden[0]["side"]
    seat, squad = f"side{side + 1}", [c["id"] for c in hidden if c["group"] == hidden[0]["group"]]
    reseat(game, players={"player1": player("Ann", seat=seat, units=squad)}).raise_for_status()

    def ambushes():
        play_to(game, f"{side}/move")
        return next(each for each in game.question()["form"] if each["name"] == "ambush")

    assert len(ambushes()["default"]) == 1
    Link(game, "player1").answer({"action": "done", "ambush": []}).raise_for_status()
    Link(game, seat).answer("done").raise_for_status()
    assert ambushes()["default"] == []


def test_a_commander_who_passes_for_the_turn_leaves_a_player_their_tokens(start):
    game, ann, commander, _ = shared_side(start, "even-field")
    play_to(game, "order")
    while game.question()["seat"] != "side1":
        game.answer({"order": "done"})
    ann.answer({"order": "pass"}).raise_for_status()
    commander.answer({"order": "done"}).raise_for_status()
    while game.question()["seat"] != "side1":
        game.answer({"order": "done"})
    assert (game.question()["key"], game.question()["player"]) == ("order", "player1")
    ann.answer({"order": "done"}).raise_for_status()
    assert (game.question()["key"], game.question()["seat"]) != ("order", "side1")


@pytest.mark.slow
def test_a_searching_bot_leaves_a_players_units_and_dice_to_them(start):
    game = start("even-field", links=["side1"])
    own = units_of(game)[:2]
    players = {"player1": player("Ann", units=own, dice=False)}
    reseat(game, links=[], bots=BOTS | {"side1": "captain"}, players=players).raise_for_status()
    ann = Link(game, "player1")
    while ann.state()["view"]["questions"][0]["key"] != "order":
        ann.answer({"order": "done"}).raise_for_status()

    def places():
        return {c["id"]: c["at"] for c in game.state()["view"]["picture"]["counters"]}

    before = places()
    asked = ann.state()["view"]["questions"][0]["id"]
    advice = ann.post("advice", question=asked).json()["value"]
    assert {*advice["units"]} <= {*own}
    ann.answer(advice).raise_for_status()
    assert (game.question()["kind"], game.question()["player"]) == ("dice", "player1")
    ann.answer("6 6").raise_for_status()
    ann.answer({"order": "done"}).raise_for_status()
    moved = {unit for unit, at in places().items() if at != before[unit]}
    assert moved & {*units_of(game)}
    assert not moved & {*own}


@pytest.mark.browser
def test_the_gm_seats_a_player_whose_phone_then_lets_the_round_go_on(start, page, browse):
    game = start(party("Brannoc", "Isolt"))
    page.goto(f"{game.url}/gm")
    page.click("[data-seats]")
    page.get_by_role("button", name="Add a player for Brannoc").click()
    link = page.locator("[data-link=player1]").input_value()
    reseat(game, bots=BOTS).raise_for_status()
    phone = browse(link, allow="403")
    phone.get_by_role("button", name="Go on without an exploit").click()
    expect(phone.locator("#heading")).to_contain_text("Round 2")
    page.click("[data-revoke=player1]")
    expect(phone.get_by_text("does not open this page")).to_be_visible()
