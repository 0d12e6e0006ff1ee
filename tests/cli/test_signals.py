"""However a command is ended, the library's one file holds every battle."""

import os
import shutil
import signal
import subprocess
import sys
import time

import httpx
import psutil
import pytest

from warroom.library.store import Library

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows sends neither signal.")
each_signal = pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])


def battle_in_a_copy(data):
    assert not [*data.glob("*-wal")]
    copy = data.with_name("copy")
    copy.mkdir()
    shutil.copy(data / "library.sqlite", copy)
    with Library(copy) as library:
        return library.listing(1).name


@pytest.mark.slow
@each_signal
def test_a_signal_closes_the_web_table_and_its_library(tmp_path, name):
    data = tmp_path / "data"
    command = [sys.executable, "-m", "warroom", "serve", "--no-browser", "--port=0", "--data", data]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as server:
        try:
            site, _, token = server.stdout.readline().strip().partition("/?token=")
            with httpx.Client(params={"token": token}, trust_env=False, timeout=60) as gm:
                gm.post(f"{site}/api/battles", json={"example": "ford"}).raise_for_status()
            server.send_signal(signal.Signals[name])
            assert server.wait(60) == 0
        finally:
            server.kill()
    assert battle_in_a_copy(data) == "The ford at Teasel Water"


@pytest.mark.slow
@each_signal
def test_a_signal_saves_the_battle_that_is_being_played(terminal, duel, tmp_path, name):
    game = terminal("play", duel, "--data", tmp_path / "data")
    game.expect("[roll]: ")
    # Python misses a signal that lands between its prompt and its wait for a key.
    while psutil.Process(game.process.pid).status() != psutil.STATUS_SLEEPING:
        time.sleep(0.01)
    game.process.send_signal(signal.Signals[name])
    game.expect("Saved as battle 1.")
    assert game.process.wait(60) == 143
    assert battle_in_a_copy(tmp_path / "data") == "Duel"


@pytest.mark.slow
def test_closing_the_window_saves_the_battle_that_is_being_played(terminal, duel, tmp_path):
    game = terminal("play", duel, "--data", tmp_path / "data")
    game.expect("[roll]: ")
    game.hang_up()
    game.process.wait(60)
    assert battle_in_a_copy(tmp_path / "data") == "Duel"
