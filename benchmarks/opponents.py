"""One bot against another on each rule set's small mirrored battle, with sides swapped.

python -m benchmarks.opponents general,drill 60 [RULES ...]
"""

import sys
from importlib import import_module

from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import variants
from warroom.analysis.playtests.workers import workers
from warroom.play.registry import rule_set_ids

if __name__ == "__main__":
    bots, games, *chosen = sys.argv[1:]
    with workers() as cores:
        for rules in chosen or rule_set_ids():
            test = Playtest(int(games), bots, seed=1)
            test.add(variants(import_module(f"benchmarks.{rules}").mirrored(), []))
            test.run(cores)
            report = test.report()
            cell, first = report.cells[0], report.bots[0]
            score = cell.bot_scores[first]
            print(
                f"{rules}: {first} scores {score.share:.1%} ({score.low:.1%} to {score.high:.1%}) "
                f"in {cell.games} games; {cell.draws} drawn, {cell.failed} failed; "
                f"{report.decisions:,} decisions in {report.seconds:.0f} s",
                *cell.failures,
                flush=True,
            )
