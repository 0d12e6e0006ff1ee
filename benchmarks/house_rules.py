"""What twenty house rules add to the processor time of a playtest, with drill on both sides.

    python -m benchmarks.house_rules [--turns 100] [EXAMPLE ...]

They are ten rules and their opposites, so that battles are as long with them as without. The two
scenarios take turns on the same seeds.
"""

import argparse
import time
from itertools import cycle, islice
from math import sqrt
from statistics import fmean, stdev

import warroom
from warroom.analysis.playtests import tally
from warroom.engine.ruleset import AnyRules
from warroom.engine.scenario import Scenario
from warroom.files.scenarios import without_defaults
from warroom.play.registry import read_scenario, rules_for

GAMES_A_TURN = {
    "ford": 100,
    "salt-road": 40,
    "tern-ford": 40,
    "highmere": 12,
    "millbrook": 1,
    "fen-causeway": 1,
    "orchard": 1,
}
FIRST_GAME, WARMING = 200, 10
"""A playtest's first games have their events counted, and the first turns fill the caches."""

TEN = {
    "grid": (
        ("", "charging, higher", "attack"),
        ("Foresters", "against cavalry", "damage"),
        ("archers", "in woods, not engaged", "command"),
        ("heavy horse", "charging", "damage"),
        ("spearmen", "braced, charged", "attack"),
        ("", "outnumbered", "morale"),
        ("", "general near", "morale"),
        ("Thornwick", "from turn 6", "attack"),
        ("heavy foot", "in a shield wall, shot at", "armour"),
        ("light horse", "in road", "move"),
    ),
    "orders": (
        ("", "charging, higher", "attack"),
        ("spearmen", "against cavalry", "damage"),
        ("archers", "in woods, not engaged", "command"),
        ("cavalry", "charging", "damage"),
        ("", "outnumbered", "armour"),
        ("", "general near", "morale"),
        ("cavalry", "not below half strength", "move"),
        ("levy", "below half strength", "casualties"),
        ("", "on the flank, in melee", "attack"),
        ("", "behind defences", "armour"),
    ),
    "fudgewar": (
        ("", "shooting, not moved", "attack"),
        ("", "charging", "attack"),
        ("", "in woods, shot at", "defence"),
        ("commander", "in melee", "defence"),
        ("", "with rifle, against commander", "damage"),
        ("", "led", "morale"),
        ("", "army losses", "morale"),
        ("commander", "from turn 5", "initiative"),
        ("warrior", "not injured", "climbing"),
        ("", "with machine gun, not moved", "range"),
    ),
}
"""For whom, when, and the value."""


def first_ten(scenario: Scenario) -> list[tuple[str, str, str]]:
    """For whole armies: the first ten situations, each for everyone."""
    declared, words = scenario.declared, {"number": "2", "unit": scenario.side_names[0]}
    situations = (each.filled(words.get(each.blank, "")) for each in declared.situations)
    values = cycle(each.name for each in declared.values)
    return [("", when, value) for when, value in zip(islice(situations, 10), values, strict=False)]


def twenty(scenario: Scenario) -> list[dict[str, object]]:
    return [
        {"name": f"Rule {number} {by:+}", "for": whom, "when": when, "add": {value: by}}
        for number, (whom, when, value) in enumerate(TEN.get(scenario.rules) or first_ten(scenario))
        for by in (1, -1)
    ]


def seconds(rules: AnyRules, games: range) -> float:
    began = time.process_time()
    assert not tally.play(rules, ("drill", "drill"), 0, games).failures
    return time.process_time() - began


def measure(name: str, turns: int) -> None:
    plain, size = warroom.load(name), GAMES_A_TURN[name]
    ruled = read_scenario(without_defaults(plain) | {"house_rules": twenty(plain)})
    both = rules_for(plain), rules_for(ruled)
    starts = range(FIRST_GAME, FIRST_GAME + size * (WARMING + turns), size)
    times = [[seconds(each, range(at, at + size)) for each in both] for at in starts][WARMING:]
    without, ruled = map(fmean, zip(*times, strict=True))
    margin = 1.96 * stdev(b - a * ruled / without for a, b in times) / without / sqrt(turns)
    print(
        f"{name} ({plain.rules}), {size * turns:,} games: {1000 * without / size:.2f} ms each,",
        f"and {ruled / without - 1:+.0%} ± {margin:.0%} with twenty house rules",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("examples", nargs="*", default=GAMES_A_TURN)
    parser.add_argument("--turns", type=int, default=100)
    given = parser.parse_args()
    for example in given.examples:
        measure(example, given.turns)
