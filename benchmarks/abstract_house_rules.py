"""What twenty house rules cost a playtest under fudge and yfb.

They come in pairs that cancel, on ten situations, so the battles are as long as without them.
"""

import time
from itertools import cycle, islice
from statistics import median

import warroom
from warroom.analysis.playtests import tally
from warroom.files.scenarios import without_defaults
from warroom.play.registry import read_scenario, rules_for

GAMES = {"ford": 300, "salt-road": 100, "tern-ford": 100, "highmere": 30}
TURNS = 15


def twenty(scenario):
    declared, words = scenario.declared, {"number": "2", "unit": scenario.side_names[0]}
    situations = (each.filled(words.get(each.blank, "")) for each in declared.situations)
    pairs = islice(zip(situations, cycle(each.name for each in declared.values)), 10)
    return [
        {"name": f"{when} {by:+}", "when": when, "add": {value: by}}
        for when, value in pairs
        for by in (1, -1)
    ]


def seconds(rules, games):
    began = time.process_time()
    assert not tally.play(rules, ("drill", "drill"), 0, range(200, 200 + games)).failures
    return (time.process_time() - began) / games


if __name__ == "__main__":
    for name, games in GAMES.items():
        plain = warroom.load(name)
        ruled = read_scenario(without_defaults(plain) | {"house_rules": twenty(plain)})
        both = rules_for(plain), rules_for(ruled)
        turns = [[seconds(rules, games) for rules in both] for _ in range(TURNS)]
        without, slower = median(a for a, _ in turns), median(b / a - 1 for a, b in turns)
        print(f"{name}: {1000 * without:.2f} ms a game, and {slower:+.0%} with twenty house rules")
