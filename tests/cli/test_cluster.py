"""A playtest on a Dask cluster that goes wrong. Every cluster is the test's own, on loopback."""

import json
import logging
import re

import pytest
from distributed import Client, Future, LocalCluster

from warroom.analysis.playtests import cluster as clusters
from warroom.cli.commands import playtest

pytestmark = pytest.mark.slow

WITHOUT_WARROOM = """
import sys
class Missing:
    def find_spec(name, *_):
        if name == "warroom":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Missing)
"""
OLDER_DASK = """
import distributed.worker
def older(self, packages=None):
    found = distributed.versions.get_versions()
    return found | {"packages": found["packages"] | {"distributed": "2020.1.0"}}
worker = next(iter(distributed.worker.Worker._instances))
worker.handlers["versions"] = older.__get__(worker)
"""


@pytest.fixture
def cluster():
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, **settings) as cluster:
        yield cluster


@pytest.fixture
def play(warroom, cluster):
    """A playtest that is too long ever to finish."""
    endless = "playtest", "ford", "--games", 10**7, "--json", "--cluster", cluster.scheduler_address

    def play():
        ran = warroom(*endless)
        assert ran.status not in (0, 130)
        assert "Traceback" not in ran.err
        return ran.out, " ".join(ran.err.split())

    return play


def on_the_worker(cluster, source):
    with Client(cluster, set_as_default=False) as client:
        client.run(exec, source, {})


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda cluster: cluster.close(), "has stopped answering"),
        (lambda cluster: cluster.scale(0), "Every worker has left"),
    ],
    ids=["the scheduler stops", "the workers leave"],
)
def test_the_games_played_before_a_mishap_are_kept(cluster, play, monkeypatch, mishap, said):
    mishaps = [mishap]

    def after_some_games(study, update):
        def keep_going():
            if study.playtest.played and mishaps:
                mishaps.pop()(cluster)
                assert not logging.getLogger("distributed.client").isEnabledFor(logging.ERROR)
            return True

        return keep_going

    monkeypatch.setattr(playtest, "_reporting", after_some_games)
    monkeypatch.setattr(clusters, "WITHOUT_WORKERS", 0)
    out, err = play()
    findings = json.loads(out)
    assert said in err
    played = int(re.search(r"Stopped after ([\d,]+) of", err)[1].replace(",", ""))
    assert (findings["cells"][0]["games"], findings["complete"]) == (played, False)
    assert played > 0


def test_games_count_though_their_worker_leaves_as_they_arrive(warroom, cluster, monkeypatch):
    fetch = Future._result

    async def fetch_and_lose(future, **options):
        fetched = await fetch(future, **options)
        future._state.lose()
        return fetched

    monkeypatch.setattr(Future, "_result", fetch_and_lose)
    address = cluster.scheduler_address
    ran = warroom("playtest", "ford", "--games", 40, "--json", "--cluster", address)
    findings = json.loads(ran.out)
    assert (findings["cells"][0]["games"], findings["complete"]) == (40, True)


@pytest.mark.parametrize(
    ("source", "said"), [(WITHOUT_WARROOM, "lacks warroom"), (OLDER_DASK, "has Dask 2020.1.0")]
)
def test_a_worker_that_cannot_play_is_explained(cluster, play, source, said):
    on_the_worker(cluster, source)
    _, err = play()
    assert said in err
    assert "No game was played" in err


def test_a_worker_with_another_warroom_plays_no_game(play, monkeypatch):
    monkeypatch.setattr(clusters, "source_digest", lambda: "of another copy")
    _, err = play()
    assert "another version of warroom" in err
    assert "No game was played" in err
