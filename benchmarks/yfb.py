"""YAHQS for Battles: random play beside OpenSpiel, and `drill` against `random`."""

import time

import warroom
from benchmarks.peers import openspiel_rate, random_play_rate
from warroom.analysis.intervals import interval
from warroom.engine.registry import read_scenario

GAMES = 1000


def mirrored(name="tern-ford", intelligence="hidden"):
    data = warroom.load(name).model_dump(mode="json", exclude_none=True)
    first = data["sides"][0]
    data["options"]["intelligence"] = intelligence
    return read_scenario({**data, "sides": [first, {**first, "name": "Mirror"}]})


def drill_against_random(name, intelligence):
    scenario, score = mirrored(name, intelligence), 0.0
    for side, bots in zip(scenario.side_names, ("drill,random", "random,drill"), strict=True):
        odds = warroom.odds(scenario, bots=bots, trials=GAMES // 2)
        score += (odds.wins[side] + odds.draw / 2) / 2
    found = interval(score * GAMES, GAMES)
    print(f"{name}, {intelligence}: drill {score:.1%} ({found.low:.1%} to {found.high:.1%})")


def main():
    peer = openspiel_rate()
    print(f"OpenSpiel python_block_dominoes: {peer:,.0f} decisions a second")
    for name in ("tern-ford", "two-banners", "wyrm-pass", "highmere"):
        scenario = warroom.load(name)
        rate, began = random_play_rate(scenario), time.process_time()
        odds = warroom.odds(scenario)
        span = time.process_time() - began
        print(
            f"{name}: {rate:,.0f} decisions a second, {rate / peer:.1f} times the peer; "
            f"odds from {odds.trials:,} drill battles in {span:.1f} s"
        )
    for name in ("tern-ford", "two-banners"):
        for intelligence in ("hidden", "open"):
            drill_against_random(name, intelligence)


if __name__ == "__main__":
    main()
