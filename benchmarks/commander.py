"""Whether the bots command an army on a map: holding, taking, strength, tempers and turn times.

python -m benchmarks.commander RULES [PART ...] [--games N]

The scenarios are in benchmarks/commander/RULES/, and no bot is tuned on them. In `defence-*` the
first side wins by standing; `mirror-*` have equal armies; `hundred` has a hundred units a side.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist, sqrt
from pathlib import Path
from statistics import fmean, stdev

import warroom
from benchmarks.released import versions
from warroom.analysis.intervals import Z95, interval
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.choices import Bot
from warroom.engine.plans import groups, portfolio
from warroom.engine.plans.model import Plan, Posture, Temper
from warroom.engine.plans.survey import Survey, middle
from warroom.engine.ruleset import AnyRules
from warroom.play.plans.following import Following
from warroom.play.registry import rules_for

FOLDER = Path(__file__).with_suffix("")
TWELVE = {"grid": "millbrook", "orders": "even-field", "fudgewar": "orchard"}
TURNS_WATCHED = 5

TIMING = """
import json, sys, time, warroom
from warroom.engine.seats import Seat
try:
    from warroom.bots.opponents import bot
except ImportError:
    from warroom.bots.roster import bot
name, seed, most = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
battle, general, turns = warroom.Battle(warroom.load(name), seed), bot("general"), {}
plan = general.plan
def timed(choice, position, rng):
    began, turn = time.process_time(), max(1, position.rules.clock(position.state).turn)
    advice = plan(choice, position, rng)
    turns[turn] = turns.get(turn, 0) + time.process_time() - began
    return advice
general.plan = timed
bots = {Seat.SIDE1: general, Seat.SIDE2: bot("drill"), Seat.GM: bot("drill")}
while not battle.outcome and battle.record.checkpoint()[1].clock.turn <= most:
    battle.play_on(bots, beats=1)
print(json.dumps([seconds for turn, seconds in turns.items() if turn <= most]))
"""


class _Enough(Exception):
    pass


def scenarios(rules: str, pattern: str) -> dict[str, AnyRules]:
    paths = sorted((FOLDER / rules).glob(f"{pattern}.yaml"))
    return {path.stem: rules_for(warroom.load(path)) for path in paths}


def opening(rules: AnyRules, side: int) -> Survey:
    return rules.survey(rules.known(rules.start(), side), side)


def surveys(rules: AnyRules, bots: Sequence[Bot], seed: str, side: int, turns: int) -> list[Survey]:
    """One side's, after each of so many turns or as long as the battle lasts."""
    game, seen = Game(rules, bots, seed), []

    def watch(state: object) -> None:
        if rules.clock(state).turn > len(seen) + 1 or rules.outcome(state):
            seen.append(rules.survey(state, side))
        if len(seen) == turns:
            raise _Enough

    game.watch = watch
    try:
        game.play()
    except _Enough:
        return seen
    return seen


def in_posture(rules: AnyRules, side: int, posture: Posture) -> Bot:
    """Its whole army keeps one posture to the end."""
    survey = opening(rules, side)
    return Following(Plan(posture, (groups.posted(survey, "all", survey.ours, posture),)))


def share_on_its_ground(rules: AnyRules, defender: Bot, seed: str) -> float:
    """The least, turn by turn, while the enemy stands off.

    Its ground reaches two units' frontage further from what it holds than its army began.
    """
    start = opening(rules, 0)
    held = [each.at for each in start.objectives if each.holder == 0] or [start.centre]

    def away(piece: object) -> float:
        return min(dist(piece.at, at) for at in held)

    began = sorted(map(away, start.ours))
    most = began[-1] + 2 * start.frontage
    bots = defender, in_posture(rules, 1, Posture.HOLD)
    seen = surveys(rules, bots, seed, 0, TURNS_WATCHED)
    return min(fmean(away(each) <= most for each in now.ours) for now in seen if now.ours)


def takes_in_time(rules: AnyRules, attacker: Bot, seed: str) -> bool:
    """It wins against a defender who gives ground."""
    return Game(rules, (in_posture(rules, 0, Posture.WITHDRAW), attacker), seed).play().winner == 1


def attacks_in_time(rules: AnyRules, attacker: Bot, seed: str) -> bool:
    """Against a defender who holds, it gets within a move of its goal with two turns in hand."""
    start = opening(rules, 1)
    wanted = [each.at for each in start.objectives if each.holder != 1]
    seen = surveys(rules, (opponents.DRILL, attacker), seed, 1, start.last_turn - 2)
    near = (dist(p.at, at) <= p.move for now in seen for p in now.ours for at in wanted)
    return any(near) or not seen[-1].theirs


def share(hits: Sequence[float]) -> str:
    found = interval(sum(hits), len(hits))
    return f"{found.share:.0%} ({100 * found.low:.0f} to {100 * found.high:.0f}) of {len(hits)}"


def mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {Z95 * stdev(values) / sqrt(len(values)):.2f}"


def ground(name: str, bot: Bot, games: int) -> None:
    for each in (opponents.BASELINE, opponents.DRILL, bot):
        played = [
            (r, each, str(g)) for r in scenarios(name, "defence-*").values() for g in range(games)
        ]
        kept = [share_on_its_ground(*game) for game in played]
        print(
            f"{each.name}: keeps {mean(kept)} on its ground, at least {min(kept):.0%};",
            f"attacks in time in {share([attacks_in_time(*game) for game in played])};",
            f"beats a defender who gives ground in {share([takes_in_time(*g) for g in played])}",
        )


def scores(
    rules: AnyRules, bot: Bot, rival: Callable[[int], Bot], games: int, tag: str
) -> Iterator[float]:
    """Each seed is played from both sides."""
    for game in range(games):
        side = game % 2
        bots = (rival(0), bot) if side else (bot, rival(1))
        winner = Game(rules, bots, f"{tag}/{game // 2}").play().winner
        yield 0.5 if winner is None else float(winner == side)


def balance(name: str, bot: Bot, games: int) -> None:
    """How often each defence holds with baseline on both sides."""
    for scenario, rules in scenarios(name, "defence-*").items():
        played = (Game(rules, (opponents.BASELINE,) * 2, str(game)) for game in range(games))
        print(f"{scenario}: {share([each.play().winner == 0 for each in played])}")


def against_baseline(name: str, bot: Bot, games: int) -> None:
    for each in dict.fromkeys((opponents.DRILL, bot)):
        every: list[float] = []
        for kind in ("mirror", "defence"):
            found = scenarios(name, f"{kind}-*").values()
            got = [
                s for r in found for s in scores(r, each, lambda _: opponents.BASELINE, games, "")
            ]
            print(f"{each.name} against baseline, {kind}: {share(got)}")
            every += got
        print(f"{each.name} against baseline, all: {share(every)}")


def against_plans(name: str, bot: Bot, games: int, only: str | None = None) -> None:
    found, every = scenarios(name, "*-*"), []
    for scheme in portfolio.Scheme:
        if scheme is portfolio.Scheme.WITHDRAW or only not in (None, scheme):
            continue
        got: list[float] = []
        for rules in found.values():
            fixed = [Following(portfolio.drawn_up(opening(rules, side), scheme)) for side in (0, 1)]
            got += scores(rules, bot, fixed.__getitem__, games, scheme)
        print(f"{bot.name} against '{scheme}': {share(got)}")
        every += got
    print(f"{bot.name} against them all: {share(every)}")


def with_temper(rules: AnyRules, temper: Temper) -> AnyRules:
    first, second = rules.scenario.sides
    sides = first.model_copy(update={"temper": temper}), second
    return rules_for(rules.scenario.model_copy(update={"sides": sides}))


def manner(rules: AnyRules, bot: Bot, seed: str) -> tuple[float, float]:
    """In two turns against an enemy who stands: the army's advance, and how far out a wing gets.

    Both are in units' frontages. Horse may be round the flank and charging in by the second turn,
    so the width is the greatest after either.
    """
    start = opening(rules, 0)
    seen = surveys(rules, (bot, in_posture(rules, 1, Posture.HOLD)), seed, 0, 2)
    advance = start.depth(middle(seen[-1].ours)) - start.depth(start.centre)
    places = (each.at for now in seen for each in now.ours)
    wide = max(abs(start.across(at) - start.across(start.enemy)) for at in places)
    return advance / start.frontage, wide / start.frontage


def tempers(name: str, bot: Bot, games: int) -> None:
    for each in dict.fromkeys((opponents.DRILL, bot)):
        for temper in Temper:
            found = [with_temper(rules, temper) for rules in scenarios(name, "mirror-*").values()]
            advances, widths = zip(
                *(manner(rules, each, str(game)) for rules in found for game in range(games)),
                strict=True,
            )
            print(f"{temper} {each.name}: advances {mean(advances)}, wing out {mean(widths)}")


def times(name: str, bot: Bot, games: int) -> None:
    """Of general, over the first turns of battles against drill, in processor seconds."""
    hundred, seconds = str(FOLDER / name / "hundred.yaml"), defaultdict(list)
    runs = ("released", TWELVE[name]), ("present", TWELVE[name]), ("present", hundred)
    with versions() as environments:
        for seed in range(games):
            for version, scenario in runs:
                command = [sys.executable, "-c", TIMING, scenario, str(seed), str(TURNS_WATCHED)]
                told = subprocess.run(
                    command, env=environments[version], stdout=subprocess.PIPE, check=True
                )
                seconds[version, Path(scenario).stem] += json.loads(told.stdout)
    for (version, scenario), turns in seconds.items():
        print(
            f"{version}, {scenario}: {mean(turns)} s a turn in {len(turns)}, most {max(turns):.2f}"
        )


PARTS = {
    "ground": ground,
    "balance": balance,
    "baseline": against_baseline,
    "plans": against_plans,
    "tempers": tempers,
    "times": times,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=TWELVE)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=4, help="for each scenario and opponent")
    parser.add_argument("--bot", default="general")
    parser.add_argument("--scheme", choices=[*portfolio.Scheme], help="the one fixed plan to meet")
    asked = parser.parse_args()
    PARTS["plans"] = partial(against_plans, only=asked.scheme)
    sys.stdout.reconfigure(line_buffering=True)
    for part in asked.parts or PARTS:
        PARTS[part](asked.rules, opponents.bot(asked.bot), asked.games)
