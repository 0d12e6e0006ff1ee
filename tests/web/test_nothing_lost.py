"""The server is killed at random during play. `WARROOM_KILLS=200` makes a long run of it."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import pytest

from tests.web.test_server import serving
from warroom.library.store import Library
from warroom.play.entries import Answer

EXAMPLES = ("salt-road", "gullstone", "tern-ford", "wend-valley")
RAIDERS = {"bots": {"side2": "drill"}}
"""A bot marches in the war, so that it has battles."""


def play(api, example, battles, playing):
    """Answers by default, battle after battle, noting each answer once it is acknowledged.

    A war's battles are left to the bots.
    """
    with suppress(httpx.TransportError):
        while True:
            number = max(battles, default=None)
            table = number and api.get(f"/api/battles/{number}/gm?wait=true").raise_for_status()
            view = table and table.json()["view"]
            if not view or view["outcome"]:
                stated = {
                    "example": example,
                    "control": RAIDERS if example == "wend-valley" else None,
                }
                started = api.post("/api/battles", json=stated).raise_for_status()
                battles[started.json()["id"]] = []
            elif view["questions"]:
                asked = view["questions"][0]
                route, body = "war/bots", {"question": asked["id"]}
                if not asked["key"].startswith("battle/"):
                    route, body["value"] = "answers", None if asked["dice"] else {}
                api.post(f"/api/battles/{number}/gm/{route}", json=body).raise_for_status()
                battles[number].append(asked["key"])
                playing.set()


@pytest.mark.slow
def test_every_acknowledged_answer_is_there_and_every_battle_goes_on(tmp_path):
    rng, tables = Random(1), {example: {} for example in EXAMPLES}
    for _ in range(int(os.environ.get("WARROOM_KILLS", "3"))):
        with ThreadPoolExecutor(len(tables)) as threads, serving(tmp_path, 0) as link:
            url, _, token = link.partition("/?token=")
            headers = {"Authorization": f"Bearer {token}"}
            api = httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False)
            playing = [threading.Event() for _ in tables]
            players = [
                threads.submit(play, api, *table, each)
                for table, each in zip(tables.items(), playing, strict=True)
            ]
            assert all(each.wait(60) for each in playing)
            time.sleep(rng.random() * 0.3)
        for player in players:
            player.result()
        api.close()
        with Library(tmp_path) as library:
            for battles in tables.values():
                for number, acknowledged in [*battles.items()][-8:]:
                    entries = library.open(number).record.entries
                    stored = [e.key for e in entries if isinstance(e, Answer) and not e.follows]
                    assert stored[: len(acknowledged)] == acknowledged
                    assert len(stored) <= len(acknowledged) + 1
                    battles[number] = stored
