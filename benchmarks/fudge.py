"""Odds under Fudge: exact beside icepool, sampled with casualties, and the whole command."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import resource
import subprocess
import sys
import time
from statistics import median

import warroom
from tests.rules.fudge.armies import army, scenario
from tests.rules.fudge.oracle import icepool_odds
from warroom.play.registry import read_scenario


def mirrored():
    """Even armies that kill fast enough for manoeuvres to matter."""
    side = army("Fair", "Superb", 1000)
    return scenario(side, side, criticals=True, casualties=True, manoeuvres=True)


def timed(job, times):
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        result = job()
        spans.append(time.perf_counter() - began)
    return median(spans), result


def exact_beside_icepool(first, second):
    battle = scenario(army(*first), army(*second), criticals=True)
    ours, odds = timed(lambda: warroom.odds(battle), 21)
    theirs, (wins, *_) = timed(lambda: icepool_odds(first, second, True), 1)
    assert abs(wins - odds.wins["Red"]) < 1e-7
    print(
        f"exact, criticals, {first} against {second}: {ours * 1000:.1f} ms; "
        f"icepool {theirs:.1f} s; {theirs / ours:,.0f} times faster"
    )


def siege_with_casualties():
    data = warroom.load("gullstone").model_dump(mode="json", exclude_none=True)
    return read_scenario(data | {"options": data["options"] | {"casualties": True}})


def example(name, battle):
    span, odds = timed(lambda: warroom.odds(battle), 5)
    within = f"{odds.trials:,} battles, within {odds.error * 100:.2f} points"
    print(f"{name}: {span * 1000:.0f} ms; {within if odds.trials else 'exact'}")


def whole_command():
    command = [sys.executable, "-m", "warroom", "odds", "ford"]
    span, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True), 7)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"warroom odds ford: {span:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    whole_command()
    for name in ("salt-road", "giants", "gullstone"):
        example(name, warroom.load(name))
    example("gullstone with casualties", siege_with_casualties())
    exact_beside_icepool((-1, 1), (1, -1))
