"""FudgeWar: how drill's battles go, how fast it plays, and how quickly a large table answers."""

import sys
import time
from collections import Counter, defaultdict
from random import Random
from statistics import median

import warroom
from benchmarks.peers import print_random_play
from warroom.analysis.sampling import play_out
from warroom.bots import opponents
from warroom.engine.previews import Gesture
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.files import saves
from warroom.play.position import Position
from warroom.play.registry import read_scenario, rules_for

EXAMPLES = ("orchard", "barrow", "relay")
GAMES = 100
RIFLES = {"equipment": ["rifle", "grenade", "flak vest"]}
OFFICER = {"name": "Officer", "type": "commander", "training": "Great", "equipment": ["rifle"]}
MEDIC = {"name": "Medic", "type": "medic", "equipment": ["pistol"]}


def skirmish(name: str, table: dict, units: list[dict]) -> Scenario:
    sides = [{"name": side, "units": units} for side in ("Red", "Blue")]
    return read_scenario({"rules": "fudgewar", "name": name, "table": table, "sides": sides})


def mirrored() -> Scenario:
    """Five units of eight figures a side, on ground that is the same for both."""
    terrain = [
        {"kind": "building", "rectangle": ["13,13", "17,17"]},
        {"kind": "woods", "circle": "5,11", "radius": 3},
        {"kind": "woods", "circle": "5,19", "radius": 3},
        {"kind": "wall", "rectangle": ["19,8", "27,8.5"]},
        {"kind": "wall", "rectangle": ["19,21.5", "27,22"]},
    ]
    units = [
        OFFICER,
        {"name": "Rifleman", "count": 3, **RIFLES},
        {"name": "Scout", "count": 2, "equipment": ["submachine gun", "helmet"]},
        {"name": "Gunner", "equipment": ["machine gun", "flak vest"]},
        MEDIC,
    ]
    return skirmish("Eight a side", {"width": 30, "depth": 30, "terrain": terrain}, units)


def crowded() -> Scenario:
    """Fifty figures a side among thirty pieces of terrain."""
    rng, terrain = Random(1), []
    for piece in range(30):
        x, y = 3 + 11.5 * (piece % 6) + rng.uniform(0, 4), 7 + 7 * (piece // 6) + rng.uniform(0, 2)
        kind = ("building", "woods", "wall", "ruins", "water", "hedge", "building")[piece % 7]
        wide, deep = (6, 0.5) if kind in ("wall", "hedge") else (4, 3)
        shape = {"rectangle": [f"{x:.1f},{y:.1f}", f"{x + wide:.1f},{y + deep:.1f}"]}
        if kind in ("woods", "water"):
            shape = {"circle": f"{x + 2:.1f},{y + 2:.1f}", "radius": 2.2}
        terrain.append({"kind": kind, **shape})
    squads = [{"name": f"Squad {number}", "count": 6, **RIFLES} for number in range(8)]
    table = {"width": 72, "depth": 48, "terrain": terrain}
    return skirmish("Fifty a side", table, [OFFICER, MEDIC, *squads])


def battles(scenario: Scenario, bots: str, games: int = GAMES) -> list:
    rules, rng = rules_for(scenario), Random(1)
    table, position = QuickTable(rng, opponents.pair(bots)), Position(rules, rules.start())
    return [play_out(position, table, rng) for _ in range(games)]


def drill() -> None:
    for name in EXAMPLES:
        scenario, began = warroom.load(name), time.process_time()
        ends = battles(scenario, "drill")
        each = 1000 * (time.process_time() - began) / GAMES
        wins = Counter(end.outcome.winner for end in ends)
        early = sum(end.turn < scenario.options.turns for end in ends)
        print(
            f"{name}: {GAMES - wins[None]} of {GAMES} won ({wins[0]} to {wins[1]}), {early} before "
            f"the last turn, median {median(end.turn for end in ends):g} turns, {each:.0f} ms each"
        )
    score = 0.0
    for side, bots in enumerate(("drill,random", "random,drill")):
        winners = [end.outcome.winner for end in battles(mirrored(), bots)]
        score += winners.count(side) + winners.count(None) / 2
    print(f"Drill against random, {2 * GAMES} mirrored games: {50 * score / GAMES:.1f}%")


def random_play() -> None:
    print_random_play(*EXAMPLES)


def at_the_table() -> None:
    """A whole battle in which a squad is selected, pointed somewhere and ordered, each in turn."""
    battle, bots, rng = warroom.Battle(crowded(), seed=1), opponents.every_seat(), Random(1)
    times = defaultdict(list)

    def timed(what, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        times[what].append(1000 * (time.process_time() - began))
        return result

    def act(question, values):
        battle.answer("gm", question.id, values)
        battle.play_on(dice=tuple(Seat))
        return battle.view()

    while not battle.outcome:
        question = battle.questions()[0]
        if actors := battle.preview("gm", question.id).actors:
            counters = {each.id: each for each in battle.view().picture.counters}
            group = counters[rng.choice(actors)].group
            units = tuple(each for each in actors if counters[each].group == group)[:6]
            marks = timed("select", battle.preview, "gm", question.id, Gesture(units)).targets
            anywhere = tuple(rng.randrange(length) for length in battle.board.size)
            on = rng.choice(marks) if marks else None
            gesture = Gesture(units, counters[on].at if on else anywhere, on)
            if proposals := timed("point", battle.preview, "gm", question.id, gesture).proposals:
                timed("act", act, question, proposals[0].values)
        battle.play_on(bots, beats=5)
    for what, each in times.items():
        print(
            f"50 a side, {what} ({len(each)}): median {median(each):.1f} ms, worst {max(each):.1f}"
        )
    size = len(saves.dump(battle.record.entries)) / 1e6
    print(f"Its save, after {battle.view().rounds} turns: {size:.1f} MB")


def at_the_limit() -> None:
    """Drill's first turn, beat by beat, on a table that widens with the armies."""
    for squads in (8, 40, 166):
        table = crowded().table.model_dump(mode="json", exclude_none=True)
        units = [{"name": f"Squad {number}", "count": 6, **RIFLES} for number in range(squads)]
        table["width"] = max(72, 3 * squads)
        rules = rules_for(skirmish("Many", table, [OFFICER, MEDIC, *units]))
        state, bots, beats = rules.start(), QuickTable(Random(1), opponents.pair("drill")), []
        while state.turn < 2:
            began, state = time.process_time(), rules.beat(state, bots)
            beats.append(1000 * (time.process_time() - began))
        print(
            f"{len(state.figures):,} figures: a turn in {sum(beats) / 1000:.1f} s; of its "
            f"{len(beats):,} beats, median {median(beats):.1f} ms, worst {max(beats):.0f}"
        )


if __name__ == "__main__":
    parts = {each.__name__: each for each in (drill, at_the_table, at_the_limit, random_play)}
    for name in sys.argv[1:] or parts:
        parts[name]()
