"""What `field rules` do to a battle. Drill plays both sides.

python -m benchmarks.field_rules [--games 200] [PART ...]
"""

import argparse
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import sqrt
from statistics import fmean, stdev
from typing import Any

import warroom
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.events import Outcome, Reason
from warroom.engine.ruleset import Muster
from warroom.files.scenarios import without_defaults
from warroom.play.registry import read_scenario, rules_for

Stated = dict[str, Any]

FIELD_RULES = {"house_rules": ["field rules"]}


def example(name: str) -> Stated:
    return without_defaults(warroom.load(name))


def played(
    stated: Stated, games: int, bots: str = "drill,drill"
) -> Iterator[tuple[Outcome, int, Sequence[Muster]]]:
    """Each game's outcome, its turns and its last muster."""
    rules = rules_for(read_scenario(stated))
    for number in range(games):
        game = Game(rules, opponents.pair(bots), f"field rules/{number}")
        yield game.play(), rules.rounds(game.state), rules.muster(game.state)


def mean(values: Iterable[float], form: str = ".0%") -> str:
    """With the margin of its 95% interval."""
    values = [*values]
    return f"{fmean(values):{form}} ± {1.96 * stdev(values) / sqrt(len(values)):{form}}"


def first_sides_score(stated: Stated, games: int) -> list[float]:
    """A draw counts a half."""
    return [{0: 1, 1: 0, None: 0.5}[outcome.winner] for outcome, *_ in played(stated, games)]


def breaking(name: str, stated: Stated, games: int) -> None:
    """The winner's dead, and how battles end: by the book, and under field rules."""
    for label, keys, bots in (
        ("the book, baseline", {}, "baseline,baseline"),
        ("the book", {}, "drill,drill"),
        ("field rules", FIELD_RULES, "drill,drill"),
    ):
        ends = [*played(stated | keys, games, bots)]
        won = [sides[end.winner].account for end, _, sides in ends if end.winner is not None]
        print(
            f"{name}, {label}: the winner's dead {mean(a.dead / a.began for a in won)},",
            f"ended by a break {mean(end.reason is Reason.BROKE for end, *_ in ends)},",
            f"turns {mean((turns for _, turns, _ in ends), '.1f')}",
            flush=True,
        )


def grid_position(front: str = ".", behind: str = ".") -> Stated:
    """Nine units stand on `front`, before an objective. A like army and one more unit attack."""
    line = ["spearmen", "spearmen", "heavy foot", "heavy foot", "spearmen", "levy"]
    rows = ["." * 16] * 12 + [f".{front * 14}.", f".{behind * 14}."] + ["." * 16] * 4

    def army(name: str, row: int, back: int, more: Iterable[str | int] = ()) -> Stated:
        units = [
            {"type": kind, "at": f"{at}{row}"} for kind, at in zip(line, "FGHIJK", strict=True)
        ]
        units += [{"type": "archers", "at": f"{at}{row}"} for at in "EL"]
        units += [{"type": "heavy horse", "strength": 60, "at": f"I{back}"}]
        units += [{"type": "heavy foot", "at": at} for at in more]
        return {"name": name, "units": units, "general": {"command": 4, "rides_with": "Heavy foot"}}

    wall = {"name": "wall", "look": "wall", "cost": 3, "cover": True, "raised": True, "defence": 3}
    return {
        "rules": "grid",
        "map": {"rows": rows, "legend": {"w": wall}},
        "objectives": [{"at": "H14", "held_by": "Holders"}],
        "sides": [army("Holders", 13, 15), army("Attackers", 4, 2, ["H3"])],
    }


def grid_breaking(games: int) -> None:
    for name in ("millbrook", "hexford"):
        breaking(name, example(name), games)


def grid_ground(games: int) -> None:
    grounds = {"open ground": "..", "a hill": "^^", "a wall": "w."}
    for name, marks in grounds.items():
        stated = grid_position(*marks)
        book, field = (mean(first_sides_score(stated | keys, games)) for keys in ({}, FIELD_RULES))
        print(f"grid, holding {name}: {book} by the book, {field} under field rules", flush=True)


def grid_flanks(games: int) -> None:
    """A second unit of spearmen joins an even melee: beside the first, on a flank or behind."""
    for name, at, facing in (
        ("front", "G7", "north"),
        ("flank", "G6", "west"),
        ("rear", "F5", "south"),
    ):
        ours = [{"at": "F7"}, {"at": at, "facing": facing}]
        sides = [
            {
                "name": "Two",
                "units": [{"type": "spearmen", "strength": 70} | each for each in ours],
            },
            {"name": "One", "units": [{"type": "spearmen", "at": "F6"}]},
        ]
        stated = {"rules": "grid", "map": {"rows": ["." * 12] * 12}, "sides": sides}
        book, field = (mean(first_sides_score(stated | k, 5 * games)) for k in ({}, FIELD_RULES))
        print(f"grid, from the {name}: {book} by the book, {field} under field rules", flush=True)


def orders_position(*terrain: Stated) -> Stated:
    """Eight units stand in line before an objective, and ten attack them."""
    line = ["archers", "spearmen", "spearmen", "heavy foot", "spearmen", "levy", "archers"]

    def army(name: str, down: int, back: int, more: Iterable[str | int] = ()) -> Stated:
        units = [{"type": kind, "at": [21 + 5 * n, down]} for n, kind in enumerate(line)]
        units += [{"type": "heavy foot", "at": [across, down]} for across in more]
        units.append({"type": "knights", "at": [36, back]})
        leaders = [
            {"type": "lord", "intelligence": 4, "at": [31, back]},
            {"type": "hero", "at": [41, back]},
        ]
        return {"name": name, "characters": leaders, "units": units}

    return {
        "rules": "orders",
        "table": {"terrain": [*terrain]},
        "objectives": [{"at": "36,40"}],
        "sides": [army("Holders", 37, 41), army("Attackers", 7, 3, (16, 56))],
    }


def orders_breaking(games: int) -> None:
    for name in ("even-field", "fen-causeway"):
        breaking(name, example(name), games)


def orders_ground(games: int) -> None:
    grounds = {
        "open ground": [],
        "a hill": [{"kind": "hill", "rectangle": ["15,34", "57,48"]}],
        "a wall": [{"kind": "wall", "rectangle": ["15,36.5", "57,37.5"]}],
    }
    for name, terrain in grounds.items():
        stated = orders_position(*terrain)
        book, field = (mean(first_sides_score(stated | keys, games)) for keys in ({}, FIELD_RULES))
        print(f"orders, holding {name}: {book} by the book, {field} under field rules", flush=True)


def orders_flanks(games: int) -> None:
    """Two like units begin in contact: face to face, or with the first on a flank or behind."""
    for name, down, facing in (("front", 24, 180), ("flank", 21.5, 90), ("rear", 24, 0)):
        sides = [
            {"name": side, "characters": ["lord"], "units": [{"type": "spearmen"} | place]}
            for side, place in (
                ("Attacker", {"at": "36,25"}),
                ("Target", {"at": [36, down], "facing": facing}),
            )
        ]
        options = {"stand_width": 2, "stand_depth": 1}
        stated = {"rules": "orders", "options": options, "table": {}, "sides": sides}
        book, field = (mean(first_sides_score(stated | k, 5 * games)) for k in ({}, FIELD_RULES))
        print(f"orders, from the {name}: {book} by the book, {field} under field rules", flush=True)


def cost(name: str, games: int) -> None:
    """What field rules do to a playtest's processor time: battles are shorter, and more flee."""
    ways = [rules_for(read_scenario(example(name) | keys)) for keys in ({}, FIELD_RULES)]
    spent, decisions = [0.0, 0.0], [0, 0]
    for number, way in product(range(games), (0, 1)):
        began, game = (
            time.process_time(),
            Game(ways[way], opponents.pair("drill,drill"), str(number)),
        )
        game.play()
        spent[way] += time.process_time() - began
        decisions[way] += game.decisions
    more = spent[1] / spent[0]
    each = more * decisions[0] / decisions[1]
    print(f"{name}: {more - 1:+.0%} time a game, {each - 1:+.0%} a decision", flush=True)


PARTS = {
    "grid-breaking": grid_breaking,
    "grid-ground": grid_ground,
    "grid-flanks": grid_flanks,
    "grid-cost": partial(cost, "millbrook"),
    "orders-breaking": orders_breaking,
    "orders-ground": orders_ground,
    "orders-flanks": orders_flanks,
    "orders-cost": partial(cost, "fen-causeway"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=200)
    given = parser.parse_args()
    for part in given.parts or PARTS:
        PARTS[part](given.games)


if __name__ == "__main__":
    main()
