"""Grid mass combat: how drill's battles go, how fast it plays, and how it scales."""

import resource
import sys
import time
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median

import warroom
from benchmarks.peers import print_random_play
from warroom.analysis.sampling import play_out
from warroom.bots import opponents
from warroom.engine.events import Reason
from warroom.engine.previews import Gesture
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.engine.simulation import QuickTable
from warroom.files import saves
from warroom.play.position import Position
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book.unit_action import Action, Do

EXAMPLES = {"millbrook": 100, "hexford": 100, "great-plain": 20}
SHARES = {"heavy foot": 2, "spearmen": 3, "levy": 2, "archers": 2, "light horse": 1}


def mirrored() -> Scenario:
    """Six units a side, on ground that is the same for both."""
    units = ["heavy foot", "spearmen", "spearmen", "levy", "archers", "light horse"]
    return read_scenario(
        {
            "rules": "grid",
            "name": "Six a side",
            "map": {"generate": {"seed": 3, "width": 16, "height": 18}},
            "sides": [{"name": name, "general": 3, "units": units} for name in ("Red", "Blue")],
        }
    )


def hosts(units: int) -> Scenario:
    """So many units a side, as deep as in `great-plain` or as a map's width allows."""
    army = [{"type": name, "strength": 10 * units * share} for name, share in SHARES.items()]
    ground = {"generate": {"width": min(500, 7 * units // 10), "height": 28}}
    sides = [{"name": name, "general": 4, "units": army} for name in ("Red", "Blue")]
    return read_scenario({"rules": "grid", "map": ground, "sides": sides})


class Counting(QuickTable):
    def __init__(self, rng, bots, used: Counter) -> None:
        super().__init__(rng, bots)
        self.used = used

    def choose(self, choice):
        if isinstance(answer := super().choose(choice), Action):
            self.used[answer.do] += 1
        return answer


def battles(scenario: Scenario, bots: str, games: int, used: Counter | None = None) -> list:
    rules, rng = rules_for(scenario), Random(1)
    table = Counting(rng, opponents.pair(bots), Counter() if used is None else used)
    position = Position(rules, rules.start())
    return [play_out(position, table, rng) for _ in range(games)]


def timed(work: Callable[[], object]) -> float:
    """Milliseconds of processor time."""
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def drill() -> None:
    used: Counter[Do] = Counter()
    for name, games in EXAMPLES.items():
        began = time.process_time()
        ends = battles(warroom.load(name), "drill", games, used)
        each = 1000 * (time.process_time() - began) / games
        decided = sum(
            end.outcome.reason not in (Reason.OBJECTIVE, Reason.OUT_OF_TIME) for end in ends
        )
        wins = Counter(end.outcome.winner for end in ends)
        print(
            f"{name}: {decided} of {games} decided before the turn limit, median "
            f"{median(end.turn for end in ends):g} turns, wins {wins[0]} to {wins[1]}, "
            f"{each:.0f} ms a battle"
        )
    print("Actions:", ", ".join(f"{do} {used[do]:,}" for do in Do))
    score = 0.0
    for side, bots in enumerate(("drill,random", "random,drill")):
        winners = [end.outcome.winner for end in battles(mirrored(), bots, 100)]
        score += winners.count(side) + winners.count(None) / 2
    print(f"Drill against random, 200 mirrored games: {score / 2:.1f}%")


def random_play() -> None:
    print_random_play("millbrook")


def at_the_table() -> None:
    """A whole battle of 100 a side, with one side's clicks timed in the thick of it."""
    battle, bots = warroom.Battle(warroom.load("great-plain"), seed=1), opponents.every_seat()
    times: dict[str, list[float]] = {"select": [], "aim": [], "act": []}
    while not battle.outcome:
        battle.play_on(bots, beats=37)
        question = next(iter(battle.questions()), None)
        if not (question and question.key.endswith("/action")):
            continue
        unit, previews = question.key.partition("/")[0], []

        def point(on: str | None = None, unit=unit, question=question, previews=previews) -> None:
            previews.append(battle.preview("gm", question.id, Gesture((unit,), on=on)))

        def act(question=question, previews=previews) -> None:
            battle.answer("gm", question.id, previews[-1].proposals[0].values)
            battle.play_on(dice=tuple(Seat), beats=1)
            battle.view()

        times["select"].append(timed(point) + timed(lambda unit=unit: battle.profile("gm", unit)))
        if aims := previews[0].targets:
            times["aim"].append(timed(lambda aims=aims: point(aims[0])))
        times["act"].append(timed(act))
    for what, each in times.items():
        print(f"100 a side, {what}: median {median(each):.1f} ms, worst {max(each):.1f} ms")
    data = saves.dump(battle.record.entries)
    reopening = timed(lambda: warroom.Battle.resume(saves.parse(data, "save").entries).view())
    turns = battle.view().rounds
    print(
        f"Its save, after {turns} turns: {len(data) / 1e6:.1f} MB, reopened in {reopening:.0f} ms"
    )


def per_activation(units: int, turns: int = 6) -> float:
    """Milliseconds in a recorded battle between drills, with the flights and panics that follow."""
    battle, bots, spent = warroom.Battle(hosts(units), seed=1), opponents.every_seat(), 0.0
    while battle.view().clock != "Turn 1":
        battle.play_on(bots, beats=1)
    while battle.record.checkpoint()[1].rounds <= turns and not battle.outcome:
        spent += timed(lambda: battle.play_on(bots, beats=units // 2))
    keys = (getattr(entry, "key", "") for entry in battle.record.entries)
    return spent / sum(key.endswith("/action") for key in keys)


def scaling() -> None:
    small, large = per_activation(100), per_activation(1000)
    print(
        f"An activation: {small:.2f} ms at 100 a side, {large:.2f} at 1,000 ({large / small:.1f}x)"
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Peak memory of this whole run: {peak:.0f} MB")


if __name__ == "__main__":
    parts = {each.__name__: each for each in (drill, at_the_table, scaling, random_play)}
    for name in sys.argv[1:] or parts:
        parts[name]()
