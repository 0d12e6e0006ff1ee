"""Whether the rule sets agree about armies, and how long fielding takes.

python -m benchmarks.armies [GAMES] [RULES ...]
"""

import sys
import time

from warroom.analysis.intervals import interval
from warroom.analysis.playtests.games import Game
from warroom.armies.model import Kind
from warroom.bots import opponents
from warroom.engine.scenario import Scenario
from warroom.play.registry import read_scenario, rule_set_ids, rules_for

Regiments = list[dict[str, object]]


def foot(troops: int, **keys: object) -> Regiments:
    return [{"name": "Foot", "troops": troops, **keys}]


def mixed(troops: int, **keys: object) -> Regiments:
    shares = {"foot": 0.6, "archers": 0.25, "horse": 0.15}
    return [
        {"name": kind, "kind": kind, "troops": round(troops * share), **keys}
        for kind, share in shares.items()
    ]


def monster(worth: float) -> Regiments:
    return [{"name": "Monster", "troops": 1, "kind": "monsters", "worth": worth}]


MATCHES = [
    ("Mirrored, foot", foot(1000), foot(1000), 40, 60),
    ("Mirrored, all arms", mixed(2000), mixed(2000), 40, 60),
    ("Three to one, foot", foot(1500), foot(500), 75, 100),
    ("Three to one, all arms", mixed(6000), mixed(2000), 75, 100),
    (
        "Great against Mediocre",
        foot(1000, quality="Great"),
        foot(1000, quality="Mediocre"),
        70,
        100,
    ),
    ("A monster worth 300 against 100", monster(300), foot(100), 65, 100),
    ("A monster worth 300 against 900", monster(300), foot(900), 0, 35),
    ("A monster worth 18 against 6", monster(18), foot(6), 65, 100),
    ("A monster worth 18 against 54", monster(18), foot(54), 0, 35),
    ("25 ogres against 100 hobgoblins", foot(25, kind="monsters", hp=59), foot(100, hp=11), 25, 95),
]
"""Each with the least and the most that the first army may score, in per cent."""


def scenario(rules: str, first: Regiments, second: Regiments) -> Scenario:
    sides = [{"name": "First", "army": first}, {"name": "Second", "army": second}]
    return read_scenario({"rules": rules, "sides": sides})


def agreement(rules: str, games: int) -> None:
    for name, first, second, least, most in MATCHES:
        played, bots = rules_for(scenario(rules, first, second)), opponents.pair("drill")
        winners = [Game(played, bots, str(seed)).play().winner for seed in range(games)]
        score = winners.count(0) + winners.count(None) / 2
        share = interval(score, games)
        verdict = "holds" if least <= 100 * score / games <= most else "MISSED"
        print(
            f"{rules:9}{name:34}{score / games:5.0%} ({share.low:.0%} to {share.high:.0%}), "
            f"{winners.count(None)} draws; wanted {least} to {most}%: {verdict}"
        )


def fielding(rules: str) -> None:
    kinds = [*Kind]
    army = [
        {"name": f"Regiment {n}", "troops": 200 + 37 * n, "kind": kinds[n % len(kinds)].value}
        for n in range(50)
    ]
    times = []
    for _ in range(6):
        began = time.perf_counter()
        scenario(rules, army, army)
        times.append(time.perf_counter() - began)
    print(f"{rules:9}fields fifty regiments a side in {1000 * sorted(times)[3]:.0f} ms")


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    for rules in sys.argv[2:] or rule_set_ids():
        agreement(rules, games)
        fielding(rules)
