"""How quickly wars are fought, and how well the faction bot does.

python -m benchmarks.campaign [speed] [bot] [examples] [GAMES]
"""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import psutil

import warroom
from warroom.analysis.intervals import interval
from warroom.bots import opponents
from warroom.campaign.book.commands import ChooseOrders, Give
from warroom.campaign.book.contact import ChooseStance, Stance
from warroom.campaign.book.state import Do, Order, State
from warroom.engine.board import Layout
from warroom.engine.choices import Bot, Choice
from warroom.engine.facts import Told, worded
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.play.registry import examples_folder, read_scenario, rules_for

DRILL, RANDOM = opponents.bot("drill"), opponents.bot("random")


def war(width: int, height: int, factions: int, armies: int, days: int, seed: int = 1) -> Scenario:
    """Each faction has a strip of the map, with a place for each army. Two are alike in mirror."""
    rng = Random(seed)
    rows = ["".join(rng.choices(".,tT^M%", [12, 3, 3, 1, 3, 1, 1], k=width)) for _ in range(height)]
    name = Layout.HEXES_ODD_COLUMNS.spot
    spots = rng.sample(
        [(x, y) for x in range(width // factions) for y in range(height)], armies // factions
    )
    sizes = [rng.choice([800, 1500, 3000]) for _ in spots]
    places, sides = [], []
    for side in range(factions):
        hosts = []
        for number, ((x, y), troops) in enumerate(zip(spots, sizes, strict=True)):
            mirrored = factions == 2 and side
            at = name(
                (width - 1 - x, height - 1 - y) if mirrored else (x + side * (width // factions), y)
            )
            walls = {"walls": 10, "worth": 3} if number % 3 == 0 else {}
            places.append({"name": f"Town {at}", "at": at, "held_by": f"Faction {side}", **walls})
            horse = {"name": "Horse", "troops": troops // 5, "kind": "horse"}
            hosts.append(
                {
                    "name": f"Army {number}",
                    "at": at,
                    "regiments": [{"name": "Foot", "troops": troops}, horse],
                }
            )
        sides.append({"name": f"Faction {side}", "armies": hosts})
    return read_scenario(
        {
            "campaign": "A war",
            "days": days,
            "map": {"rows": rows},
            "places": places,
            "factions": sides,
        }
    )


def timed(label: str, scenario: Scenario, days: int | None = None) -> None:
    began, battle = time.process_time(), warroom.Battle(scenario, seed=1)
    battle.play_on(dict.fromkeys((*battle.sides, Seat.GM), DRILL), beats=days and 4 * days)
    took, played = time.process_time() - began, battle.view().rounds
    battles, memory = len(battle.position().state.fought), psutil.Process().memory_info().rss / 1e6
    print(
        f"{label}: {played} days and {battles} battles in {took:.2f} s, "
        f"{1000 * took / played:.0f} ms a day; {memory:.0f} MB"
    )


def speed() -> None:
    timed("Warming up", war(10, 10, 2, 4, 10))
    for days in (30, 60, 120):
        timed("3 factions, 12 armies, 40 by 30", war(40, 30, 3, 12, days))
    for armies in (50, 100, 200):
        timed(f"10 factions, {armies} armies, 200 by 200", war(200, 200, 10, armies, 120), days=20)


class AtTheNearestEnemy:
    """Marches each army at the nearest enemy army that it has seen, or else place, and fights."""

    def choose(self, choice: Choice[Any], rng: Random) -> Any:
        if isinstance(choice, ChooseStance):
            return Stance.FIGHT
        if not isinstance(choice, ChooseOrders):
            return choice.drill(rng)
        known, side = choice.known(), choice.side
        goals = [each.at for each in known.factions[side].sightings if not each.gone]
        goals += [at for at in known.setting.sites if not known.is_friendly_place(at, side)]
        distance = known.country.lattice.distance
        return tuple(
            Give(army.id, Order(Do.MARCH, goal))
            for army in known.armies.values()
            if army.faction == side and not army.inside
            for goal in [min(goals, key=lambda at: distance(army.at, at), default=army.at)]
            if goal not in (army.at, army.order.goal)
        )


class Listening(QuickTable):
    """Counts those whom hunger takes."""

    hunger = 0

    def tell(self, told: Told) -> None:
        if getattr(told, "kind", "") == "hunger":
            self.hunger += sum(worded(told).numbers.values())


def fought(scenario: Scenario, bots: Sequence[Bot], seed: int) -> tuple[State, int, float]:
    rules, table = rules_for(scenario), Listening(Random(seed), bots)
    state = rules.start()
    while not state.outcome:
        state = rules.beat(state, table)
    return state, table.hunger, sum(rules.losses(state))


def bot(games: int) -> None:
    for name, rival, wanted in (
        ("random orders", RANDOM, 85),
        ("the nearest enemy", AtTheNearestEnemy(), 70),
    ):
        score = 0.0
        for seed in range(games):
            side, scenario = seed % 2, war(24, 16, 2, 8, 60, seed // 2)
            winner = fought(scenario, (rival, DRILL) if side else (DRILL, rival), seed)[
                0
            ].outcome.winner
            score += 0.5 if winner is None else winner == side
        share = interval(score, games)
        print(
            f"Against {name}: {share.share:.0%} ({share.low:.0%} to {share.high:.0%}); "
            f"wanted {wanted}%"
        )


def examples(games: int) -> None:
    for file in sorted(examples_folder("campaign").iterdir(), key=lambda each: each.name):
        scenario, wins, hunger, losses, days = warroom.load(str(file)), Counter(), 0, 0, 0
        for seed in range(games):
            state, starved, lost = fought(scenario, [DRILL] * len(scenario.sides), seed)
            winner = state.outcome.winner
            wins["a draw" if winner is None else scenario.side_names[winner]] += 1
            hunger, losses, days = hunger + starved, losses + lost, days + state.day
        print(
            f"{file.name}: {dict(wins)}; {days / games:.0f} days; "
            f"hunger {hunger / losses:.1%} of losses"
        )


if __name__ == "__main__":
    games = next((int(each) for each in sys.argv[1:] if each.isdigit()), 100)
    parts = {"speed": speed, "bot": lambda: bot(games), "examples": lambda: examples(games)}
    for part in [each for each in sys.argv[1:] if each in parts] or parts:
        parts[part]()
