"""Quick battles of random sizes under every rule set, each move checked as a person's would be.

python -m benchmarks.soak [GAMES]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.bots.general import General
from warroom.engine.ruleset import QuickSide
from warroom.play.registry import read_scenario, rule_set, rule_set_ids, rules_for

GAMES_A_SCENARIO = 20
HASTY = General("general", effort=0.002)
TROOPS = {"fudge": 5000, "yfb": 1500, "grid": 400, "fudgewar": 7, "orders": 900}
DECIDING = {"fudge": {"options": {"casualties": True, "manoeuvres": True}}}
"""Without these, a quick battle would ask for no decision."""


class Checked(Game):
    def _decision(self, choice):
        answer = super()._decision(choice)
        choice.accept(choice.write(answer))
        return answer


def play(name, number):
    """The first game of every fifth scenario is `general`'s; the rest are between plain bots."""
    rng, found = Random(f"{name}/{number}"), rule_set(name)
    sides = (
        QuickSide(side, rng.randint(1, TROOPS[name]), rng.choice(found.qualities)) for side in "AB"
    )
    stated = {"rules": name, **found.quick(*sides), **DECIDING.get(name, {})}
    rules, decisions = rules_for(read_scenario(stated)), 0
    for each in range(GAMES_A_SCENARIO):
        bots = [opponents.bot(rng.choice(("drill", "random"))) for _ in "AB"]
        if each == number % 5 == 0:
            bots[0] = HASTY
        game = Checked(rules, bots, f"{number}/{each}")
        game.play()
        decisions += game.decisions
    return decisions


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10_000
    count = games // len(rule_set_ids()) // GAMES_A_SCENARIO
    with ProcessPoolExecutor() as pool:
        for name in rule_set_ids():
            decisions = sum(pool.map(play, [name] * count, range(count)))
            print(
                f"{name}: {count * GAMES_A_SCENARIO:,} games ended; {decisions:,} legal decisions"
            )
