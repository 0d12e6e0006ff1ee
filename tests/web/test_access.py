import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from warroom.web.app import create_app

BOTH = ["side1", "side2"]


def socket(game, seat, token, **options):
    address = f"{game.site.url.replace('http', 'ws')}{game.api}/{seat}/live?token={token}"
    return connect(address, proxy=None, **options)


def every_route(site):
    """Each method and path that the app serves, pages included."""
    app = create_app(site.services)

    def walk(routes):
        for route in routes:
            if inner := getattr(route, "original_router", None):
                yield from walk(inner.routes)
            for method in getattr(route, "methods", None) or ():
                yield method, route.path

    return sorted(set(walk(app.routes)))


@pytest.mark.slow
def test_nothing_is_served_without_a_token_or_to_a_strangers(site, start):
    game, other = start(links=BOTH), start(links=BOTH)
    routes = every_route(site)
    assert len(routes) > 40
    strangers = [{}, {"Authorization": "Bearer guess"}, game.bearer("side2"), other.bearer("side1")]
    with site.client() as client:
        for method, path in routes:
            if path.endswith(".css"):
                continue
            path = path.replace("{battle}", str(game.number)).replace("{seat}", "side1")
            for headers in strangers:
                reply = client.request(method, re.sub(r"{.*?}", "1", path), headers=headers)
                assert reply.status_code == (403 if headers else 401), (method, path)


def test_a_seats_token_opens_its_own_seat_and_none_of_the_gms_powers(start, gm):
    game = start(links=BOTH)
    player = game.bearer("side1")
    assert gm.get(f"{game.api}/side1", headers=player).json()["view"]["seat"] == "side1"
    for path in ("gm", "side2", "audience", "seats", "save", "side1/rulings"):
        assert gm.get(f"{game.api}/{path}", headers=player).status_code == 403
    for power in ("finish", "pause", "peek", "reroll"):
        assert gm.post(f"{game.api}/side1/{power}", json={}, headers=player).status_code == 403
    ending = {"key": "end", "value": "side1"}
    assert gm.post(f"{game.api}/side1/acts", json=ending, headers=player).status_code == 409


@pytest.mark.parametrize("seat", ["side2", "audience"])
def test_a_seat_cannot_answer_anothers_question(start, gm, seat):
    game = start(links=BOTH)
    asked = {"question": game.question("side1")["id"]}
    for action in ("answers", "advice", "outlook"):
        reply = gm.post(f"{game.api}/{seat}/{action}", json=asked, headers=game.bearer(seat))
        assert reply.status_code == 409
    assert game.log() == []


def test_a_revoked_link_is_refused_and_its_socket_closed(start, gm):
    game = start(links=BOTH)
    old, token = game.bearer("side1"), game.invitation("side1")["token"]
    with socket(game, "side1", token) as line:
        gm.post(f"{game.api}/seats/side1/revoke")
        with pytest.raises(ConnectionClosed, match="4403"):
            line.recv(30)
    assert gm.get(f"{game.api}/side1", headers=old).status_code == 403
    assert gm.get(f"{game.api}/side1", headers=game.bearer("side1")).status_code == 200
    with pytest.raises(InvalidStatus):
        socket(game, "side1", token)


def test_giving_a_players_side_to_a_bot_revokes_their_link(start, gm):
    game = start(links=BOTH)
    old = game.bearer("side2")
    gm.put(f"{game.api}/seats", json={"links": ["side1"], "bots": {"side2": "drill"}})
    assert gm.get(f"{game.api}/side2", headers=old).status_code == 403


def test_the_gms_link_can_be_revoked(fresh_site):
    with fresh_site.client(fresh_site.services.gm_token) as old:
        new = old.post("/api/revoke").json()["token"]
        assert old.get("/api/battles").status_code == 403
        assert old.get("/api/battles", params={"token": new}).json() == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Host": "["},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(gm, headers):
    assert gm.get("/api/battles", headers=headers).status_code == 403
    assert gm.post("/api/battles", json={"example": "ford"}, headers=headers).status_code == 403


def test_a_socket_from_a_foreign_origin_is_refused(site, start):
    with pytest.raises(InvalidStatus):
        socket(start(), "gm", site.services.gm_token, origin="http://elsewhere.example")


def test_a_socket_says_only_that_something_changed(start):
    game = start()
    with socket(game, "audience", game.invitation("audience")["token"]) as line:
        game.answer()
        assert line.recv(30) == "changed"


@pytest.mark.slow
def test_a_link_leaves_its_token_in_a_cookie_that_scripts_cannot_read(site):
    with site.client() as client:
        entered = client.get(site.link)
        assert entered.headers["location"] == "/"
        assert "httponly" in entered.headers["set-cookie"].casefold()
        policy = client.get("/").raise_for_status().headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_solo_player_must_peek_to_see_the_bots_side_and_the_log_says_so(start, gm):
    game = start("tern-ford", solo="side1", bots={"side2": "drill"})
    for seat in ("gm", "side2"):
        assert gm.get(f"{game.api}/{seat}").status_code == 403
    offered = {act["key"] for act in gm.get(f"{game.api}/side1/acts").json()}
    assert "edit-side1" in offered
    assert "edit-side2" not in offered
    assert game.post("acts", "side1", key="edit-side2", value={}).status_code == 409

    game.post("peek", "side1")
    assert "edit-side2" in {act["key"] for act in gm.get(f"{game.api}/gm/acts").json()}
    assert "peeked" in game.log("audience")[-1]
    game.answer({}, "side1")
    assert gm.get(f"{game.api}/gm").status_code == 403


def test_a_solo_player_must_peek_to_open_the_scenario_in_the_editor_or_the_lab(start, gm):
    army = {"might": 7, "magic": 0, "morale": 8}
    sides = [{"name": "A", **army, "strategy": 5}, {"name": "B", **army, "strategy": 91283}]
    game = start({"rules": "yfb", "sides": sides}, solo="side1", bots={"side2": "drill"})
    editor = f"/editor?battle={game.number}"
    refused = [gm.get(path) for path in (editor, f"{game.url}/side1/papers/sequel")]
    refused.append(gm.post("/api/playtests/survey", json={"battle": game.number}))
    assert [each.status_code for each in refused] == [403] * 3
    shown = gm.get(editor, headers={"Accept": "text/html"}, follow_redirects=True).text
    assert "Peek first" in shown
    assert "91283" not in shown.replace(",", "")

    game.post("peek", "side1")
    assert "91283" in gm.get(editor).text


def test_a_seat_is_shown_only_its_own_way_into_the_next_battle(site, start, gm):
    def scenario(*names):
        return {"rules": "fudge", "sides": [{"name": n, "training": "Fair"} for n in names]}

    def ways_on(seat):
        page = gm.get(f"{game.url}/{seat}", headers=game.bearer(seat)).text
        return re.findall(r'href="([^"]*token=[^"]*)"', page)

    game = start(scenario("Red", "Blue"), links=BOTH)
    game.post("finish")
    later = gm.post(f"/editor/start?after={game.number}", json=scenario("Red", "Green")).json()[
        "url"
    ]
    (way,) = ways_on("side1")
    assert way.startswith(f"{later}/side1?")
    assert gm.get(way).status_code == 303
    assert ways_on("side2") == []

    gm.post(f"/api{later}/seats/side1/revoke")
    assert ways_on("side1") == [way]
    assert gm.get(way).status_code == 403


def test_leaving_the_solo_seat_is_logged_too(start, gm):
    game = start("tern-ford", solo="side1", bots={"side2": "drill"})
    gm.put(f"{game.api}/seats", json={"bots": {"side2": "drill"}})
    assert "may have seen any secret" in game.log()[-1]


def test_one_sides_secrets_change_nothing_that_the_other_is_sent(start, gm):
    def sent_to_the_enemy(strategy, bid):
        army = {"might": 7, "magic": 0, "morale": 8}
        sides = [{"name": "A", **army, "strategy": strategy}, {"name": "B", **army, "strategy": 5}]
        game = start({"rules": "yfb", "sides": sides}, seed=strategy, links=BOTH)
        while "bid" not in game.question()["key"]:
            game.answer({})
        game.answer(bid, "side1")
        enemy = game.bearer("side2")
        paths = [f"{game.api}/side2{path}" for path in ("", "/log", "/acts", "/replay", "/review")]
        paths += [f"{game.url}/side2{path}" for path in ("", "/parts", "/review", "/review/0")]
        number = rf'(battles/|battle="){game.number}\b'
        return [re.sub(number, "", gm.get(path, headers=enemy).text) for path in paths]

    assert sent_to_the_enemy(3, bid=0) == sent_to_the_enemy(12, bid=6)


def test_an_oversized_request_is_refused_with_the_limit(gm, monkeypatch):
    monkeypatch.setattr("warroom.web.guards.BODY_LIMIT", 1_000_000)
    refusal = gm.post("/api/battles", json={"scenario": "#" * 1_000_000})
    assert (refusal.status_code, refusal.json()["error"][-5:]) == (413, "1 MB.")


def test_on_a_network_the_links_carry_its_address_and_a_qr_code(site, start, gm, monkeypatch):
    monkeypatch.setattr(site.services, "lan_origin", "http://table.example:8750")
    game = start(links=BOTH)
    assert game.invitation("side1")["link"].startswith("http://table.example:8750/battles/")
    assert gm.get(f"{game.url}/seats").text.count('class="qr"') == 3
