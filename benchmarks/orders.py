"""Orders: how quickly an order is answered, and how drill plays.

Run as `python -m benchmarks.orders [BATTLES]`.
"""

import sys
import time
from collections import Counter
from math import sqrt
from random import Random
from statistics import median
from typing import NamedTuple

import warroom
from benchmarks import peers
from warroom.bots import opponents
from warroom.engine.choices import Choice
from warroom.engine.previews import Gesture
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.play.registry import read_scenario, rules_for

MEET_BY = 3
LINE = ["light horse", "archers", "spearmen", "spearmen", "heavy foot", "knights"]


def armies(units: list[str], characters: list[str], **table: object) -> Scenario:
    leaders = [{"type": each, "intelligence": 4 if each == "lord" else 3} for each in characters]
    sides = [{"name": name, "characters": leaders, "units": units} for name in ("Red", "Blue")]
    return read_scenario(
        {"rules": "orders", "table": {"measure": "inches", **table}, "sides": sides}
    )


def mirrored() -> Scenario:
    """Six units and two characters a side. `benchmarks.opponents` plays it too."""
    return armies(LINE, ["lord", "hero"])


def answer_times() -> None:
    """A whole battle of drill's orders, each given as a person's is, with its dice and view."""
    terrain = [{"kind": "woods", "circle": [x, 24], "radius": 4} for x in (15, 48, 81)]
    units = [kind for kind in LINE for _ in range(5)]
    scenario = armies(units, ["lord", "lord", "hero", "hero", "wizard"], width=96, terrain=terrain)
    battle, rng = warroom.Battle(scenario, seed=1), Random(1)
    answers, drags = [], []
    while not battle.outcome:
        pending = battle._play.table.open[0]
        choice = pending.about
        value = choice.write(choice.drill(rng)) if isinstance(choice, Choice) else None
        if value and "to" in value and "units" in value:
            gesture = Gesture(value["units"], battle.board.layout.point(value["to"]))
            began = time.process_time()
            battle.preview("gm", pending.id, gesture)
            drags.append(time.process_time() - began)
        began = time.process_time()
        battle.answer("gm", pending.id, value)
        battle.play_on(dice=list(Seat))
        battle.view()
        if pending.key == "order":
            answers.append(time.process_time() - began)
    for what, times in (("an order", answers), ("the preview of a drag", drags)):
        print(
            f"30 units a side, {what}: median {median(times) * 1000:.1f} ms, "
            f"slowest {max(times) * 1000:.1f} ms, of {len(times)}"
        )


class Fought(NamedTuple):
    winner: int | None
    reason: str
    turns: int
    met_in_time: bool


def fight(scenario: Scenario, bots: str, seed: int) -> Fought:
    rules = rules_for(scenario)
    table, state, met = QuickTable(Random(seed), opponents.pair(bots)), rules.start(), False
    while not state.outcome:
        state = rules.beat(state, table)
        met = met or (state.turn <= MEET_BY and any(unit.contacts for unit in state.units))
    return Fought(state.outcome.winner, state.outcome.reason, state.turn, met)


def mirrored_battles(count: int) -> None:
    scenario, began = warroom.load("even-field"), time.process_time()
    battles = [fight(scenario, "drill", seed) for seed in range(count)]
    winners = [each.winner for each in battles if each.winner is not None]
    reasons = Counter(each.reason for each in battles)
    endings = ", ".join(f"{reason} {n}" for reason, n in reasons.most_common())
    print(
        f"{count} mirrored drill battles in {time.process_time() - began:.0f} s: "
        f"{len(winners) / count:.1%} decided, "
        f"first side {winners.count(0) / len(winners):.1%} of those; "
        f"{endings}; median {median(each.turns for each in battles):g} turns; "
        f"met by turn {MEET_BY} in {sum(each.met_in_time for each in battles) / count:.1%}"
    )


def drill_against_random(count: int) -> None:
    scenario, scores = mirrored(), []
    for seed in range(count):
        side = seed % 2
        winner = fight(scenario, "random,drill" if side else "drill,random", seed // 2).winner
        scores.append(0.5 if winner is None else float(winner == side))
    mean = sum(scores) / count
    error = 1.96 * sqrt(sum((score - mean) ** 2 for score in scores)) / count
    print(
        f"drill scores {mean:.1%} \N{PLUS-MINUS SIGN} {error:.1%} against random in {count} battles"
    )


if __name__ == "__main__":
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    answer_times()
    mirrored_battles(battles)
    drill_against_random(battles * 2 // 5)
    peers.print_random_play("even-field")
