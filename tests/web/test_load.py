"""One link cannot stall the server: its jobs are shared, dropped and limited."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.analysis.jobs import until
from warroom.analysis.pool import Lane
from warroom.analysis.process import WorkerProcess
from warroom.app.jobs import battle_jobs, bot_tasks
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.web import limits

HOST = {"name": "Pikes", "type": "spearmen", "strength": 100_000}
HUGE = {
    "rules": "grid",
    "name": "A thousand units a side",
    "map": {"generate": {"seed": 3, "width": 280, "height": 44}},
    "sides": [{"name": name, "units": [HOST]} for name in ("Red", "Blue")],
}


@pytest.fixture
def calls(monkeypatch):
    """Each call to a worker is listed, and waits while its battle is among those `held`."""
    calls, call = SimpleNamespace(made=[], held=set(), stopped=[]), WorkerProcess.call

    def listed(worker, task, should_stop):
        number, name = task.args[0], task.args[4].__name__
        calls.made.append((number, name))
        until(lambda: number not in calls.held or should_stop())
        if should_stop():
            calls.stopped.append((number, name))
        return call(worker, task, should_stop)

    monkeypatch.setattr(WorkerProcess, "call", listed)
    yield calls
    calls.held.clear()


def waiting(game, seat):
    game.invitation(seat)
    return game.site.services.allowance(game.number, Seat(seat)).waiting


@contextmanager
def asking(game, seat, path, body=None, times=1):
    """Requests that the server is waiting on. Their clients hang up at the end of the block."""
    address, token = urlsplit(game.site.url), game.invitation(seat)["token"]
    sent = json.dumps(body) if body else ""
    request = (
        f"{'POST' if body else 'GET'} {path}?token={token} HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(sent)}\r\n\r\n{sent}"
    )
    slots = waiting(game, seat)
    before = slots.held
    with ExitStack() as clients:
        for _ in range(times):
            client = clients.enter_context(socket.create_connection(("127.0.0.1", address.port)))
            client.sendall(request.encode())
        until(lambda: slots.held == before + times)
        yield
    until(lambda: slots.held <= before)


@pytest.mark.slow
def test_a_report_asked_for_fifty_times_is_made_once_and_again_after_a_change(start, gm, calls):
    game = start("ford")
    report, token = f"{game.url}/audience/papers/report", game.bearer("audience")
    calls.held.add(game.number)
    with ThreadPoolExecutor(50) as clients:
        replies = [clients.submit(gm.get, report, headers=token) for _ in range(50)]
        until(lambda: waiting(game, "audience").held == 50)
        start("ford").answer()  # The server's threads are free.
        calls.held.clear()
    (text,) = {each.result().raise_for_status().text for each in replies}
    assert gm.get(report, headers=token).text == text
    assert calls.made == [(game.number, "report")]
    game.post("acts", key="deed", value={"side": "side1", "who": "Wren", "what": "held the ford"})
    assert "held the ford" in gm.get(report, headers=token).text


def test_each_edition_of_a_report_is_a_job_of_its_own(start, gm):
    game = start("ford")
    texts = [gm.get(f"{game.url}/{seat}/papers/report.md").text for seat in ("gm", "audience")]
    assert "GM" in texts[0]
    assert "GM" not in texts[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "lane"),
    [
        ("/battles/{}/audience/papers/report", Lane.REPORTS),
        ("/battles/{}/audience/papers/discord", Lane.REPORTS),
        ("/battles/{}/audience/papers/cards", Lane.REPORTS),
        ("/battles/{}/audience/odds", Lane.ODDS),
        ("/battles/{}/audience/long-odds", Lane.LONG),
        ("/api/battles/{}/audience/worths", Lane.ODDS),
    ],
)
def test_a_job_is_stopped_when_its_client_hangs_up(site, start, calls, path, lane):
    game = start("ford")
    calls.held.add(game.number)
    with asking(game, "audience", path.format(game.number)):
        until(lambda: calls.made)
    until(lambda: not site.services.pool.load(lane))
    assert calls.stopped == calls.made


def test_a_job_goes_on_while_anybody_awaits_it(start, gm, calls):
    game = start("ford")
    cards, token = f"/battles/{game.number}/audience/papers/cards", game.bearer("audience")
    calls.held.add(game.number)
    with ThreadPoolExecutor(1) as clients:
        patient = clients.submit(gm.get, cards, headers=token)
        until(lambda: calls.made)
        with asking(game, "audience", cards):
            pass
        calls.held.clear()
    assert (patient.result().status_code, len(calls.made), calls.stopped) == (200, 1, [])


@pytest.mark.slow
def test_thirty_requests_for_advice_hold_up_no_other_battle(site, start, calls):
    greedy = start("gullstone", links=["side1"])
    question = {"question": greedy.question("side1")["id"]}
    calls.held.add(greedy.number)
    with asking(greedy, "side1", f"{greedy.api}/side1/advice", question, times=30):
        other = start("gullstone", bots={"side1": "captain"})
        assert other.state()["view"]["awaited"] == ["side2"]
        other.post("advice", "side2", question=other.question()["id"]).raise_for_status()
    until(lambda: not site.services.pool.load(Lane.DECISIONS))
    assert calls.made.count((greedy.number, "decide")) == 1
    assert calls.stopped == [(greedy.number, "decide")]


@pytest.mark.slow
def test_a_bot_stops_thinking_when_play_is_paused(start, gm, calls):
    game = start("gullstone")
    calls.held.add(game.number)
    gm.put(f"{game.api}/seats", json={"bots": {"side1": "captain"}}).raise_for_status()
    until(lambda: calls.made)
    game.post("pause")
    assert until(lambda: calls.stopped) == calls.made
    assert (game.state()["paused"], game.state()["trouble"]) == (True, "")
    calls.held.clear()
    game.post("resume")
    assert game.state()["view"]["awaited"] == ["side2"]


@pytest.mark.slow
def test_a_huge_battles_odds_stop_in_the_middle_of_the_first_trial(site, start, gm, calls):
    game = start(HUGE, dice=["gm"])
    with ThreadPoolExecutor(1) as clients:
        asked = clients.submit(gm.get, f"{game.api}/gm/odds")
        until(lambda: calls.made)
        gm.delete(f"{game.api}/gm/odds")
    assert asked.result().status_code == 409
    assert "before one battle had been fought" in asked.result().json()["error"]
    assert not site.services.pool.load(Lane.LONG)


@pytest.mark.slow
def test_a_worker_decides_as_the_bot_itself_would_through_undos_and_forgetting(
    site, start, monkeypatch
):
    monkeypatch.setattr(battle_jobs, "BATTLES_REMEMBERED", 2)
    battles = [site.services.live_battle(start("tern-ford", seed).number) for seed in range(3)]
    for turn, live in enumerate(battles[place] for place in (0, 0, 1, 0, 2, 1, 0, 0)):
        with live.reading() as battle:
            if turn == 3:
                battle.undo()
            battle.play_on(dice=[*Seat])
            question = battle.questions()[0].id
        answer = live.jobs.submit(Lane.DECISIONS, bot_tasks.decide, question, "captain").result()
        with live.reading() as battle:
            assert answer == battle.ponder(question, opponents.bot("captain"))()
            battle.answer("gm", question, answer.value)


@pytest.mark.slow
def test_a_token_with_too_many_sockets_is_told_so_and_no_other_is(start):
    game = start("ford", links=["side1"])

    def live(seat):
        address = f"{game.site.url.replace('http', 'ws')}{game.api}/{seat}/live"
        return connect(address, additional_headers=game.bearer(seat), proxy=None)

    with ExitStack() as pages:
        first, *_ = [pages.enter_context(live("audience")) for _ in range(limits.SOCKETS)]
        with live("audience") as refused, pytest.raises(ConnectionClosed) as closing:
            refused.recv()
        assert closing.value.rcvd.code == 4429
        assert "open on 64 pages" in closing.value.rcvd.reason
        first.close()
        sockets = game.site.services.allowance(game.number, Seat.AUDIENCE).sockets
        until(lambda: sockets.held < limits.SOCKETS)
        admitted = [pages.enter_context(live(seat)) for seat in ("audience", "side1")]
        game.answer()
        assert [each.recv() for each in admitted] == ["changed"] * 2


@pytest.mark.slow
def test_a_token_with_too_many_jobs_waiting_is_refused_another(start, gm, calls):
    game = start("ford")
    cards, token = f"/battles/{game.number}/audience/papers/cards", game.bearer("audience")
    calls.held.add(game.number)
    with asking(game, "audience", cards, times=limits.WAITING):
        refused = gm.get(f"{game.api}/audience/odds", headers=token)
        assert refused.status_code == 429
        assert "64 requests waiting" in refused.json()["error"]
        gm.get(f"{game.api}/audience", headers=token).raise_for_status()
    calls.held.clear()
    gm.get(cards, headers=token).raise_for_status()


@pytest.mark.slow
def test_a_token_that_asks_too_often_is_refused_until_it_has_waited(start, gm, monkeypatch):
    game, clock = start("ford", links=["side1"]), SimpleNamespace(now=limits.time.monotonic())
    state, token = f"{game.api}/audience", game.bearer("audience")
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    allowance = game.site.services.allowance(game.number, Seat.AUDIENCE)
    for _ in range(499):
        allowance.count_request()
    last, refused = (gm.get(state, headers=token) for _ in range(2))
    assert (last.status_code, refused.status_code, refused.headers["retry-after"]) == (
        200,
        429,
        "1",
    )
    assert "The limit is 100 a second" in refused.json()["error"]
    gm.get(f"{game.api}/side1", headers=game.bearer("side1")).raise_for_status()
    clock.now += 0.025
    assert [gm.get(state, headers=token).status_code for _ in range(3)] == [200, 200, 429]
    clock.now += 0.05  # Room for five requests, or for one set of cards.
    gm.get(f"{game.url}/audience/papers/cards", headers=token).raise_for_status()
    assert gm.get(state, headers=token).status_code == 429


@pytest.mark.slow
def test_a_server_that_runs_out_of_files_says_so_once_and_goes_on(tmp_path):
    resource = pytest.importorskip("resource")
    command = ["-m", "warroom", "serve", "--no-browser", "--port", "0", "--data", tmp_path]
    log = tmp_path / "errors.txt"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [sys.executable, *command],
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (50, 100)),
        ) as server,
    ):
        try:
            link = server.stdout.readline().strip()
            address = "127.0.0.1", urlsplit(link).port
            with ExitStack() as clients:
                for _ in range(150):
                    clients.enter_context(socket.create_connection(address))
                until(lambda: "Too many connections" in log.read_text())
            assert httpx.get(link, trust_env=False, timeout=60).status_code == 303
        finally:
            server.kill()
    assert log.read_text().count("Too many connections") == 1
    assert "Traceback" not in log.read_text()
