"""A playtest of twelve units a side on one core and on two, and its memory as the games mount."""

import psutil

import warroom
from warroom.analysis.playtest import Playtest
from warroom.analysis.variation import variants
from warroom.analysis.workers import workers

GAMES = 1000


def run(cores):
    test, memory, process = Playtest(GAMES), {}, psutil.Process()
    test.add(variants(warroom.load("millbrook"), []))

    def weigh():
        if (quarter := 4 * test.played // GAMES) and quarter not in memory:
            memory[quarter] = sum(p.memory_info().rss for p in (process, *process.children()))
        return True

    with workers(cores) as pool:
        test.run(pool, weigh)
    report = test.report()
    sizes = ", ".join(f"{size / 1e6:.0f}" for size in memory.values())
    print(f"{GAMES:,} games on {cores}: {report.seconds:.1f} s; MB after each quarter: {sizes}")
    return report


if __name__ == "__main__":
    one, two = run(1), run(2)
    assert one.cells == two.cells
    print(f"Two cores are {one.seconds / two.seconds:.2f} times as fast, and find the same.")
