"""YAHQS for Battles: random play beside OpenSpiel, and the best reply to `general`."""

import time

import warroom
from benchmarks.peers import openspiel_rate, random_play_rate
from tests.rules.yfb.best_reply import best_reply, small_battle
from warroom.play.registry import read_scenario


def mirrored():
    data = warroom.load("tern-ford").model_dump(mode="json", exclude_none=True)
    first = data["sides"][0]
    return read_scenario({**data, "sides": [first, {**first, "name": "Mirror"}]})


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
    for spells in (False, True):
        for side in (0, 1):
            gain, positions = best_reply(small_battle(spells), side)
            print(
                f"Might 3, Magic 2, Strategy 2, {'with' if spells else 'no'} spells: side "
                f"{side + 1}'s best reply to general gains {gain:.6f} ({positions:,} positions)"
            )


if __name__ == "__main__":
    main()
