"""Thousands of field battles with casualties at once, between `drill` players.

The tables are filled from the rules' own functions, and a differential test holds the whole to
the engine. An array has a row for each unit and a column for each battle still being fought.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warroom.engine.forecast import Forecast
from warroom.engine.seats import SIDES, Side
from warroom.rules.fudge import appraisal, casualties, tactics
from warroom.rules.fudge.ability import a_round_later, edge, passing
from warroom.rules.fudge.casualties import Manoeuvre, ferocity
from warroom.rules.fudge.combat import STALEMATE, ending
from warroom.rules.fudge.morale import morale_lost, setback, triumph
from warroom.rules.fudge.scenario import Scenario
from warroom.rules.fudge.state import Battle
from warroom.rules.ladder import FOUR_DF, LEGENDARY, TERRIBLE

Array = NDArray[Any]

BATCH = 20_000
"""Battles times units in one batch: as much as stays in the processor's cache."""

_RESULTS = range(-16, 40)
"""Past either end, a result does no more and no less."""
_ROLLS = np.repeat([*FOUR_DF.ways], [*FOUR_DF.ways.values()])
_MORALE_LOST = np.array([morale_lost(result) for result in _RESULTS])
_PERCENT = np.array([casualties.percent_slain(result) for result in _RESULTS], float)
_MEAN_PERCENT = np.array([appraisal.mean_percent(result) for result in _RESULTS])
_FIERCEST = ferocity(Manoeuvre.OFFENSIVE, Manoeuvre.OFFENSIVE)
_DRILL = np.array(
    [
        ferocity(tactics.by_rule(ahead, first, second), tactics.by_rule(-ahead, second, first))
        for ahead, first, second in product((-1, 0, 1), (False, True), (False, True))
    ]
)


def _at(table: Array, results: Array) -> Array:
    return table.take(results - _RESULTS.start, mode="clip")


class _Army:
    def __init__(self, side: Side, starts: Sequence[Battle], drawn: Array) -> None:
        armies = [battle.armies[side] for battle in starts]
        units = armies[0].units
        self.single = len(units) == 1
        self.skill = np.array([[unit.skill] for unit in units])
        self.leads = np.array([[unit.leads * 2**40] for unit in units])
        self.full = sum(unit.full_troops or 0 for unit in units)
        self.scales = [*dict.fromkeys(unit.scale for unit in units)]
        self.of_scale = np.array([[unit.scale == each for unit in units] for each in self.scales])
        enemy_scales = dict.fromkeys(unit.scale for unit in starts[0].armies[1 - side].units)
        ratios = np.array([[casualties.scaling(u, each) for each in enemy_scales] for u in units])
        self.scaling = ratios[..., 0] / ratios[..., 1]
        self.troops = np.array([[u.troops for u in army.units] for army in armies]).T[:, drawn]
        self.morale = np.array([[u.morale for u in army.units] for army in armies]).T[:, drawn]
        self.setbacks = np.array([army.setbacks - armies[0].setbacks for army in armies])[drawn]
        self.survey()

    def survey(self) -> None:
        """Who is on the field, the skill of the lead unit, and the most numerous Scale."""
        self.on_field = self.troops * (self.morale >= TERRIBLE)
        self.headcount = self.on_field[0] if self.single else self.on_field.sum(0)
        self.lead = self.skill[0]
        if (self.skill != self.lead).any():
            self.lead = self.skill[(self.on_field + self.leads * (self.on_field > 0)).argmax(0), 0]
        self.main = np.zeros(1, int)
        if len(self.scales) > 1:
            numbers = np.array([self.on_field[group].sum(0) for group in self.of_scale])
            first = np.array([self._first_standing(group) for group in self.of_scale])
            self.main = (numbers * len(self.skill) - first).argmax(0)

    def _first_standing(self, group: Array) -> Array:
        first: Array = np.flatnonzero(group)[(self.on_field[group] > 0).argmax(0)]
        return first

    def keep(self, going: Array) -> None:
        self.troops, self.morale = self.troops.take(going, 1), self.morale.take(going, 1)
        self.setbacks = self.setbacks.take(going)
        self.survey()

    def kills(self, percent: Array, bonus: Array, enemy: "_Army") -> Array:
        each = self.on_field * _at(percent, self.skill + bonus) * self.scaling[:, enemy.main]
        kills: Array = each[0] if self.single else each.sum(0)
        return kills

    def slain(self, bonus: Array, enemy: "_Army", factor: Array | float) -> Array:
        return (self.kills(_PERCENT, bonus, enemy) * factor / 100 + 0.5000001).astype(int)

    def bleed(self, slain: Array) -> None:
        if self.single:
            self.troops = np.maximum(self.troops - slain, 0)
            return
        exposed = self.on_field * self.of_scale[self.main].T
        heads = exposed.sum(0)
        lost = np.minimum(slain, heads)
        shares, left = np.divmod(lost * exposed, heads)
        places = (-left).argsort(0, kind="stable").argsort(0)
        self.troops = self.troops - shares - (places < lost - shares.sum(0))


def batches(
    starts: Mapping[Battle, float], scenario: Scenario, seed: int, most: int
) -> Iterator[Forecast]:
    """Tallies of `most` battles in all. The starts differ only by one round's dice."""
    rng, battles = np.random.default_rng(abs(seed)), [*starts]
    size = max(BATCH // max(len(army.units) for army in battles[0].armies), 100)
    for done in range(0, most, size):
        drawn = rng.choice(len(battles), min(size, most - done), p=[*starts.values()])
        yield _fight(battles, drawn, scenario, rng)


def _fight(
    starts: Sequence[Battle], drawn: Array, scenario: Scenario, rng: np.random.Generator
) -> Forecast:
    options, battle, tally = scenario.options, starts[0], Forecast()
    armies = [_Army(side, starts, drawn) for side in SIDES]
    triumphs = np.array([triumph(roll, options) for roll in _ROLLS])
    setbacks = np.array([setback(roll, options) for roll in _ROLLS])
    ended = []
    for rounds in count():
        edges = [edge(battle, side, scenario) - armies[side].setbacks for side in SIDES]
        can_break = [_at(_MORALE_LOST, armies[s].lead + edges[s] + _ROLLS[-1]) > 0 for s in SIDES]
        over = (armies[0].headcount == 0) | (armies[1].headcount == 0)
        calm = ~(can_break[0] | can_break[1])
        if calm.any() and not any(map(passing, battle.armies)):
            for side in SIDES:
                most = _FIERCEST if options.manoeuvres else 1
                calm &= armies[side].slain(edges[side] + _ROLLS[-1], armies[1 - side], most) == 0
            over |= calm
        if len(done := np.flatnonzero(over)):
            ended.append([(a.headcount[done], a.troops[:, done].sum(0)) for a in armies])
            tally.last(rounds, len(done))
            if not len(going := np.flatnonzero(~over)):
                break
            for side in SIDES:
                armies[side].keep(going)
                edges[side], can_break[side] = edges[side][going], can_break[side][going]
        factor = _manoeuvres(armies, edges, can_break) if options.manoeuvres else 1.0
        throws = rng.integers(len(_ROLLS), size=(2, len(edges[0])))
        bonuses = [edges[side] + _ROLLS[throws[side]] for side in SIDES]
        for side, (army, enemy) in enumerate((armies, armies[::-1])):
            lost = _at(_MORALE_LOST, enemy.lead + bonuses[1 - side])
            shaken = np.minimum(army.morale - lost + triumphs[throws[side]], LEGENDARY)
            army.morale = np.where(army.on_field, shaken, army.morale)
            army.setbacks = army.setbacks + setbacks[throws[side]]
            army.bleed(enemy.slain(bonuses[1 - side], army, factor))
        for side in SIDES:
            armies[side].survey()
            battle = battle.having(a_round_later(battle.armies[side]))
    _count(tally, np.concatenate(ended, axis=2), armies)
    return tally


def _manoeuvres(armies: list[_Army], edges: list[Array], can_break: list[Array]) -> Array:
    ours, theirs = (
        armies[s].kills(_MEAN_PERCENT, edges[s], armies[1 - s]) / armies[1 - s].headcount
        for s in SIDES
    )
    ahead = np.sign(ours - theirs).astype(int)
    factors: Array = _DRILL[4 * (ahead + 1) + 2 * can_break[0] + can_break[1]]
    return factors


def _count(tally: Forecast, ends: Array, armies: list[_Army]) -> None:
    """`ends` holds, for each side, the troops still standing and the troops alive."""
    beaten, alive = ends[:, 0] == 0, ends[:, 1]
    destroyed = ((alive == 0) | ~beaten).all(0)
    times = np.bincount(4 * beaten[0] + 2 * beaten[1] + destroyed, minlength=8)
    for number, how in zip(times.tolist(), product((False, True), repeat=3), strict=True):
        if number:
            outcome = ending([side for side in SIDES if how[side]], destroyed=how[2])
            tally.endings[outcome or STALEMATE] += number
    for side in SIDES:
        losses, times = np.unique(armies[side].full - alive[side], return_counts=True)
        tally.losses[side].update(zip(losses.tolist(), times.tolist(), strict=True))
