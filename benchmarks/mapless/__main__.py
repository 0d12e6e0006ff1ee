"""The opponent without a map: its questions, its orders and its score against bots who see one.

python -m benchmarks.mapless RULES [SCENARIO...] [--games N] [--rivals drill,random] [--detail]

The opponent was tuned on all but the `untried` scenarios. It fights each scenario N times against
each rival, changing sides each game. `--story` prints every question and order of one game.
"""

import argparse
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import stdev

import warroom
from benchmarks.mapless.hidden import without_its_map
from benchmarks.mapless.hidden_fudgewar import HiddenFudgeWar
from benchmarks.mapless.hidden_orders import HiddenOrders
from warroom.analysis.intervals import Z95, interval
from warroom.bots import opponents
from warroom.play.registry import rules_for

MAPS = {"orders": HiddenOrders, "fudgewar": HiddenFudgeWar}
EXAMPLES = {"orders": "even-field", "fudgewar": "orchard"}
MIRRORS = Path(__file__).parents[1] / "commander"


def ratio(games: list[Counter[str]], top: str, bottom: str) -> tuple[float, float]:
    """With its 95% margin, taking whole games as the samples."""
    whole = sum(games, Counter())
    mean = whole[top] / whole[bottom]
    spread = stdev(each[top] - mean * each[bottom] for each in games)
    return mean, Z95 * spread * sqrt(len(games)) / whole[bottom]


def report(title: str, games: list[Counter[str]], detail: bool) -> None:
    whole = sum(games, Counter())
    score = interval(whole["half points"] / 2, len(games))
    asked, asked_off = ratio(games, "questions", "activations")
    done, done_off = ratio(games, "carried out", "orders")
    print(
        f"{title}: score {score.share:.0%} ({score.low:.0%} to {score.high:.0%}) in {len(games)}; "
        f"{asked:.2f} ± {asked_off:.2f} questions an activation; "
        f"{done:.1%} ± {done_off:.1%} of {whole['orders']:,} orders carried out"
    )
    if detail:
        print("   ", ", ".join(f"{k} {n / len(games):.1f}" for k, n in sorted(whole.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=MAPS)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rivals", default="random,drill")
    parser.add_argument("--seed", default="measured")
    parser.add_argument("--detail", action="store_true")
    parser.add_argument("--story", action="store_true")
    given = parser.parse_args()
    usual = [EXAMPLES[given.rules], *sorted((MIRRORS / given.rules).glob("mirror-*.yaml"))]
    usual.append(Path(__file__).with_name(f"untried-{given.rules}.yaml"))
    for rival in given.rivals.split(","):
        every: list[Counter[str]] = []
        for name in given.scenarios or usual:
            mapped = rules_for(warroom.load(name))
            blind, games = without_its_map(mapped), []
            for game in range(given.games):
                seed = f"{given.seed}/{game}"
                hidden = MAPS[given.rules](mapped, blind, game % 2, opponents.bot(rival), seed)
                if given.story:
                    hidden.story = print
                    print(hidden.play())
                    return
                hidden.count["half points"] = round(2 * hidden.play())
                games.append(hidden.count)
            report(f"{Path(name).stem} against {rival}", games, given.detail)
            every += games
        report(f"All against {rival}", every, detail=False)


if __name__ == "__main__":
    main()
