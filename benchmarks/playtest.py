"""A playtest on one core and on two, beside a bare loop, and its memory as the games mount."""

import time
from concurrent.futures import ProcessPoolExecutor

import psutil

import warroom
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import variants
from warroom.analysis.playtests.workers import workers


def run(example, games, cores):
    test, memory, process = Playtest(games), {}, psutil.Process()
    test.add(variants(warroom.load(example), []))

    def weigh():
        if (quarter := 4 * test.played // games) and quarter not in memory:
            memory[quarter] = sum(p.memory_info().rss for p in (process, *process.children()))
        return True

    with workers(cores) as pool:
        test.run(pool, weigh)
        busy = sum(sum(child.cpu_times()[:2]) for child in process.children())
    report = test.report()
    print(
        f"{example}, {games:,} games on {cores}: {report.seconds:.1f} s, the workers busy "
        f"{busy / cores / report.seconds:.0%} of it; MB after each quarter:",
        ", ".join(f"{size / 1e6:.0f}" for size in memory.values()),
    )
    return report


def count(to):
    return sum(number * number for number in range(to))


def bare_loop(cores):
    """Seconds for work that shares nothing, so shows the most that a second core can give."""
    began = time.monotonic()
    with ProcessPoolExecutor(cores) as pool:
        list(pool.map(count, [3_000_000] * 20))
    return time.monotonic() - began


if __name__ == "__main__":
    one, two = run("millbrook", 1000, 1), run("millbrook", 1000, 2)
    assert one.cells == two.cells
    print(f"Two cores are {one.seconds / two.seconds:.2f} times as fast, and find the same.")
    print(f"For a bare loop they are {bare_loop(1) / bare_loop(2):.2f} times as fast.")
    run("ford", 100_000, 2)
