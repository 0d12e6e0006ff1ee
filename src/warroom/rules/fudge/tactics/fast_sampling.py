"""Thousands of battles with casualties at once, between `drill` players.

The tables are filled from the rules' own functions, and a differential test holds the whole to
the engine. An array has a row for each unit and a column for each battle still being fought.
Battles that have had the same dice so far share a column, and `times` says how many they are.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count, product
from math import fsum
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from warroom.engine.forecast import Forecast
from warroom.engine.ladder import FOUR_DF, LEGENDARY, TERRIBLE
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.ruleset import RuleSet
from warroom.engine.seats import SIDES, Side
from warroom.engine.simulation import chances
from warroom.rules.fudge.book import casualties
from warroom.rules.fudge.book.ability import net_modifier
from warroom.rules.fudge.book.casualties import FIERCEST, ferocity
from warroom.rules.fudge.book.morale import BROKEN, can_break, morale_lost, setback, triumph
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.book.turn import STALEMATE, ending
from warroom.rules.fudge.scenario.model import Options, Scenario
from warroom.rules.fudge.tactics import appraisal, drill

Array = NDArray[Any]
Chances = Mapping[State, float]
Rules = RuleSet[Scenario, State]

BATTLES, CELLS = 20_000, 60_000
"""The most battles in one batch, and the most battles times units of a side."""
MOST_DAYS = 2_000
"""A siege is left to the engine if its days can go in more ways than this before a fight."""
NEGLIGIBLE = 1e-9

_RESULTS = range(-16, 40)
"""Past either end, a result does no more and no less."""
_FALLS = range(FOUR_DF.lowest, FOUR_DF.highest + 1)
_ROLLS = np.array([*product(FOUR_DF.ways, repeat=2)]).T.copy()
"""Each side's roll, in every way that a round can go."""
_THROWS = np.repeat(
    np.arange(_ROLLS.shape[1], dtype=np.int32),
    [first * second for first, second in product(FOUR_DF.ways.values(), repeat=2)],
)
"""The columns of `_ROLLS`, each as often as the dice give it."""
_MORALE_LOST = np.array([morale_lost(result) for result in _RESULTS], np.int8)
_PERCENT = np.array([casualties.percent_slain(result) for result in _RESULTS], float)
_MEAN_PERCENT = np.array([appraisal.mean_percent(result) for result in _RESULTS])
_DRILL = np.array(
    [
        ferocity(drill.manoeuvre_when(ahead, breakable), drill.manoeuvre_when(-ahead, breakable))
        for ahead, breakable in product((-1, 0, 1), (False, True))
    ]
)


def _at(table: Array, results: Array) -> Array:
    return table.take(results - _RESULTS.start, mode="clip")


def _first_greatest(values: Array) -> Array:
    """`values.argmax(0)`, several times as fast: the row's number rides in the low bits."""
    bits, rows = len(values).bit_length(), np.arange(len(values))[:, None]
    first: Array = (rows - (values << bits)).min(0) & (2**bits - 1)
    return first


def _places(values: Array) -> Array:
    """How many rows come before each, the greatest first and the earlier among equals."""
    if len(values) > 20:
        return (-values).argsort(0, kind="stable").argsort(0)
    places = np.zeros(values.shape, np.int8)
    for row in range(1, len(values)):
        before = values[:row] >= values[row]
        places[row] += before.sum(0, np.int8)
        places[:row] += ~before
    return places


class _Army:
    """One side of every battle. It begins with a column for each start."""

    def __init__(self, side: Side, starts: Sequence[State], scenario: Scenario) -> None:
        armies = [state.armies[side] for state in starts]
        units, enemies = armies[0].units, starts[0].armies[1 - side].units
        self.full = armies[0].full_troops
        self.skill = np.array([[unit.skill] for unit in units])
        self.leads = np.array([[unit.leads * TROOPS_LIMIT] for unit in units])
        scales = sorted({unit.scale for unit in units})
        self.scale = np.array([scales.index(unit.scale) for unit in units])
        self.rows_by_scale = [np.flatnonzero(self.scale == each) for each in range(len(scales))]
        against = sorted({unit.scale for unit in enemies})
        ratios = np.array([[casualties.scaling(unit, each) for each in against] for unit in units])
        self.scaling = ratios[..., 0] / ratios[..., 1]

        self.modifier = np.array([net_modifier(state, side, scenario) for state in starts])
        self.alive = np.array([army.troops for army in armies])
        rows = [*zip(*(army.units for army in armies), strict=True)]
        self.morale = np.array([[max(unit.morale, BROKEN) for unit in row] for row in rows], "int8")
        self.on_field = np.array(
            [[(unit.troops or 0) * unit.stands for unit in row] for row in rows]
        )

    def keep(self, columns: Array) -> None:
        self.on_field, self.morale = self.on_field.take(columns, 1), self.morale.take(columns, 1)
        self.modifier, self.alive = self.modifier.take(columns), self.alive.take(columns)

    def survey(self) -> None:
        """Finds the skill of the lead unit, and the most numerous Scale."""
        self.lead, self.main, numbers = self.skill[:1, 0], self.scale[:1], self.on_field
        if (self.skill != self.skill[0]).any():
            self.lead = self.skill.take(_first_greatest(numbers + self.leads * (numbers > 0)))
        if 1 < len(self.rows_by_scale) < len(self.scale):
            by_scale = np.array([numbers[rows].sum(0) for rows in self.rows_by_scale])
            numbers = by_scale[self.scale] * (numbers > 0)
        if len(self.rows_by_scale) > 1:
            self.main = self.scale.take(_first_greatest(numbers))

    def can_break_the_enemy(self) -> Array:
        return _at(_MORALE_LOST, self.lead + self.modifier + FOUR_DF.highest) > 0

    def kills(self, percent: Array, bonus: Array, enemy: "_Army") -> Array:
        each = percent.take(self.skill - _RESULTS.start + bonus, mode="clip")
        each *= self.on_field
        each *= self.scaling.take(enemy.main, 1)
        kills: Array = each.sum(0)
        return kills

    def slain(self, bonus: Array, enemy: "_Army", factor: Array | float) -> Array:
        return (self.kills(_PERCENT, bonus, enemy) * (factor / 100) + 0.5000001).astype(int)

    def bleed(self, slain: Array) -> None:
        exposed = self.on_field * (self.scale[:, None] == self.main)
        heads = exposed.sum(0)
        lost = np.minimum(slain, heads)
        self.alive -= lost
        if len(self.rows_by_scale) == len(self.scale):
            self.on_field -= np.minimum(exposed, lost)
            return
        # In floats, because the product may pass 64 bits.
        due = exposed * lost.astype(float)
        shares = (due / heads).astype(int)
        due -= shares * heads.astype(float)
        shares += _places(due) < lost - shares.sum(0)
        self.on_field -= shares

    def shake(self, lost: Array, heartened: Array) -> None:
        self.morale = np.minimum(self.morale + (heartened - lost), LEGENDARY)
        self.on_field *= self.morale >= TERRIBLE


def batches(rules: Rules, starts: Chances, seed: int, most: int) -> Iterator[Forecast]:
    """Tallies of `most` battles in all, or of none if the engine must be left to it.

    The starts differ only by one beat's dice.
    """
    if (reached := _until_the_fight(starts, rules)) is None:
        return
    rng, first, siege = default_rng(abs(seed)), next(iter(starts)), rules.scenario.siege
    battles, weights = [*reached], np.array([*reached.values()]) / fsum(reached.values())
    took = np.array([rules.rounds(state) - rules.rounds(first) for state in battles])
    size = min(BATTLES, max(CELLS // max(len(army.units) for army in first.armies), 100))
    for done in range(0, most, size):
        tally, times = Forecast(), rng.multinomial(min(size, most - done), weights)
        fights = []
        for at in np.flatnonzero(times).tolist():
            if outcome := battles[at].outcome:
                tally.end(outcome, rules.losses(battles[at]), int(times[at]))
            else:
                fights.append(at)
            if outcome or siege:  # A siege is counted in days, and a fight takes none.
                tally.last(int(took[at]), int(times[at]))
        if fights:
            _fight([battles[at] for at in fights], times[fights], rules.scenario, rng, tally)
        # A siege goes on after a stalemate. One too rare for the first batch counts as a draw.
        if siege and not done and STALEMATE in tally.endings:
            return
        yield tally


def _until_the_fight(starts: Chances, rules: Rules) -> Chances | None:
    """The chance of each way in which a siege's days, by the rules, end it or bring on a fight."""
    reached: defaultdict[State, float] = defaultdict(float)
    front, days = starts, 0
    while front:
        ahead: defaultdict[State, float] = defaultdict(float)
        for state, chance in front.items():
            if state.outcome or state.fighting:
                reached[state] += chance
            elif chance > NEGLIGIBLE:
                if (days := days + 1) > MOST_DAYS:
                    return None
                for after, share in chances(partial(rules.beat, state)).items():
                    ahead[after] += chance * share
        front = ahead
    return reached


def _fight(
    starts: list[State], times: Array, scenario: Scenario, rng: Generator, tally: Forecast
) -> None:
    """Fights from each start so many times, to the end."""
    options, state = scenario.options, starts[0]
    armies = [_Army(side, starts, scenario) for side in SIDES]
    ended = []
    for rounds in count(1):
        columns, rolls, times = _roll(times, rng)
        for army in armies:
            army.keep(columns)
            army.survey()
        _round(armies, rolls, options)
        # Every start has the same modifiers, so one shows how they come and go.
        before, state = state, state.next_round(None, *state.armies)
        for side in SIDES:
            change = net_modifier(state, side, scenario) - net_modifier(before, side, scenario)
            armies[side].modifier += change
        standing = [army.on_field.any(0) for army in armies]
        over = ~(standing[0] & standing[1])
        if not state.timed:
            over |= _stalemate(armies, options)
        if len(done := np.flatnonzero(over)):
            rows = *standing, armies[0].alive, armies[1].alive, times
            ended.append([row.take(done) for row in rows])
            if not scenario.siege:
                tally.last(rounds, int(times.take(done).sum()))
            times[done] = 0
        if not times.any():
            break
    ends = np.concatenate(ended, axis=1)
    _count(tally, armies, ends[:2] == 0, ends[2:4], ends[4])


def _roll(times: Array, rng: Generator) -> tuple[Array, Array, Array]:
    """Every battle rolls. Gives each new column's old one, its rolls, and its `times`."""
    ways = _ROLLS.shape[1]
    each = np.repeat(np.arange(len(times), dtype=np.int32) * ways, times)
    each += _THROWS.take(rng.integers(len(_THROWS), size=len(each)))
    distinct, times = np.unique(each, return_counts=True)
    columns, throws = np.divmod(distinct, ways)
    return columns.astype(int), _ROLLS.take(throws, 1), times


def _round(armies: list[_Army], rolls: Array, options: Options) -> None:
    factor = _manoeuvres(*armies) if options.manoeuvres else 1.0
    triumphs, setbacks = (
        np.array([critical(roll, options) for roll in _FALLS]).take(rolls - _FALLS.start)
        for critical in (triumph, setback)
    )
    bonuses = [armies[side].modifier + rolls[side] for side in SIDES]
    slain = [armies[side].slain(bonuses[side], armies[1 - side], factor) for side in SIDES]
    for side, (army, enemy) in enumerate((armies, armies[::-1])):
        army.bleed(slain[1 - side])
        army.shake(_at(_MORALE_LOST, enemy.lead + bonuses[1 - side]), triumphs[side])
        army.modifier -= setbacks[side]


def _manoeuvres(first: _Army, second: _Army) -> Array:
    ours = first.kills(_MEAN_PERCENT, first.modifier, second) / second.on_field.sum(0)
    theirs = second.kills(_MEAN_PERCENT, second.modifier, first) / first.on_field.sum(0)
    ahead = np.sign(ours - theirs).astype(int)
    breakable = first.can_break_the_enemy() | second.can_break_the_enemy()
    factors: Array = _DRILL.take(2 * (ahead + 1) + breakable)
    return factors


def _stalemate(armies: list[_Army], options: Options) -> Array | bool:
    """Where neither side can hurt the other. As a rule that is nowhere, which is soon seen."""
    if any(can_break(army.skill.min() + army.modifier.min()) for army in armies):
        return False
    for army in armies:
        army.survey()
    calm = ~(armies[0].can_break_the_enemy() | armies[1].can_break_the_enemy())
    factor = FIERCEST if options.manoeuvres else 1
    for army, enemy in (armies, armies[::-1]):
        calm &= army.slain(army.modifier + FOUR_DF.highest, enemy, factor) == 0
    return calm


def _count(tally: Forecast, armies: list[_Army], beaten: Array, alive: Array, times: Array) -> None:
    """`beaten` and `alive`, the troops left, have a row for each side."""
    destroyed = ((alive == 0) | ~beaten).all(0)
    totals = np.bincount(4 * beaten[0] + 2 * beaten[1] + destroyed, times, minlength=8)
    for total, how in zip(totals.tolist(), product((False, True), repeat=3), strict=True):
        if total:
            outcome = ending([side for side in SIDES if how[side]], destroyed=how[2])
            tally.endings[outcome] += total
    for side in SIDES:
        each = np.repeat(armies[side].full - alive[side], times)
        losses, totals = np.unique(each, return_counts=True)
        for lost, total in zip(losses.tolist(), totals.tolist(), strict=True):
            tally.losses[side][lost] += total
