"""Play that runs itself, and odds on a map."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import warroom
from warroom.app.seating import Control
from warroom.engine.seats import Seat
from warroom.library.store import Library
from warroom.web.services import Services

BOTS = {"side1": "drill", "side2": "drill"}


def test_bots_on_a_map_are_announced_beat_by_beat_and_can_be_paused(tmp_path):
    with Library(tmp_path) as library:
        services = Services(library, pace=0)
        live = services.live_battle(library.add(warroom.Battle(warroom.load("millbrook"), seed=1)))
        seen = []

        def watch():
            with live.reading() as battle:
                seen.append(battle.record.moment())
            if len(set(seen)) == 8 and live.listeners:
                live.listeners.clear()
                live.pause()

        live.listeners.add(watch)
        live.seat_players(Control(bots=dict.fromkeys((Seat.SIDE1, Seat.SIDE2), "drill")))
        while live.busy:
            time.sleep(0.01)
        moments = sorted(set(seen))
        assert moments[-5:] == [*range(moments[-1] - 4, moments[-1] + 1)]
        assert library.record(live.number).moment() == moments[-1]


def test_undoing_a_battle_that_plays_itself_leaves_it_paused(start):
    game = start("ford")
    game.answer()
    game.gm.put(f"{game.api}/seats", json={"bots": BOTS})
    assert game.state()["view"]["outcome"]
    game.post("undo")
    assert (game.state()["paused"], game.log()) == (True, [])
    game.post("resume")
    assert game.state()["view"]["outcome"]


def test_a_hopeless_bot_that_values_its_troops_sounds_the_retreat(start):
    sides = [
        {"name": "Legion", "training": "Great"},
        {"name": "Levy", "training": "Poor", "leader": "Legendary", "value_of_survivors": 1000},
    ]
    game = start({"rules": "fudge", "sides": sides}, bots={"side2": "captain"})
    game.state()
    assert "Levy sounded the retreat." in game.log()


def test_a_solo_player_on_a_map_is_not_asked_to_roll_every_die(start):
    game = start("millbrook", solo="side1", bots={"side2": "drill"})
    assert game.question("side1")["kind"] == "choice"


def test_standing_orders_are_carried_out_without_asking(start, gm):
    game = start("millbrook")
    assert game.state()["control"]["routine"] == []
    act = next(a for a in gm.get(f"{game.api}/side1/acts").json() if a["key"] == "orders-side1")
    fields = {field["name"]: field for field in act["form"]}
    value = {"units": [fields["units"]["options"][0]["value"]], "order": "advance"}
    game.post("acts", "side1", key=act["key"], value=value).raise_for_status()
    assert game.state()["control"]["routine"] == ["side1"]


@pytest.mark.slow
def test_a_maps_odds_can_be_cut_short_while_play_goes_on(start, gm):
    game = start("millbrook")
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(gm.get, f"{game.api}/gm/odds")
        gm.get(f"{game.url}/gm").raise_for_status()
        assert not asked.done()
        while not asked.done():
            time.sleep(0.2)
            gm.delete(f"{game.api}/gm/odds")
    odds = asked.result().json()
    assert odds["method"] == "sampled"
    assert 1 <= odds["trials"] < 20
    game.post("pause")


def test_bots_that_are_playing_when_the_table_closes_stop_without_a_fault(tmp_path):
    with Library(tmp_path) as library:
        services = Services(library, pace=0)
        live = services.live_battle(library.add(warroom.Battle(warroom.load("millbrook"), seed=1)))
        between_beats, closed = threading.Event(), threading.Event()

        def hold_play():
            if threading.current_thread() is not threading.main_thread():
                between_beats.set()
                closed.wait(30)

        live.listeners.add(hold_play)
        live.seat_players(Control(bots=dict.fromkeys((Seat.SIDE1, Seat.SIDE2), "drill")))
        assert between_beats.wait(30)
        services.close()
    closed.set()
    while live.busy:
        time.sleep(0.01)
    assert live.trouble == ""
