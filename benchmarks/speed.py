"""Decisions a second of a playtest's games, beside the released commit in the same run.

    python -m benchmarks.speed [--bots drill] [--seconds 10] [--commit 807f061] [EXAMPLE ...]

Each version has a process of its own. They take short turns, so that both meet the same load, and
each turn is timed by the processor. With `--bots random`, OpenSpiel takes turns too.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from math import exp, log, sqrt
from statistics import fmean, stdev

EXAMPLES = "tern-ford", "highmere", "millbrook", "even-field", "orchard"
TURNS, STUDENTS_T = 10, 2.262
FIRST_GAME = 100
"""A playtest counts the events of its first hundred games, and of a tenth of the rest."""


def play_turns(example: str, bots: str) -> None:
    """In a version's own process: for each line of input, plays for so many seconds."""
    import warroom

    try:
        from warroom.analysis.playtests.tally import play
        from warroom.play.registry import rules_for
    except ImportError:
        from warroom.analysis.tally import play
        from warroom.engine.registry import rules_for
    if not find_spec("warroom.engine.plans"):
        bots = bots.replace("baseline", "drill")  # It is what drill was before it had plans.

    rules, number, batch = rules_for(warroom.load(example)), FIRST_GAME, 1
    for line in sys.stdin:
        began, decisions, first = time.process_time(), 0, number
        while (spent := time.process_time() - began) < float(line):
            tally = play(rules, (bots, bots), 0, range(number, number + batch))
            assert not tally.failures, tally.failures
            decisions, number = decisions + tally.decisions, number + batch
        batch = 1 + (number - first) // 8
        print(decisions / spent, flush=True)


def turn(process: subprocess.Popen[str], seconds: float) -> float:
    print(seconds, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def interval(values: Iterable[float]) -> tuple[float, float, float]:
    """The geometric mean, and its 95% interval."""
    logs = [*map(log, values)]
    middle, margin = fmean(logs), STUDENTS_T * stdev(logs) / sqrt(len(logs))
    return exp(middle), exp(middle - margin), exp(middle + margin)


def compare(
    example: str, bots: str, seconds: float, environments: dict[str, dict[str, str]]
) -> None:
    command = [sys.executable, "-P", __file__, "--worker", "--bots", bots, example]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        players = {
            name: partial(turn, stack.enter_context(subprocess.Popen(command, env=env, **pipes)))
            for name, env in environments.items()
        }
        if bots == "random":
            from benchmarks.peers import openspiel_rate

            players["OpenSpiel"] = openspiel_rate
        # The first turn fills the caches, and is not counted.
        _, *turns = (
            {name: player(seconds / TURNS) for name, player in players.items()}
            for _ in range(1 + TURNS)
        )
    rate = "{:,.0f} decisions a second ({:,.0f} to {:,.0f})"
    print(f"{example}, {bots}:", rate.format(*interval(each["present"] for each in turns)))
    for name in [each for each in players if each != "present"]:
        times = interval(each["present"] / each[name] for each in turns)
        theirs = interval(each[name] for each in turns)[0]
        print("  {:.2f} times ({:.2f} to {:.2f})".format(*times), f"{name}, at {theirs:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("examples", nargs="*", default=EXAMPLES)
    parser.add_argument("--bots", default="drill")
    parser.add_argument("--seconds", type=float, default=10, help="for each version and example")
    parser.add_argument("--commit", help="to measure beside, in place of the release")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.worker:
        play_turns(given.examples[0], given.bots)
        return
    from benchmarks.released import COMMIT, versions

    with versions(given.commit or COMMIT) as environments:
        for example in given.examples:
            compare(example, given.bots, given.seconds, environments)


if __name__ == "__main__":
    main()
