"""Whose turn it is in the pool of workers, and how a job is stopped."""

import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

import warroom
from tests.analysis.jobs import begun, held, pid, spin, until
from warroom.analysis.pool import Lane, WorkerPool
from warroom.analysis.process import Stopped, WorkerDied


@pytest.fixture
def pool():
    with closing(WorkerPool()) as pool:
        yield pool


@pytest.fixture
def turns():
    """The names of the jobs, as each one's turn comes."""
    return []


@pytest.fixture
def ask(pool, turns):
    """A job's name is its battle's letter and a number."""

    def ask(name, task=pid, *given, lane=Lane.ODDS, seconds=None):
        def prepare(notes):
            turns.append(name)
            return partial(task, *given)

        return pool.submit(name[0], lane, prepare, seconds)

    return ask


def gone(number):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(number).status() == psutil.STATUS_ZOMBIE
    return True


def test_battles_take_turns_however_much_one_has_asked_for(ask, turns, tmp_path):
    ask("X1", held, tmp_path / "x")  # It keeps the lane's other worker throughout.
    until(lambda: turns)
    ask("A1", held, tmp_path / "a")
    jobs = [ask(name) for name in ("A2", "A3", "A4", "B1", "B2", "C1")]
    (tmp_path / "a").touch()
    for job in jobs:
        job.result()
    assert turns == ["X1", "A1", "B1", "C1", "A2", "B2", "A3", "A4"]


def test_one_battles_jobs_leave_a_worker_to_the_others(ask, turns, tmp_path):
    greedy = [ask(f"A{number}", held, tmp_path / "gate") for number in range(5)]
    ask("B1").result()
    assert sorted(turns) == ["A0", "B1"]
    assert not any(job.done() for job in greedy)


def test_long_jobs_hold_up_no_quick_one(ask, tmp_path):
    long = [ask(f"{name}1", held, tmp_path / "gate", lane=Lane.LONG) for name in "ABC"]
    for name, lane in (("A2", Lane.DECISIONS), ("D1", Lane.ODDS), ("D2", Lane.REPORTS)):
        assert ask(name, lane=lane).result()
    assert not any(job.done() for job in long)


def test_a_cancelled_job_is_never_begun_or_else_is_stopped(ask, turns, tmp_path):
    worker = ask("A0").result()
    running, waiting, wanted = ask("A1", held, tmp_path / "gate"), ask("A2"), ask("A3")
    begun(tmp_path / "gate")
    assert waiting.cancel()
    assert running.cancel()
    assert wanted.result() == worker
    assert turns == ["A0", "A1", "A3"]


def test_a_job_that_is_stopped_gives_what_it_has(pool, ask, tmp_path):
    running, waiting = ask("A1", held, tmp_path / "gate"), ask("A2")
    begun(tmp_path / "gate")
    pool.stop(waiting)
    pool.stop(running)
    assert running.result() == "stopped"
    with pytest.raises(Stopped, match="before it was begun"):
        waiting.result()


@pytest.mark.slow
def test_a_job_that_ignores_its_deadline_loses_its_process(ask, tmp_path):
    worker = ask("A0").result()
    with pytest.raises(Stopped, match=r"took more than 1 second\."):
        ask("A1", spin, tmp_path / "gate", seconds=1).result()
    assert gone(worker)
    assert ask("A2").result() != worker


def test_a_worker_that_dies_fails_only_the_job_in_hand(ask, tmp_path):
    worker = ask("A0").result()
    running, waiting = ask("A1", held, tmp_path / "gate"), ask("A2")
    begun(tmp_path / "gate")
    psutil.Process(worker).kill()
    with pytest.raises(WorkerDied):
        running.result()
    assert waiting.result() != worker


def test_an_error_reaches_whoever_asked(ask):
    with pytest.raises(warroom.WarroomError, match="ford"):
        ask("A1", warroom.load, "frod").result()
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        ask("A2", divmod, 1, 0).result()


def test_only_idle_workers_are_ended(pool, ask, tmp_path):
    running = ask("A1", held, tmp_path / "gate")
    begun(tmp_path / "gate")
    idle = ask("B1").result()
    pool.end_idle_workers(0)
    (tmp_path / "gate").touch()
    assert (gone(idle), running.result()) == (True, "released")


def test_closing_fails_every_job_and_ends_every_worker(pool, ask, tmp_path):
    worker = ask("A0").result()
    jobs = [ask("A1", spin, tmp_path / "gate"), ask("A2")]
    begun(tmp_path / "gate")
    pool.close()
    assert gone(worker)
    assert [str(job.exception()) for job in jobs] == ["The table is closing."] * 2


PARENT = """
import functools, pathlib, sys
from tests.analysis.jobs import pid, spin
from warroom.analysis.pool import Lane, WorkerPool
pool = WorkerPool()
print(pool.submit(1, Lane.LONG, lambda _: pid).result(), flush=True)
pool.submit(1, Lane.LONG, lambda _: functools.partial(spin, pathlib.Path(sys.argv[1]))).result()
"""


def test_a_busy_worker_does_not_outlive_a_server_that_is_killed(tmp_path):
    command, root = [sys.executable, "-c", PARENT, tmp_path / "gate"], Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as parent:
        try:
            worker = int(parent.stdout.readline())
            begun(tmp_path / "gate")
        finally:
            parent.kill()
    assert until(lambda: gone(worker))
