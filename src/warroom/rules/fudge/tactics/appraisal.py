"""Who is winning. These estimates are rough, and never shown as odds."""

from functools import lru_cache
from math import fsum

from warroom.engine.seats import Side
from warroom.rules.fudge.book import casualties
from warroom.rules.fudge.book.ability import edge, fighting_ability
from warroom.rules.fudge.book.morale import morale_lost
from warroom.rules.fudge.book.state import Battle
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import FOUR_DF, TERRIBLE


def advantage(battle: Battle, scenario: Scenario) -> float:
    """By Morale alone, and with casualties also by who is being worn down faster."""
    first, second = (fighting_ability(battle, side, scenario) for side in (0, 1))
    ours, theirs = (army.lead.morale for army in battle.armies)
    by_morale = race(first, ours, second, theirs) - race(second, theirs, first, ours)
    if not scenario.options.casualties or not all(army.standing for army in battle.armies):
        return by_morale
    dealt, taken = (attrition(battle, side, scenario) for side in (0, 1))
    return (by_morale + (dealt - taken) / max(dealt + taken, 100)) / 2


@lru_cache(maxsize=256)
def mean_percent(ability: int) -> float:
    rolls = FOUR_DF.chances.items()
    return fsum(chance * casualties.percent_slain(ability + roll) for roll, chance in rolls)


def attrition(battle: Battle, side: Side, scenario: Scenario) -> float:
    """The percentage of the enemy that a side may expect to kill in a plain round."""
    enemies, bonus = battle.armies[1 - side].standing, edge(battle, side, scenario)
    against, kills = casualties.main_scale(enemies), 0.0
    for unit in battle.armies[side].standing:
        times, over = casualties.scaling(unit, against)
        kills += (unit.troops or 0) * mean_percent(unit.skill + bonus) * (times / over)
    return kills / casualties.headcount(enemies)


@lru_cache(maxsize=8192)
def race(ours: int, our_morale: int, theirs: int, their_morale: int) -> float:
    """The chance of breaking the enemy first, going by Morale alone."""
    if our_morale < TERRIBLE or their_morale < TERRIBLE:
        return float(our_morale >= TERRIBLE)
    moved = won = 0.0
    for dealt, first in _blows(ours).items():
        for taken, second in _blows(theirs).items():
            if dealt or taken:
                moved += first * second
                won += first * second * race(ours, our_morale - taken, theirs, their_morale - dealt)
    return won / moved if moved else 0.0


@lru_cache(maxsize=256)
def _blows(ability: int) -> dict[int, float]:
    blows: dict[int, float] = {}
    for roll, chance in FOUR_DF.chances.items():
        lost = morale_lost(ability + roll)
        blows[lost] = blows.get(lost, 0) + chance
    return blows
