"""The terminal and the web table, given the same battle, do the same."""

import io
import json
import sys

import pytest

import warroom
from warroom.app import importing
from warroom.bots import opponents
from warroom.cli.main import run
from warroom.files.saves import Save

BOT = {"bots": {"side2": "drill"}}
SOLO = {**BOT, "solo": "side1"}
CHANGED_SEATS = "A player changed seats, and may have seen any secret."


@pytest.fixture
def terminal(site, capsys, monkeypatch):
    """Runs a command on the server's library, and gives its status and all that it printed."""

    def ran(*args, typing=()):
        typed = "".join(f"{line}\n" for line in typing).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        status = run([*map(str, args), "--data", str(site.services.library.folder)])
        return status, " ".join("".join(capsys.readouterr()).split())

    return ran


def log(site, game):
    return [line.event.text for line in site.services.library.open(game.number).log()]


def test_a_solo_player_is_not_asked_for_the_gms_dice(site, start, terminal):
    """In `orders` the GM draws the token that says who acts."""
    web, typed = (start("even-field", **SOLO, dice=["side1"]) for _ in range(2))
    assert web.question("side1")["kind"] == "choice"
    terminal("play", typed.number)
    assert log(site, web) == log(site, typed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seating", "seat", "gives_the_bots_orders"), [(BOT, "gm", True), (SOLO, "side1", False)]
)
def test_a_gm_may_give_a_bots_orders_and_its_opponent_may_not(
    start, gm, terminal, seating, seat, gives_the_bots_orders
):
    game = start("millbrook", **seating)
    enemy = game.state(seat)["view"]["sides"][1]
    offered = [each["title"] for each in gm.get(f"{game.api}/{seat}/acts").json()]
    _, listed = terminal("play", game.number, typing=["act"])
    assert len(offered) > 3
    assert all(title in listed for title in offered)
    orders = f"Give standing orders to {enemy}"
    assert (orders in offered) == (orders in listed) == gives_the_bots_orders


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "flags", "logged"),
    [
        (SOLO, BOT, ["--gm"], 1),
        (SOLO, {"shared": True}, ["--bots", "you,you"], 1),
        (SOLO, {"bots": {"side1": "drill"}, "solo": "side2"}, ["--bots", "drill,you"], 1),
        ({"shared": True}, {}, ["--gm"], 1),
        ({"shared": True}, SOLO, ["--bots", "you,drill"], 0),
        (BOT, SOLO, ["--no-gm"], 0),
    ],
)
def test_a_change_of_seats_is_logged_if_it_shows_secrets(
    site, start, gm, terminal, before, after, flags, logged
):
    web, typed = start("tern-ford", **before), start("tern-ford", **before)
    gm.put(f"{web.api}/seats", json=after).raise_for_status()
    assert terminal("play", typed.number, *flags)[0] == 0
    assert [log(site, game).count(CHANGED_SEATS) for game in (web, typed)] == [logged, logged]


@pytest.mark.slow
def test_a_bot_retreats_at_the_same_moment(site, start, terminal):
    sides = [
        {"name": "Legion", "training": "Great"},
        {"name": "Levy", "training": "Poor", "leader": "Legendary", "value_of_survivors": 1000},
    ]
    stated = {"rules": "fudge", "sides": sides}
    web, typed = start(stated, bots={"side2": "captain"}), start(stated, bots={"side2": "captain"})
    web.state()
    terminal("play", typed.number)
    assert "Levy sounded the retreat." in log(site, web)
    assert log(site, web) == log(site, typed)


@pytest.mark.slow
@pytest.mark.parametrize(("key", "values"), [("Spearmen.hits", "2,3"), ("turns", "3,4")])
def test_duels_may_be_varied(gm, terminal, key, values):
    asked = {"example": "even-field", "games": 2, "duels": 180, "kinds": ["Spearmen", "Knights"]}
    begun = gm.post("/api/playtests", json=asked | {"vary": [{"key": key, "values": values}]})
    assert begun.status_code == 201, begun.text
    found = gm.get(f"/api/playtests/{begun.json()['id']}?wait=true").json()["results"]
    flags = ["--games", 2, "--duels", 180, "--unit", "Spearmen", "--unit", "Knights", "--cores", 0]
    _, printed = terminal("playtest", "even-field", *flags, "--vary", f"{key}={values}", "--json")
    assert json.loads(printed)["series"] == found["series"]
    assert 'data-key="series"' in gm.get(f"/lab/{begun.json()['id']}").text


@pytest.mark.parametrize("seconds", [0, 10])
def test_a_save_is_checked_only_as_far_as_its_time_allows(
    site, gm, terminal, tmp_path, monkeypatch, seconds
):
    monkeypatch.setattr(importing, "AUDIT_SECONDS", seconds)
    battle = warroom.Battle(warroom.load("ford"), seed=1)
    battle.play_on(opponents.every_seat())
    (file := tmp_path / "ford.jsonl").write_bytes(Save(battle.record).dump())
    warning = "The save is long, and was checked only as far as Round 1."

    assert (warning in terminal("import", file)[1]) == (not seconds)
    monkeypatch.setattr(importing, "first_discrepancy", None)  # A worker has its own.
    uploaded = gm.post("/api/uploads", content=file.read_bytes()).json()
    assert uploaded["warnings"] == ([] if seconds else [warning])
    assert site.services.library.open(uploaded["id"]).outcome == battle.outcome
