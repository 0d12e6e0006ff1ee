"""A comparison's games. Each seed is played under both scenarios."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean

from warroom.analysis.playtests import measures, tally
from warroom.analysis.playtests.measures import Course, Key, Measure
from warroom.analysis.playtests.tally import Tally
from warroom.analysis.playtests.workers import Job, job_rules
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.text.parsing import plain

SCALE = 1_000_000
"""Measures are added up as whole millionths, so that the order of the jobs changes no sum."""

Measured = Mapping[Key, float]


@dataclass
class Sums:
    """Each measure's totals, over the seeds whose games all finished."""

    seeds: int = 0
    before: Counter[Key] = field(default_factory=Counter)
    after: Counter[Key] = field(default_factory=Counter)
    squares: Counter[Key] = field(default_factory=Counter)
    """The sums of the squared differences, for the intervals."""

    def count(self, before: Measured, after: Measured) -> None:
        self.seeds += 1
        self.before.update({key: round(SCALE * value) for key, value in before.items()})
        self.after.update({key: round(SCALE * value) for key, value in after.items()})
        for key in {*before, *after}:
            was, now = (round(SCALE * each.get(key, 0)) for each in (before, after))
            self.squares[key] += (now - was) ** 2

    def plus(self, other: "Sums") -> "Sums":
        total = Sums(self.seeds + other.seeds)
        for each in (self, other):
            total.before.update(each.before)
            total.after.update(each.after)
            total.squares.update(each.squares)
        return total


def play_pairs(job: Job) -> tuple[Tally, Tally, Sums]:
    """Two different bots play a seed twice. Those games share their luck, so they count as one."""
    before, after = job_rules(job.scenario), job_rules(job.against)
    first, second, sums = Tally(), Tally(), Sums()
    games_a_seed, turned = len({*job.bots}), first_side(before, after)
    for _, group in groupby(job.numbers, lambda number: number // games_a_seed):
        numbers = [*group]
        was, now = _play(before, 0, first, job, numbers), _play(after, turned, second, job, numbers)
        if was and now:
            sums.count(was, now)
    return first, second, sums


def first_side(before: AnyRules, after: AnyRules) -> Side:
    """The side of `after` that stands for the first of `before`: by name, or else by place."""
    (one, two), others = map(plain, before.scenario.side_names), after.scenario.side_names
    return int(one == plain(others[1]) or two == plain(others[0]))


def _play(
    rules: AnyRules, first: Side, counted: Tally, job: Job, numbers: Sequence[int]
) -> Measured | None:
    """The mean of these games' measures, unless an error stopped one of them."""
    found: defaultdict[Key, list[float]] = defaultdict(list)
    bots, whole = (job.bots[0], job.bots[1]), True
    for number in numbers:
        (game, swapped), course = tally.set_up(rules, bots, job.seed, number), Course(rules)
        game.watch = course.watch
        if not (outcome := tally.play_one(counted, number, game, swapped)):
            whole = False
            continue
        for key, value in course.measures(game.state, outcome, first):
            found[key].append(value)
        for rule in rules.scenario.house_rules:
            found[Measure.FIRED, rule.name].append(game.fired[rule.name])
        if bots[0] != bots[1]:
            found[Measure.BOT_SCORE, None].append(measures.score(outcome, int(swapped)))
    return {key: fmean(values) for key, values in found.items()} if whole else None
